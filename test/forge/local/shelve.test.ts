import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openMerger, openTracker } from '../../../src/commands/open-forge';
import { run as runGraph } from '../../../src/commands/unblocking/graph';
import { sourceAt } from '../../../src/core/files';
import { required } from '../../../src/forge/answer';
import { loadIssue, openFolder } from '../../../src/forge/local/issue-folder';
import { tempFolder, writeFiles } from '../../rig/temp-folder';
import { abandoned, blocked, closed, withPast } from './past';

vi.mock('../../../src/core/files', { spy: true });

test('a scan shelves old closed issues unchanged, and every listing and look-up stays as it was', async () => {
  const text = '\ufeff---\r\ntitle: Old\r\nstate: done\r\nclosed: 2019-01-01\r\n---\r\nText';
  const { folder, issues, unblock, listed } = await withPast({ '7.md': text });
  const [list, { url, ...seven }] = [await issues.list(), required(await issues.read(7))];

  expect((await unblock()).notes).toEqual([expect.stringContaining('Shelved 150 old issues')]);
  expect(listed()).toHaveLength(50);
  expect(readFileSync(join(folder, 'closed/0/7.md'), 'utf8')).toBe(text);
  expect(await issues.list()).toEqual(list);
  expect(required(await issues.read(7))).toEqual({ ...seven, url: '.unsnag/issues/closed/0/7.md' });
  expect((await unblock()).notes).toEqual([]);
});

test.each([200, 2500])(
  'after that, a scan and a listing open none of %i closed files but the latest',
  async (count) => {
    const { folder, issues, unblock } = await withPast({}, count);
    await unblock();
    expect(readdirSync(join(folder, 'closed'))).toHaveLength(Math.ceil(count / 1000));
    vi.mocked(sourceAt).mockClear();
    await unblock();
    await issues.list();
    expect(vi.mocked(sourceAt).mock.calls).toHaveLength(100);
  },
);

test.each([
  ['in a small tracker', {}, 149, {}],
  ['in a dry run', {}, 200, { dryRun: true }],
  ['while a file cannot be read', { '3.md': '---\nstate: opne\n---' }, 200, {}],
])('nothing moves %s', async (_, files, count, inputs) => {
  const { unblock, listed } = await withPast(files, count);
  await unblock(inputs);
  expect(listed()).toHaveLength(count);
});

test('whatever still bears on an open issue stays', async () => {
  const { cwd, unblock, kept } = await withPast({
    '1.md': '',
    '2.md': blocked('Blocked by #1, #10 and t4'),
    '3.md': '---\nblocked_by: 11\n---',
    '12.md': closed('title: T4 Parse'),
    '13.md': closed('', 'Gates #1'),
    '14.md': closed('parent: 3'),
    '15.md': abandoned('', 'Gates #20'),
    '16.md': closed('parent: 20', 'Gates #20'),
    '17.md': abandoned(),
  });
  writeFiles(cwd, { '.github/unsnag.yml': 'keywords:\n  blocks: [gates]\n' });
  await unblock();
  expect(kept()).toEqual([1, 2, 3, 10, 11, 12, 13, 14, 15]);
});

test('a new issue may wait for a shelved one, by number or by task id', async () => {
  const { folder, unblock } = await withPast({
    '2.md': closed('title: "[T7.1] Parse"'),
    '3.md': abandoned(),
    '4.md': abandoned('title: t8 First try'),
    '200.md': closed('title: t8 Second try'),
  });
  await unblock();
  expect(existsSync(join(folder, 'closed/0/2-t7.1.md'))).toBe(true);
  const bodies = { 201: '#1', 202: 't7.1', 203: '#3', 204: 't8', 205: 't7' };
  for (const [number, blocker] of Object.entries(bodies)) {
    writeFiles(folder, { [`${number}.md`]: blocked(`Blocked by ${blocker}`) });
  }
  expect(await unblock()).toMatchObject({ unblocked: [201, 202], failures: [] });
});

