import { mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sourceAt } from '../../../src/core/files';
import { required } from '../../../src/forge/answer';
import { numbersWithTask } from '../../../src/forge/local/issue-paths';
import { shelvedTasks } from '../../../src/forge/local/shelf-records';
import { writeFiles } from '../../rig/temp-folder';
import { abandoned, blocked, closed, withPast } from './past';

vi.mock('../../../src/core/files', { spy: true });

/** Shelves 0 to 5000, of which a listing looks at the three highest. */
async function withShelves(files = {}) {
  const numbers = [1001, 2001, 3001, 4001, 5001];
  const old = Object.fromEntries(numbers.map((number) => [`${number}.md`, closed().replace('2020', '2010')]));
  const past = await withPast({ ...old, '6000.md': '', ...files });
  await past.unblock();
  expect(readdirSync(join(past.folder, 'closed'))).toHaveLength(6);
  const records = join(past.cwd, '.git/unsnag/shelves-v1');
  return {
    ...past,
    records: join(records, readdirSync(records)[0]),
    open: async () =>
      required(await past.issues.list()).flatMap(({ state, number }) => (state === 'open' ? number : [])),
    editInPlace: (path, text) => writeFileSync(join(past.folder, 'closed', path), text),
  };
}

test('a listing sees a replaced file on any shelf, and an edit in place on the highest', async () => {
  const { folder, open, editInPlace } = await withShelves();
  editInPlace('3000/3001.md', '');
  writeFiles(folder, { 'closed/0/1.new': '' });
  renameSync(join(folder, 'closed/0/1.new'), join(folder, 'closed/0/1.md'));
  expect(await open()).toEqual([6000, 3001, 1]);
});

test('an edit in place on any shelf is seen before a release', async () => {
  const { issues, unblock, kept, editInPlace } = await withShelves({ '6001.md': blocked('Blocked by #6000') });
  editInPlace('0/1.md', 'Blocks #6001');
  editInPlace('1000/1001.md', abandoned('', 'Blocks #6001'));
  await issues.close(6000, 'completed');
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [], notes: [expect.stringContaining('Brought 2')] });
  expect(kept()).toEqual([1]);
});

test('an edit in place on any shelf is seen by a rebuild', async () => {
  const { unblock, open, editInPlace } = await withShelves();
  editInPlace('0/1.md', '');
  await unblock({ rebuild: true });
  expect(await open()).toEqual([6000, 1]);
});

test('an edit that a rebuild found and could not settle is not forgotten', async () => {
  const { unblock, issues, editInPlace } = await withShelves();
  editInPlace('0/1.md', '---\nstate: opn\n---');
  await unblock({ rebuild: true });
  await expect(issues.list()).rejects.toThrow('closed/0/1.md');
});

test('a task id is found among the recorded names, and on a shelf that has changed since', async () => {
  const { cwd, folder, unblock } = await withShelves({ '1.md': closed('title: t7 Parse') });
  writeFiles(folder, { '6001.md': blocked('Blocked by t7') });
  expect(await unblock()).toMatchObject({ unblocked: [6001] });
  writeFiles(folder, { 'closed/1000/1002-t8.md': closed('title: t8 Print') });
  writeFiles(folder, { 'closed/0/0900-T8.1-t80.md': '', 'closed/0/901-part8.md': '', 'closed/0/902-t8.txt': '' });
  const index = await shelvedTasks({ root: cwd, gitDir: join(cwd, '.git') });
  expect(numbersWithTask(index, 'T8.2')).toEqual([1002, 900]);
});

test('other keywords have the shelves read again, once', async () => {
  const files = { '1.md': abandoned('', 'Gates #6001'), '6001.md': blocked('Blocked by #6000') };
  const { cwd, issues, unblock, kept } = await withShelves(files);
  writeFiles(cwd, { '.github/unsnag.yml': 'keywords:\n  blocks: [gates]\n' });
  await issues.close(6000, 'completed');
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [] });
  expect(kept()).toEqual([1]);
  vi.mocked(sourceAt).mockClear();
  await unblock();
  expect(vi.mocked(sourceAt).mock.calls.filter(([path]) => path.includes('/closed/'))).toEqual([]);
});

test.each([
  ['a damaged index', (records) => writeFileSync(join(records, 'index'), Buffer.from([0, 255, 10, 49]))],
  ['a lost index', (records) => rmSync(join(records, 'index'))],
  ['a damaged summary', (records) => writeFileSync(join(records, 'summary'), Buffer.from([0, 255, 10, 49]))],
  ['a damaged task index', (records) => writeFileSync(join(records, 'tasks'), Buffer.from([0, 255, 10, 49]))],
  ['a lost HEAD', (records) => rmSync(join(records, 'HEAD'))],
  ["a killed git's lock", (records) => writeFileSync(join(records, 'index.lock'), '')],
])('%s costs only time', async (_, damage) => {
  const { records, issues, unblock, editInPlace } = await withShelves({ '6001.md': blocked('Blocked by #6000') });
  damage(records);
  editInPlace('0/1.md', 'Blocks #6001');
  editInPlace('0/2.md', closed('title: Edited'));
  await issues.close(6000, 'completed');
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [], notes: [expect.stringContaining('Brought 1')] });
  await unblock();
  vi.mocked(sourceAt).mockClear();
  await issues.list();
  expect(vi.mocked(sourceAt).mock.calls.filter(([path]) => path.includes('/closed/'))).toEqual([]);
});

test("the repository's own git settings hide no change", async () => {
  const { cwd, git, unblock, folder, issues } = await withPast();
  git('config', 'core.ignoreStat', 'true');
  writeFiles(cwd, { '.gitignore': '.unsnag\n' });
  await unblock();
  writeFiles(folder, { 'closed/0/1.md': '', 'closed/0/900-été "x".md': '' });
  expect(required(await issues.list()).slice(0, 2)).toMatchObject([{ number: 900 }, { number: 1, state: 'open' }]);
});

test('a link on a shelf is read every time', async () => {
  const { cwd, folder, unblock, open } = await withShelves();
  mkdirSync(join(cwd, 'notes'));
  renameSync(join(folder, 'closed/0/1.md'), join(cwd, 'notes/1.md'));
  symlinkSync(join(cwd, 'notes/1.md'), join(folder, 'closed/0/1.md'));
  await unblock();
  writeFileSync(join(cwd, 'notes/1.md'), '');
  expect(await open()).toEqual([6000, 1]);
});
