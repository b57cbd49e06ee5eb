import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Report } from '../../attention/report/report';
import { messageOf } from '../../core/errors';
import { writeAtomically } from '../../core/write-files';
import { uploadArtifact } from '../../store/artifacts';
import type { Context } from '../command';
import type { AttentionInputs } from './fields';

const FILE_NAME = 'unsnag-attention.html';

/** The artifact's address. The findings are in the summary too, so a failed upload only warns. */
async function upload(html: string, { env, log }: Context): Promise<string | undefined> {
  // Names are unique within a run, and a re-run may still see those of its earlier attempts.
  const name = `unsnag-attention-${env.GITHUB_RUN_ATTEMPT ?? 1}`;
  try {
    const { id } = await uploadArtifact(name, { [FILE_NAME]: html });
    return `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}/artifacts/${id}`;
  } catch (error) {
    log.warn(`${messageOf(error)}\nWhere the server has no artifacts, set "artifact: false".`);
    return undefined;
  }
}

/** Writes the HTML report where it was asked for. A job always gets one. */
export async function publishHtml(
  report: Report,
  inputs: AttentionInputs,
  context: Context,
): Promise<{ path: string; url?: string } | undefined> {
  const isJob = context.host === 'action';
  if (!inputs.html && !isJob) return undefined;
  const path = resolve(context.cwd, inputs.html ?? join(context.env.RUNNER_TEMP ?? tmpdir(), FILE_NAME));
  const { renderHtml } = await import('../../attention/report/html/render-html');
  const html = renderHtml(report);
  await writeAtomically(path, html);
  return { path, url: isJob && inputs.artifact ? await upload(html, context) : undefined };
}