test('an issue that is reopened on its shelf is listed, holds what it blocks, and comes back', async () => {
  const { folder, issues, unblock, kept } = await withPast();
  await unblock();
  const reopened = '---\nstate: open\n---\nBlocks #201';
  writeFiles(folder, { 'closed/0/1.md': reopened, '201.md': blocked('Blocked by #200') });
  expect(required(await issues.list()).slice(0, 2)).toMatchObject([{ number: 201 }, { number: 1, state: 'open' }]);

  const notes = [expect.stringContaining('Brought 1 issue back')];
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [], notes });
  expect(kept()).toEqual([1]);
  await issues.close(1, 'completed');
  expect((await unblock()).unblocked).toEqual([201]);
});

test.each([
  ['with the records of the last scan', () => {}],
  ['in a fresh clone', (cwd) => rmSync(join(cwd, '.git/unsnag'), { recursive: true })],
])('a reopening that git merges onto a shelf is seen at once, %s', async (_, prepare) => {
  const past = Object.fromEntries([1, 1001, 2001].map((number) => [`${number}.md`, closed(`title: Part ${number}`)]));
  const { cwd, git, push, unblock } = await withPast({ ...past, '3000.md': closed() }, 300);
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Issues');
  await push('reopen', {
    '.unsnag/issues/1.md': `${past['1.md'].replace('state: closed', 'state: open')}Blocks #3001`,
    '.unsnag/issues/3001.md': blocked('Blocked by #3000'),
  });
  await unblock();
  git('add', '--all');
  git('commit', '--quiet', '--message', 'Shelve');
  git('merge', '--quiet', '--no-edit', 'reopen');
  expect(readFileSync(join(cwd, '.unsnag/issues/closed/0/1.md'), 'utf8')).toContain('state: open');
  prepare(cwd);
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [] });
});

test('a shelved issue that a new one waits for comes back, so that an edit to it counts at once', async () => {
  const { folder, edit, unblock, kept } = await withPast({ '3.md': abandoned() });
  await unblock();
  writeFiles(folder, { '201.md': blocked('Blocked by #3') });
  expect((await unblock()).unblocked).toEqual([]);
  expect(kept()).toEqual([3]);
  edit(3, () => closed());
  expect((await unblock()).unblocked).toEqual([201]);
});

test('an explanation names a shelved bearer of a task id beside a listed one', async () => {
  const { folder, context, unblock } = await withPast({ '4.md': abandoned('title: t8 First try') });
  await unblock();
  writeFiles(folder, { '201.md': '---\ntitle: t8 Second try\n---', '202.md': blocked('Blocked by t8') });
  expect((await runGraph({ format: 'mermaid' }, context)).text()).toContain('closed without being done');
});

test('a finished issue stays until what it blocks exists', async () => {
  const { folder, unblock, kept } = await withPast({
    '1.md': closed('', 'Blocks t77'),
    '2.md': closed('', 'Blocks #202'),
    '3.md': closed('', 'Blocks t5 and #6'),
    '5.md': closed('title: t5'),
  });
  await unblock();
  expect(kept()).toEqual([1, 2]);
  writeFiles(folder, { '201.md': '---\ntitle: t77\nlabels: status:blocked\n---', '202.md': blocked('') });
  expect((await unblock()).unblocked).toEqual([201, 202]);
});

test.each([
  ['a closed issue', '3-other.md', closed(), 'share the number 3'],
  ['an open issue', '3-other.md', '', 'share the number 3'],
  ['another shelved file', 'closed/0/3-other.md', closed(), 'share the number 3'],
  ['a file on the wrong shelf', 'closed/2000/3-other.md', closed(), 'share the number 3'],
  ['another version', '3.md', closed(), 'two versions of #3'],
])('%s with the number of a shelved one is reported, and releases nothing', async (_, path, text, message) => {
  const { folder, issues, unblock } = await withPast({ '3.md': abandoned() });
  await unblock();
  writeFiles(folder, { [path]: text });
  await expect(issues.list()).rejects.toMatchObject({ problems: [expect.stringContaining(message)] });
  writeFiles(folder, { '201.md': blocked('Blocked by #3') });
  expect(await unblock()).toMatchObject({ unblocked: [], failures: [expect.stringContaining(message)] });
  expect(readFileSync(join(folder, 'closed/0/3.md'), 'utf8')).toBe(abandoned());
});

