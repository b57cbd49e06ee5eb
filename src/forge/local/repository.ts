import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ifExists } from '../../core/files';
import { git } from '../../git/git';
import { answering, ForgeError } from '../answer';
import type { Repository } from '../repository';
import { tipOf } from './branches';
import { type LocalStore, viewIssues } from './store';

/** A repository without a remote names no default branch. */
async function defaultBranch({ root, gitDir }: LocalStore): Promise<string> {
  for (const branch of ['main', 'master']) if (await tipOf(gitDir, branch)) return branch;
  return git(['branch', '--show-current'], { cwd: root });
}

/** The work tree stands for the default branch, as it does for the issues. */
export function localRepository(store: LocalStore): Repository {
  return {
    defaultBranch: () => answering(() => defaultBranch(store)),
    readFile: (path) =>
      answering(async () => {
        const bytes = await ifExists(readFile(join(store.root, path)));
        if (!bytes) throw new ForgeError('missing', `${path} does not exist.`);
        return bytes;
      }),
    labels: () =>
      answering(async () => {
        const { issues } = await (await viewIssues(store)).scan();
        return [...new Set(issues.flatMap(({ labels }) => labels))];
      }),
  };
}
