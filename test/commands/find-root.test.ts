import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRoot } from '../../src/commands/find-root';
import { runCli } from '../rig/product';
import { createRepository, gitIn } from '../rig/repository';
import { tempFolder } from '../rig/temp-folder';

const FILES = { 'docs/body.md': 'Hangs on #1', '.github/unsnag.yml': 'keywords:\n  blocked_by: [hangs on]\n' };
const REFS = ['refs', 'body.md', '--repo', 'acme/app'];

test("gives git's answer at the top, in a folder, in a linked work tree and in a nested repository", async () => {
  const { path, git } = createRepository(FILES);
  git('worktree', 'add', '--quiet', 'linked');
  git('init', '--quiet', 'nested');
  for (const folder of ['.', 'docs', 'linked/docs', 'nested']) {
    const cwd = join(path, folder);
    expect(await findRoot({ cwd, env: {} })).toBe(gitIn(cwd, ['rev-parse', '--show-toplevel']));
  }
});

test('gives the current folder outside a repository', async () => {
  const cwd = join(tempFolder(FILES), 'docs');
  expect(await findRoot({ cwd, env: {} })).toBe(cwd);
});

test("a command that only reads files finds the repository's config with no git installed", async () => {
  const cwd = join(createRepository(FILES).path, 'docs');
  expect((await runCli(REFS, { cwd, env: { PATH: tempFolder() } })).stdout).toBe('Blocked by  #1\n');
});

test('follows the variables that tell git where the work tree is', async () => {
  const workTree = tempFolder(FILES);
  const env = { GIT_DIR: join(createRepository().path, '.git'), GIT_WORK_TREE: workTree };
  expect((await runCli(REFS, { cwd: join(workTree, 'docs'), env })).stdout).toBe('Blocked by  #1\n');
});
