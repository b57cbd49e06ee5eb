// The same work in a repository with a thousand times the past: 50,000 closed issues, or 50,000 commits.
import { execFileSync } from 'node:child_process';
import { seedCommits } from '../test/rig/delivery/history';
import { commitProject } from '../test/rig/delivery/jobs';
import { answer, graphOf, hashOf, wasTold } from '../test/rig/delivery/project';
import { commitFiles, createRepo, mergePull, pullsOf, serverGit } from '../test/rig/github';
import { runCli } from '../test/rig/product';
import { createRepository } from '../test/rig/repository';
import { writeFiles } from '../test/rig/temp-folder';
import { seedTracker } from '../test/rig/trackers';
import { compareSizes } from './features/compare';
import { inCloneOf, type Scenario, times } from './features/sampler';
import type { Row } from './measure';

/** What is left for noise. */
const LIMIT = 1.25;

const closedIssues: Scenario = async ({ github, cli }, scale) => {
  const { repo } = seedTracker(github, 'acme/app', { open: 250, blocked: 50, closed: 50 * scale });
  commitFiles(repo, { 'README.md': '# App\n' });
  const options = await inCloneOf(github, repo);

  await cli('closed issues: unblock, cold', ['unblock'], options);
  await cli('closed issues: unblock, idle', ['unblock'], options);
  await cli('closed issues: attention', ['attention'], options);
  await cli('closed issues: issue list', ['issue', 'list'], options);
};

/** Every title has a task id, and every tenth closed issue is not planned. */
const localIssues: Scenario = async ({ cli }, scale) => {
  const closed = 50 * scale;
  const issue = (number: number, fields: string, body = ''): string[] => [
    `.unsnag/issues/${number}.md`,
    `---\ntitle: t${number} Part ${number}\n${fields}\n---\n\nStream the **rows**.\n\n${body}\n`,
  ];
  const waitsFor = (index: number): string => `Blocked by #${closed + index + 1} and t${(index % 9) + 1}`;
  const files = [
    ...times(closed, (index) => issue(index + 1, index % 10 === 9 ? 'state: not planned' : 'state: closed')),
    ...times(200, (index) => issue(closed + index + 1, 'state: open')),
    ...times(50, (index) => issue(closed + index + 201, 'labels: status:blocked', waitsFor(index))),
  ];
  const options = { cwd: createRepository().path };
  writeFiles(options.cwd, Object.fromEntries(files));
  // This scan reads the past once, to shelve it.
  await runCli(['unblock'], options);
  // Or the kernel would be writing those files out while the commands are timed.
  execFileSync('sync');

  await cli('local tracker: unblock, cold', ['unblock', '--rebuild'], options);
  await cli('local tracker: unblock, idle', ['unblock'], options);
  await cli('local tracker: issue close', ['issue', 'close', String(closed + 1)], options);
  await cli('local tracker: unblock, a release', ['unblock'], options);
  await cli('local tracker: attention', ['attention'], options);
  await cli('local tracker: issue list', ['issue', 'list'], options);
  await cli('local tracker: issue view, an old one', ['issue', 'view', '20'], options);
  await cli('local tracker: issue create', ['issue', 'create', 'One more'], options);
};

const commits: Scenario = async ({ github, cli }, scale) => {
  const tasks = { cart: [], prices: ['cart'], search: [] };
  const project = { tasks, implement: `${wasTold('# Plan a task graph')} && ${answer(graphOf({ tasks }))}` };
  const repo = createRepo(github, 'acme/app');
  commitProject(repo, project);
  seedCommits(repo, 50 * scale);
  // As GitHub keeps its repositories.
  serverGit(repo, 'repack', '-adb');
  const options = await inCloneOf(github, repo);

  await cli('commits: plan', ['plan', 'Open the shop', '--out', 'draft.json'], options);
  await cli('commits: deliver', ['deliver', '--hash', hashOf(project)], options);
  await cli('commits: status', ['status'], options);
  await cli('commits: attention', ['attention'], options);
  for (const pull of pullsOf(repo)) mergePull(pull);
  await cli('commits: reap', ['reap'], options);
};

export function run(): Promise<Row[]> {
  return compareSizes({ closedIssues, localIssues, commits }, 1000, LIMIT);
}
