import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from './command';

/** The top of the work tree, or the current folder outside one. A command that only reads files need not start git. */
export async function findRoot({ cwd, env }: Pick<Context, 'cwd' | 'env'>): Promise<string> {
  if (env.GIT_DIR || env.GIT_WORK_TREE) {
    const { findCheckout } = await import('./checkout');
    return (await findCheckout(cwd))?.root ?? cwd;
  }
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return cwd;
  }
}
