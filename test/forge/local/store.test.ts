import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { openMerger } from '../../../src/commands/open-forge';
import { run as unblock } from '../../../src/commands/unblocking/unblock';
import { sourceAt } from '../../../src/core/files';
import { required } from '../../../src/forge/answer';
import { closedBy } from '../../../src/forge/local/closing-keywords';
import { saveRecord } from '../../../src/forge/local/pull-records';
import { runProcess } from '../../rig/process';
import { writeFiles } from '../../rig/temp-folder';
import { connect } from '../contract/forge';
import { localForge } from './local-forge';

vi.mock('../../../src/core/files', { spy: true });

const OPEN_ISSUE = '---\nstate: open\n---\n';

/** Pull request #2 adds `new.txt`, changes `a.txt` and closes #1. */
async function withPull() {
  const forge = await connect(await localForge({ 'a.txt': 'a\n', 'b.txt': 'b\n', '.unsnag/issues/1.md': OPEN_ISSUE }));
  await forge.push('topic', { 'a.txt': 'changed\n', 'new.txt': 'new\n' });
  await forge.pulls.open({ head: 'topic', base: 'main', title: 'Change', body: 'Closes #1' });
  return {
    ...forge,
    mergePull: await openMerger(forge.location, forge.context),
    state: async () => required(await forge.pulls.read(2)).state,
    read: (name) => readFileSync(join(forge.cwd, name), 'utf8'),
  };
}

describe('merging', () => {
  test('updates the work tree, keeps uncommitted work and closes the issue', async () => {
    const { cwd, git, push, mergePull, read, textOf } = await withPull();
    await push('main', { 'c.txt': 'c\n' });
    writeFiles(cwd, { 'b.txt': 'staged\n' });
    git('add', 'b.txt');
    writeFiles(cwd, { 'b.txt': 'unstaged\n' });

    expect(await mergePull(2)).toMatchObject({ pull: { state: 'merged' }, closed: [1] });
    expect([read('a.txt'), read('b.txt'), git('show', ':b.txt'), git('show', 'HEAD:b.txt')]).toEqual([
      'changed\n',
      'unstaged\n',
      'staged',
      'b',
    ]);
    expect(textOf(1)).toContain('state: closed');
    expect(await mergePull(2)).toMatchObject({ pull: { state: 'merged' }, closed: [] });
  });

  test.each([
    ['a changed file', { 'a.txt': 'mine\n' }],
    ['an untracked file', { 'new.txt': 'mine\n' }],
    ['an ignored file', { 'new.txt': 'mine\n', '.gitignore': 'new.txt' }],
  ])('changes nothing when it would overwrite %s', async (_, files) => {
    const { cwd, git, mergePull, read, state } = await withPull();
    git('config', 'merge.autoStash', 'true');
    writeFiles(cwd, files);
    const [name] = Object.keys(files);
    await expect(mergePull(2)).rejects.toThrow(name);
    expect([read(name), await state()]).toEqual(['mine\n', 'open']);
  });

  test('names the files that conflict, and leaves no merge in progress', async () => {
    const { git, push, mergePull } = await withPull();
    await push('main', { 'a.txt': 'other\n' });
    await expect(mergePull(2)).rejects.toThrow('#2 conflicts with main in a.txt');
    expect(git('status', '--short')).toBe('');
  });

  test('moves a base that is not checked out, and no file', async () => {
    const { cwd, git, mergePull } = await withPull();
    git('switch', '--quiet', '--create', 'elsewhere');
    await mergePull(2);
    expect(git('rev-parse', 'main')).toBe(git('rev-parse', 'topic'));
    expect(existsSync(join(cwd, 'new.txt'))).toBe(false);
  });
});

describe('plain git', () => {
  test.each([
    ['merged', 'merge --no-edit topic'],
    ['merged', 'merge --squash topic; commit -m Squash; branch -D topic'],
    ['merged', 'cherry-pick topic'],
    ['merged', 'rebase main topic; rm new.txt; commit --amend --no-edit; switch main; merge topic'],
    ['merged', 'merge --squash topic; commit -m Squash; branch -f topic main'],
    ['closed', 'branch -D topic'],
    ['closed', 'branch -f topic main~1'],
    ['closed', 'branch -f topic main'],
    ['open', 'switch topic; merge --no-edit main'],
  ])('leaves a pull request %s after: %s', async (expected, commands) => {
    const { git, push, state, issues } = await withPull();
    await push('main', { 'c.txt': 'c\n' });
    for (const command of commands.split('; ')) git(...command.split(' '));
    expect(required(await issues.read(1)).state).toBe(expected === 'merged' ? 'closed' : 'open');
    expect(await state()).toBe(expected);
    expect(git('status', '--short')).toBe('');
  });

  test("closes the issue's file at the next write, once", async () => {
    const { git, issues, textOf, edit } = await withPull();
    git('merge', 'topic');
    await issues.create({ title: 'Next', body: '' });
    expect(textOf(1)).toContain('state: closed');
    edit(1, () => OPEN_ISSUE);
    await issues.comment(3, 'Text');
    expect(required(await issues.read(1)).state).toBe('open');
  });
});

test('only prose closes an issue', async () => {
  const body =
    'Fixes #1, **closes:** #2 and #3\n\n`closes #4` <!-- closes #5 --> prefixes #6\n```\ncloses #7\n```\n- RESOLVED #8';
  expect(await closedBy(body)).toEqual([1, 2, 8]);
});