test('a file that git put back is one issue with its shelved copy, until the two differ', async () => {
  const { folder, git, issues, unblock, kept } = await withPast({ '2.md': closed('title: t2') });
  git('add', '--all');
  await unblock();
  git('restore', '.');
  await issues.comment(1, 'Late');
  expect(await unblock()).toMatchObject({ failures: [], notes: [expect.stringContaining('Shelved 150')] });
  expect(kept()).toEqual([]);
  expect(required(await issues.history(1)).comments).toMatchObject([{ body: 'Late' }]);

  git('restore', '.unsnag/issues/3.md');
  writeFiles(folder, { 'closed/0/3.md': 'Blocks #201', '201.md': blocked('Blocked by #200') });
  expect((await unblock()).failures).toEqual([expect.stringContaining('two versions of #3')]);
});

test('a file that came back with a task id in its name is one issue with the one that git puts back', async () => {
  const { folder, git, issues, unblock } = await withPast({ '2.md': closed('title: t2') });
  git('add', '--all');
  await unblock();
  writeFiles(folder, { '201.md': blocked('Blocked by t2 and #202'), '202.md': '' });
  await unblock();
  git('restore', '.unsnag/issues/2.md');
  expect((await unblock()).failures).toEqual([]);
  await issues.comment(2, 'Late');
  expect(readdirSync(folder).filter((name) => /^2\D/.test(name))).toHaveLength(1);
});

test('a broken file on a shelf holds no issue that waits for its neighbour', async () => {
  const { folder, unblock } = await withPast({ '1.md': closed('title: t7.1'), '2.md': closed('title: t7.2') });
  await unblock();
  writeFiles(folder, {
    'closed/0/1-t7.1.md': '---\nstate: wat\n---',
    '201.md': blocked('Blocked by t7.2'),
    '202.md': blocked('Blocked by t7.1'),
  });
  expect(await unblock()).toMatchObject({ unblocked: [201], failures: [expect.stringContaining('1-t7.1.md')] });
});

test('an issue that was closed again on its shelf comes back as one of the latest', async () => {
  const { folder, issues, unblock, kept } = await withPast();
  await unblock();
  writeFiles(folder, { 'closed/0/1.md': '', 'closed/0/2.md': '---\nstate: closed\n---' });
  await issues.close(1, 'completed');
  await unblock();
  expect(kept()).toEqual([1]);
});

test('a file that cannot be moved holds up no other', async () => {
  const { folder, unblock, kept } = await withPast({ '2.md': closed('title: t2') });
  renameSync(join(folder, '2.md'), join(folder, `2-${'a'.repeat(250)}.md`));
  expect((await unblock()).notes).toEqual([expect.stringMatching(/^Shelved 149 .* could be moved: ENAMETOOLONG/)]);
  expect(kept()).toEqual([2]);
});

test('a folder of your own is left alone, and a file on the wrong shelf is moved with a word', async () => {
  const { folder, unblock } = await withPast();
  await unblock();
  renameSync(join(folder, 'closed/0/1.md'), join(folder, 'one'));
  writeFiles(folder, { 'closed/2024/2.md': closed(), 'closed/2000/1.md': closed() });
  expect(await unblock()).toMatchObject({ failures: [], notes: [expect.stringContaining('Shelved 1 old issue')] });
  expect(['2024/2.md', '0/1.md'].map((path) => existsSync(join(folder, 'closed', path)))).toEqual([true, true]);
});

