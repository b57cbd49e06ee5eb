import { join, resolve } from 'node:path';
import { CONFIG_PATH, type Config, parseConfig } from '../core/config/config';
import type { Source } from '../core/document';
import { readOptionalSource, readSource } from '../core/files';
import type { Context } from './command';

/** A pull request's checkout holds settings that nobody has accepted. */
export function isProposal({ host, env }: Context): boolean {
  return host === 'action' && env.GITHUB_EVENT_NAME?.startsWith('pull_request') === true;
}

/** The config file of a command that needs no forge: `--config`, else the checkout's, if it has one. */
export function readCheckoutConfig(path: string | undefined, cwd: string, root = cwd): Promise<Source | undefined> {
  return path ? readSource(resolve(cwd, path), path) : readOptionalSource(join(root, CONFIG_PATH), CONFIG_PATH);
}

export async function loadCheckoutConfig(path: string | undefined, cwd: string, root?: string): Promise<Config> {
  return parseConfig(await readCheckoutConfig(path, cwd, root));
}
