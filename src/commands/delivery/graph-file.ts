import { resolve } from 'node:path';
import { type Config, hasRoles } from '../../core/config/config';
import type { Source } from '../../core/document';
import { InputError } from '../../core/errors';
import { readSource } from '../../core/files';
import { GRAPH_PATH, type Graph, hashGraph } from '../../run/graph';
import { parseGraph } from '../../run/graph-file';
import { shellWord } from '../../shell/quote';
import { loadCheckoutConfig } from '../checkout-config';
import type { Context } from '../command';
import { findRoot } from '../find-root';

export interface GraphFile {
  path: string;
  source: Source;
  graph: Graph;
  config: Config;
}

/** Reads a graph and the checkout's config. When both are wrong, the error tells of both. */
export async function readGraphFile(
  inputs: { graph?: string; config?: string },
  { cwd, env }: Context,
): Promise<GraphFile> {
  const root = await findRoot({ cwd, env });
  const path = inputs.graph ? resolve(cwd, inputs.graph) : resolve(root, GRAPH_PATH);
  const source = await readSource(path, inputs.graph ?? GRAPH_PATH);
  try {
    const config = await loadCheckoutConfig(inputs.config, cwd, root);
    const roles = hasRoles(config) ? config.implementation_roles : undefined;
    return { path, source, config, graph: await parseGraph(source, roles) };
  } catch (error) {
    const other = await parseGraph(source).catch((graphError: unknown) => graphError);
    const isAboutConfig = error instanceof InputError && !error.message.startsWith(source.name);
    throw isAboutConfig && other instanceof InputError ? InputError.joining(error, other) : error;
  }
}

export function requireHash(graph: Graph, hash: string, name: string, showWith: string): void {
  if (hash.toLowerCase() === hashGraph(graph)) return;
  const cause = /^[0-9a-f]{64}$/i.test(hash)
    ? 'It has changed since, or the hash is of another graph'
    : 'A hash has 64 hex digits';
  throw new InputError(`The hash is not that of ${name}. ${cause}. Use "${showWith}" to see it as it is now.`);
}

/** What a suggested command line needs after its name to mean this graph. */
export function graphArgument(path: string | undefined): string {
  return path === undefined || path === GRAPH_PATH ? '' : ` ${shellWord(path)}`;
}
