import { resolve } from 'node:path';
import type * as z from 'zod';
import { InputError } from '../../core/errors';
import { readSource } from '../../core/files';
import { MAX_BODY_LENGTH, parseReferences } from '../../core/references/parse';
import { formatReference, type Reference } from '../../core/references/reference';
import { columns, formatCount, visible } from '../../core/text';
import { isRepoName } from '../../forge/remote';
import { loadCheckoutConfig } from '../checkout-config';
import type { Context, Result } from '../command';
import { findRoot } from '../find-root';
import type { refsInputs } from './fields';

interface Stated {
  blockedBy: string[];
  anyOf: string[][];
  blocks: string[];
  unverifiable: string[];
}

function describe({ blockedBy, anyOf, blocks, unverifiable }: Stated): string {
  const rows = [
    ['Blocked by', blockedBy.join(', ')],
    ...anyOf.map((group) => ['Blocked by one of', group.join(', ')]),
    ...unverifiable.map((text) => ['Cannot be checked', visible(text)]),
    ['Blocks', blocks.join(', ')],
  ];
  return columns(rows.filter(([, value]) => value)) || 'The text states no dependency.';
}

export async function run(inputs: z.output<typeof refsInputs>, { cwd, env }: Context): Promise<Result> {
  const { repo, file } = inputs;
  const serverUrl = inputs.serverUrl ?? (env.GITHUB_SERVER_URL?.trim() || undefined);
  if (!isRepoName(repo)) throw new InputError(`--repo must be given as OWNER/NAME, not "${repo}".`);
  if (serverUrl && !(/^https?:\/\//i.test(serverUrl) && URL.canParse(serverUrl))) {
    throw new InputError(`The server must be given as an address such as https://git.example.org, not "${serverUrl}".`);
  }
  const { text: body } = await readSource(resolve(cwd, file), file);
  if (body.length > MAX_BODY_LENGTH) {
    throw new InputError(`${file} is longer than the limit of ${formatCount(MAX_BODY_LENGTH)} characters.`);
  }

  const { keywords } = await loadCheckoutConfig(inputs.config, cwd, await findRoot({ cwd, env }));
  const found = await parseReferences({ body, labels: inputs.label, repo, number: inputs.issue, serverUrl, keywords });
  const format = (reference: Reference): string => formatReference(reference, repo);
  const data: Stated = {
    blockedBy: found.blockedBy.map(({ reference }) => format(reference)),
    anyOf: found.anyOf.map((group) => group.map(format)),
    blocks: found.blocks.map(format),
    unverifiable: found.unverifiable,
  };
  return { ok: true, data, text: () => describe(data) };
}
