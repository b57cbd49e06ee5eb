import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { createIssue, createRepo, jobEnvironment, labelsOf } from './rig/github';
import { githubForTest } from './rig/github/for-test';
import { releaseFolder, runAction, runCli } from './rig/product';
import { tempFolder } from './rig/temp-folder';

/** Text that only one part of the bundle has. */
const MARKS = {
  delivery: '--force-with-lease',
  worker: 'UNSNAG_PROMPT_FILE',
  artifacts: 'FinalizeArtifact',
  report: 'Copy problem prompt',
};

function partsIn(files) {
  const code = files.map((file) => readFileSync(file, 'utf8')).join();
  return Object.keys(MARKS).filter((part) => code.includes(MARKS[part]));
}

it('an unblock run loads no delivery, artifact or report code', async () => {
  const repo = createRepo(await githubForTest(), 'acme/app');
  createIssue(repo, { closed: 'completed' });
  const issue = createIssue(repo, { body: 'Blocked by #1', labels: ['status:blocked'] });
  const coverage = tempFolder();
  await runAction('resolve-blocked', {}, { ...jobEnvironment(repo), NODE_V8_COVERAGE: coverage });
  expect(labelsOf(issue)).toEqual(['status:available']);

  const loaded = readdirSync(coverage)
    .flatMap((file) => JSON.parse(readFileSync(join(coverage, file), 'utf8')).result)
    .filter(({ url }) => url.startsWith('file:'))
    .map(({ url }) => fileURLToPath(url));
  const dist = join(await releaseFolder(), 'dist');
  expect(loaded).toContain(join(dist, 'index.js'));
  expect(partsIn(loaded)).toEqual([]);
  expect(partsIn(readdirSync(dist).map((file) => join(dist, file)))).toEqual(Object.keys(MARKS));
});

it('functions keep their names for stack traces', async () => {
  const dist = join(await releaseFolder(), 'dist');
  const code = readdirSync(dist)
    .map((file) => readFileSync(join(dist, file), 'utf8'))
    .join();
  expect(code.includes('function parseReferences(')).toBe(true);
});

it('an old Node is refused by name', async () => {
  const folder = tempFolder({ 'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '22.1.0' });" });
  const env = { NODE_OPTIONS: `--require=${join(folder, 'old.cjs')}` };
  const refusal = { exitCode: 2, stderr: expect.stringMatching(/needs Node 26.*This is Node 22\.1\.0/) };
  expect(await runCli(['--version'], { env })).toMatchObject(refusal);
  expect(await runAction('resolve-blocked', {}, env)).toMatchObject(refusal);
});
