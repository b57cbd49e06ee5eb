import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '../rig/product';
import { tempFolder } from '../rig/temp-folder';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
const works = { exitCode: 0, stdout: expect.stringContaining('Usage'), stderr: '' };

it("compiled code is kept in the user's cache folder, and damage to it does no harm", async () => {
  const env = { HOME: tempFolder(), TMPDIR: tempFolder() };
  await runCli(['--help'], { env });
  const kept = filesIn(join(env.HOME, '.cache/unsnag'));
  expect(kept.length).toBeGreaterThan(1);
  expect(readdirSync(env.TMPDIR)).toEqual([]);
  for (const path of kept) writeFileSync(path, 'junk'.repeat(100));
  expect(await runCli(['--help'], { env })).toMatchObject(works);
});

it.each([
  ['no home', () => ({ HOME: undefined })],
  ['a relative cache folder', () => ({ XDG_CACHE_HOME: 'cache' })],
  ['a cache folder that cannot be made', () => ({ HOME: tempFolder({ '.cache': '' }) })],
])('with %s, a command runs and leaves nothing in its folder', async (_, environment) => {
  const cwd = tempFolder();
  expect(await runCli(['--help'], { cwd, env: environment() })).toMatchObject(works);
  expect(readdirSync(cwd)).toEqual([]);
});
