import { InputError } from '../../core/errors';
import { writeAtomically } from '../../core/write-files';
import type { Context, Result } from '../command';
import type { ApproveInputs } from './fields';
import { graphArgument, readGraphFile, requireHash } from './graph-file';
import { previewOf, previewText } from './view/preview';

/** A quote inside a JSON text is escaped, and no other object of a graph has this key. */
const STATUS = /(?<!\\)("status"\s*:\s*")[^"]*"/;

async function askForHash(hash: string, { interactive, log }: Context): Promise<string> {
  if (!interactive) throw new InputError('Approving needs --hash. "unsnag validate" shows the graph and its hash.');
  const { isCancel, text } = await import('@clack/prompts');
  log.info(`Hash: ${hash}\n`);
  const answer = await text({ message: 'To approve these commands, paste the hash', output: process.stderr });
  if (isCancel(answer)) throw new InputError('Nothing was approved.');
  return answer.trim();
}

export async function run(inputs: ApproveInputs, context: Context): Promise<Result> {
  const shown = await readGraphFile(inputs, context);
  const preview = previewOf(shown.graph, shown.config);
  context.log.info(`${previewText(preview)}\n`);
  const given = inputs.hash ?? (await askForHash(preview.hash, context));

  // The file may have been edited while the question was open.
  const { path, source, graph } = inputs.hash ? shown : await readGraphFile(inputs, context);
  requireHash(graph, given, source.name, 'unsnag validate');
  if (graph.status !== 'approved') await writeAtomically(path, source.text.replace(STATUS, '$1approved"'));
  const hash = given.toLowerCase();
  return {
    ok: true,
    data: { id: graph.id, status: 'approved', hash },
    text: () =>
      `Approved ${graph.id}. Nothing has started. Next:\n  unsnag deliver${graphArgument(inputs.graph)} --hash ${hash}`,
  };
}