test('records of format 1 open, and newer or damaged ones are left alone', async () => {
  const { cwd, pulls, push } = await connect(await localForge());
  const name = '.git/unsnag/pulls/branches/7c3fec0f303d1b6cd9a971c84e211708.json';
  const fixture = readFileSync(new URL('fixtures/pulls-v1.json', import.meta.url), 'utf8');
  const query = { head: 'topic', base: 'main', since: '2027-01-01T00:00:00Z' };
  writeFiles(cwd, { [name]: fixture });
  expect(required(await pulls.forBranch(query))).toMatchObject([{ number: 4, state: 'merged' }]);

  await push('topic', { a: '1' });
  for (const [text, problem] of [
    [fixture.replace('"format": 1', '"format": 2'), 'format version 2'],
    [fixture.slice(0, 50), 'is damaged'],
  ]) {
    writeFiles(cwd, { [name]: text });
    expect(await pulls.forBranch(query)).toMatchObject({
      reason: 'unavailable',
      message: expect.stringContaining(problem),
    });
    await expect(pulls.open({ ...query, title: 'Again', body: '' })).rejects.toThrow(problem);
    expect(readFileSync(join(cwd, name), 'utf8')).toBe(text);
  }
});

test('a listing has the oldest open pull request and the last closed, and reads no record long past', async () => {
  const { cwd, pulls } = await withPull();
  const [gitDir, commit] = [join(cwd, '.git'), 'a'.repeat(40)];
  const past = {
    title: '',
    body: '',
    state: 'closed',
    base: 'main',
    headCommit: commit,
    baseCommit: commit,
    closes: [],
  };
  for (let number = 3; number < 120; number++) {
    const at = new Date(Date.UTC(2020, 0, number)).toISOString();
    await saveRecord(gitDir, { ...past, number, head: `past-${number}`, createdAt: at, closedAt: at });
  }
  const key = readFileSync(join(gitDir, 'unsnag/pulls/numbers/3'), 'utf8');
  writeFiles(gitDir, { [`unsnag/pulls/branches/${key}.json`]: 'Damaged' });

  const numbers = required(await pulls.list()).map(({ number }) => number);
  expect([numbers.length, numbers[0], numbers[1], numbers.at(-1)]).toEqual([51, 2, 119, 70]);
});

test('an edit keeps Windows line ends', async () => {
  const { issues, textOf } = await connect(
    await localForge({ '.unsnag/issues/1.md': '---\r\nlabels: a\r\n---\r\nText\r\n' }),
  );
  await issues.swapLabels(1, { add: ['b'], remove: ['a'] });
  expect(textOf(1)).toMatch(/^---\r\nlabels: b\r\n---\r\nText\r\n/);
  expect(textOf(1)).not.toMatch(/[^\r]\n/);
});

test('a broken file holds its own dependents and is reported, and the rest go on', async () => {
  const waits = (number) => `---\nlabels: status:blocked\n---\nBlocked by #${number}`;
  const done = '---\nstate: closed\n---';
  const files = { '1.md': '---\nstate: clsed\n---', '2.md': done, '02-copy.md': done, '3.md': done, 'notes.md': '' };
  const { cwd, context, issues } = await connect(await localForge());
  writeFiles(join(cwd, '.unsnag/issues'), {
    ...files,
    '4.md': waits(1),
    '5.md': waits(2),
    '6.md': waits(3),
    'README.md': '',
  });

  const { data } = await unblock({ dryRun: false }, context);
  expect(data.unblocked).toEqual([expect.stringMatching(/#6$/)]);
  expect(data.failures.join()).toContain('1.md:2');
  const { problems } = await issues.list().catch((error) => error);
  expect(problems).toEqual(
    [/notes.md: the name must open/, /1.md:2/, /share the number 2/].map((text) => expect.stringMatching(text)),
  );
});

test('a pass reads each file once, however many issues it releases', async () => {
  const { cwd, context } = await connect(await localForge());
  const waiting = Array.from({ length: 5 }, (_, index) => [
    `${index + 3}.md`,
    '---\nlabels: status:blocked\n---\nBlocked by #1',
  ]);
  writeFiles(join(cwd, '.unsnag/issues'), {
    '1.md': '---\nstate: done\n---',
    '2.md': '',
    ...Object.fromEntries(waiting),
  });
  expect((await unblock({ dryRun: false }, context)).data.unblocked).toHaveLength(5);
  const reads = vi.mocked(sourceAt).mock.calls.filter(([path]) => path === join(cwd, '.unsnag/issues/2.md'));
  expect(reads).toHaveLength(1);
});

test("a killed writer's lock holds nobody, and writers at once lose nothing", async () => {
  const { cwd, issues } = await connect(await localForge({ '.unsnag/issues/1.md': OPEN_ISSUE }));
  const { stdout: endedPid } = await runProcess(process.execPath, ['-p', 'process.pid']);
  writeFiles(cwd, { [`.git/unsnag/tracker.lock/${endedPid.trim()}-holder`]: '' });
  await Promise.all(
    Array.from({ length: 20 }, (_, index) => issues.swapLabels(1, { add: [`label-${index}`], remove: [] })),
  );
  expect(required(await issues.read(1)).labels).toHaveLength(20);
});
