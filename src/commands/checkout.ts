import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SECOND } from '../core/clock';
import { InputError } from '../core/errors';
import { ifExists } from '../core/files';
import type { Checkout } from '../forge/location';
import { parseRemote, type Remote } from '../forge/remote';
import { git, tryGit } from '../git/git';
import { type Environment, runProgram } from '../shell/spawn';

/** The git repository around a folder, and the hosted repository it is a clone of. */
export interface Surroundings {
  checkout?: Checkout;
  remote?: Remote;
}

export async function findCheckout(cwd: string): Promise<Checkout | undefined> {
  const result = await tryGit(['rev-parse', '--show-toplevel', '--git-common-dir'], { cwd });
  if (/not a git repository|must be run in a work tree/.test(result.stderr)) return undefined;
  const [root, gitDir] = result.stdout.toString().split('\n');
  if (result.exitCode !== 0 || !root || !gitDir)
    throw new InputError(`git cannot read ${cwd}: ${result.stderr.trim()}`);
  return { root, gitDir: resolve(cwd, gitDir) };
}

/** People with several accounts name a host by an alias from their SSH config. `ssh -G` connects to nothing. */
async function withRealHost(remote: Remote, env: Environment): Promise<Remote> {
  if (!remote.overSsh || remote.hostname === 'github.com') return remote;
  const settings = await runProgram('ssh', ['-G', '--', remote.hostname], { env, timeoutMs: 5 * SECOND }).catch(
    () => {},
  );
  const hostname = settings?.stdout.toString().match(/^hostname (\S+)/m)?.[1];
  return hostname ? { ...remote, hostname, serverUrl: `https://${hostname}` } : remote;
}

export async function surroundingsOf(cwd: string, env: Environment): Promise<Surroundings> {
  const checkout = await findCheckout(cwd);
  if (!checkout) return {};
  const remotes = [...(await git(['remote', '--verbose'], { cwd })).matchAll(/^(.+)\t(.+) \(fetch\)/gm)];
  const url = (remotes.find(([, name]) => name === 'origin') ?? remotes[0])?.[2];
  const remote = url ? parseRemote(url) : undefined;
  return { checkout, remote: remote && (await withRealHost(remote, env)) };
}

/** A runner may have no git, and what `actions/checkout` leaves is plain enough to read without it. */
export async function surroundingsOfWorkspace(root: string): Promise<Surroundings> {
  const gitDir = join(root, '.git');
  const config = await ifExists(readFile(join(gitDir, 'config'), 'utf8'));
  if (config === undefined) return {};
  const url = config.match(/^\[remote "origin"\]\s+url = (\S+)/m)?.[1];
  return { checkout: { root, gitDir }, remote: url ? parseRemote(url) : undefined };
}
