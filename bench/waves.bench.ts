import { activeRun } from '../test/rig/delivery/effects';
import { seedCommits } from '../test/rig/delivery/history';
import { asProcess, commitProject, type Leg, type RunJob, workflowsOf } from '../test/rig/delivery/jobs';
import type { Project } from '../test/rig/delivery/project';
import { createRepo, type GitHub, serverGit, startGitHub } from '../test/rig/github';
import { median, type Row, ratio } from './measure';

const JOBS = ['plan', 'work', 'land'] as const;

interface Sample {
  job: (typeof JOBS)[number];
  milliseconds: number;
  gitBytes: number;
}

/** Chains of tasks, side by side. */
function chains(width: number, length: number): Project {
  const tasks = Array.from({ length: width * length }, (_, index) => [
    `task-${index}`,
    index < width ? [] : [`task-${index - width}`],
  ]);
  return { tasks: Object.fromEntries(tasks) };
}

function measuring(github: GitHub, samples: Sample[]): RunJob {
  return async (command, inputs, env) => {
    github.resetCounts();
    const startedAt = performance.now();
    const result = await asProcess(command, inputs, env);
    if (!result.ok) throw new Error(`A measured job failed:\n${result.text}`);
    const writer = inputs.operation === 'land' ? 'land' : 'plan';
    const job = command === 'dag-wave' ? writer : 'work';
    samples.push({ job, milliseconds: performance.now() - startedAt, gitBytes: github.counts().gitBytes });
    return result;
  };
}

/** Takes a delivery one leg further at each step. A dispatch is planned as soon as it is sent. */
async function* delivering(github: GitHub, project: Project, commits: number, samples: Sample[]): AsyncGenerator<void> {
  const repo = createRepo(github, `acme/app-${github.repos.size}`);
  commitProject(repo, project);
  seedCommits(repo, commits);
  // As GitHub keeps its repositories.
  serverGit(repo, 'repack', '-adb');
  const { start, plan, work, land, queued } = workflowsOf(repo, measuring(github, samples));
  const legs: Leg[] = (await start(project)).legs;
  for (const leg of legs) {
    await land(leg, (await work(leg)).outputs);
    for (const next of queued()) legs.push(...(await plan(next)).legs);
    yield;
  }
  if (!activeRun(repo).pull) throw new Error('A measured delivery opened no pull request.');
}

async function historyRows(github: GitHub): Promise<Row[]> {
  const [short, long]: [Sample[], Sample[]] = [[], []];
  const deliveries = [delivering(github, chains(1, 4), 50, short), delivering(github, chains(1, 4), 50_000, long)];
  // They take turns, so that a busy moment slows both alike.
  for (let isDone = false; !isDone;) {
    for (const delivery of deliveries) isDone = (await delivery.next()).done === true;
  }
  return JOBS.flatMap((job) => {
    const of = (samples: Sample[], figure: 'milliseconds' | 'gitBytes'): number[] =>
      samples.filter((sample) => sample.job === job).map((sample) => sample[figure]);
    const kilobytes = [short, long].map((samples) => `${Math.round(Math.max(...of(samples, 'gitBytes')) / 1000)} kB`);
    return [
      { name: `The ${job} job: most git traffic with 50 and 50,000 commits`, figure: kilobytes.join(' and ') },
      {
        name: `The ${job} job: time, 50,000 commits against 50`,
        figure: ratio(median(of(long, 'milliseconds')) / median(of(short, 'milliseconds'))),
      },
    ];
  });
}

async function billingRow(github: GitHub): Promise<Row> {
  const samples: Sample[] = [];
  for await (const _ of delivering(github, chains(5, 4), 50, samples));
  const counts = JOBS.map((job) => `${samples.filter((sample) => sample.job === job).length} ${job}`);
  return { name: 'Billed jobs for 20 tasks, five at a time', figure: `${samples.length} (${counts.join(', ')})` };
}

export async function run(): Promise<Row[]> {
  const github = await startGitHub();
  try {
    return [...(await historyRows(github)), await billingRow(github)];
  } finally {
    await github.close();
  }
}
