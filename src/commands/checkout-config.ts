import { join, resolve } from 'node:path';
import { CONFIG_PATH, type Config, parseConfig } from '../core/config/config';
import { readOptionalSource, readSource } from '../core/files';
import type { Context } from './command';

/** A pull request's checkout holds settings that nobody has accepted. */
export function isProposal({ host, env }: Context): boolean {
  return host === 'action' && env.GITHUB_EVENT_NAME?.startsWith('pull_request') === true;
}

/** The config of a command that needs no forge: `--config`, else the checkout's, else the defaults. */
export async function loadCheckoutConfig(path: string | undefined, cwd: string, root = cwd): Promise<Config> {
  if (path) return parseConfig(await readSource(resolve(cwd, path), path));
  return parseConfig(await readOptionalSource(join(root, CONFIG_PATH), CONFIG_PATH));
}