test('a blocker that someone else closed and moved releases at the next scan, in a tracker of any size', async () => {
  const open = Array.from({ length: 300 }, (_, index) => [`${index + 2}.md`, blocked(`Blocked by #${index + 1}`)]);
  const { folder, unblock } = await withPast({ '1.md': '', ...Object.fromEntries(open) }, 0);
  await unblock();
  for (const number of [1, 150, 290]) rmSync(join(folder, `${number}.md`));
  writeFiles(folder, { 'closed/0/1.md': closed(), 'closed/0/150.md': closed(), 'closed/290.md': closed() });
  expect((await unblock()).unblocked.sort()).toEqual([151, 2, 291]);
});

test('the cached graph forgets what was shelved', async () => {
  const { unblock } = await withPast({ '3.md': abandoned('title: t3'), '201.md': blocked('Blocked by #4') });
  const stateDir = tempFolder();
  await unblock({ stateDir });
  const [name] = readdirSync(stateDir, { recursive: true }).filter((path) => path.includes('blockers-'));
  const keys = Object.keys(JSON.parse(readFileSync(join(stateDir, name), 'utf8')).entries);
  expect(keys.map((key) => key.split('#')[1]).sort()).toEqual(['201', '4']);
});

test('no number is given out twice', async () => {
  const { folder, issues, unblock, listed } = await withPast({ '1500.md': closed().replace('2020', '2010') });
  await unblock();
  expect(listed()).toContain(1500);
  writeFiles(folder, { 'closed/1000/1500.md': closed(), 'closed/2000/.keep': '' });
  rmSync(join(folder, '1500.md'));
  expect((await issues.create({ title: 'Next', body: '' })).number).toBe(1501);
});

test('a move never replaces a file, and leaves links and files that have just been edited', async () => {
  const { cwd, folder, location, context, kept } = await withPast({ 'closed/0/5.md': closed('title: Linked') });
  renameSync(join(folder, '3.md'), join(cwd, 'three.md'));
  symlinkSync('../../three.md', join(folder, '3.md'));
  rmSync(join(folder, '5.md'));
  symlinkSync('closed/0/5.md', join(folder, '5.md'));
  cpSync(join(folder, '2.md'), join(folder, 'closed/0/2.md'));
  const { tracker } = await openTracker(location, context);
  await tracker.list({ repo: location.repo, kind: 'issue', expected: 1 });
  writeFiles(folder, { 'closed/0/1.md': closed('title: Another'), 'closed/0/2.md': 'Edited', '4.md': '' });
  utimesSync(join(folder, '4.md'), 1, 1);

  await tracker.shelves.put(new Set(), 'rules');
  expect(kept()).toEqual([1, 2, 3, 4, 5]);
  const texts = [1, 2, 5].map((number) => readFileSync(join(folder, `closed/0/${number}.md`), 'utf8'));
  expect(texts).toEqual([closed('title: Another'), 'Edited', closed('title: Linked')]);
});

test('a reader finds a file that was moved after it listed the folder', async () => {
  const { cwd, unblock } = await withPast();
  const before = await openFolder(cwd);
  await unblock();
  expect(await loadIssue(before, 1)).toMatchObject({ path: '.unsnag/issues/closed/0/1.md' });
});

test('a move that fails is told, and takes nothing from the scan', async () => {
  const { unblock, listed } = await withPast({ closed: 'A file is in the way', '201.md': blocked('Blocked by #1') });
  expect(await unblock()).toMatchObject({
    unblocked: [201],
    failures: [],
    notes: [expect.stringContaining('Not all issues could be moved')],
  });
  expect(listed()).toHaveLength(201);
});

test('a shelved issue takes comments, and a merge that closes it is settled', async () => {
  const { cwd, location, context, issues, pulls, push, unblock } = await withPast();
  await unblock();
  await issues.comment(1, 'Late');
  expect(required(await issues.history(1)).comments).toMatchObject([{ body: 'Late' }]);
  await push('topic', { a: '1' });
  const { number } = await pulls.open({ head: 'topic', base: 'main', title: 'Again', body: 'Closes #1' });
  await (await openMerger(location, context))(number);
  expect(readdirSync(join(cwd, '.git/unsnag/pulls/unsettled'))).toEqual([]);
});
