import type { Inputs, JobResult } from '../../test/rig/delivery/jobs';
import { cliEnvironment, createToken, type GitHub, gitUrl, type Repo } from '../../test/rig/github';
import type { Finished, ProcessOptions } from '../../test/rig/process';
import { runAction, runCli } from '../../test/rig/product';
import { cloneRepository } from '../../test/rig/repository';
import { measure, replay } from '../process';

export interface Sample {
  name: string;
  milliseconds: number;
  /** The floor's milliseconds, just afterwards. */
  floor: number;
  megabytes: number;
  requests: number;
}

/** Runs the product, and records each process under a name. A process that fails ends the benchmark. */
export interface Sampler {
  github: GitHub;
  cli(name: string, args: string[], options: ProcessOptions): Promise<Finished>;
  action(name: string, command: string, inputs: Inputs, env: Record<string, string>): Promise<JobResult>;
}

/** Makes inputs of `scale` times the usual size, and runs features on them. */
export type Scenario = (sampler: Sampler, scale: number) => Promise<void>;

export function sampler(github: GitHub, samples: Sample[], pass: () => Promise<void>): Sampler {
  async function sample<Result extends Finished>(
    name: string,
    start: (env: Record<string, string>) => Promise<Result>,
  ): Promise<Result> {
    await pass();
    let result!: Result;
    const run = await measure(github, async (env) => {
      result = await start(env);
      return result;
    });
    const floor = (await replay(github, run)).milliseconds;
    samples.push({
      name,
      floor,
      milliseconds: run.milliseconds,
      megabytes: run.megabytes,
      requests: run.counts.requests,
    });
    return result;
  }

  return {
    github,
    cli: (name, args, options) =>
      sample(`CLI: ${name}`, (env) => runCli(args, { ...options, env: { ...options.env, ...env } })),
    async action(name, command, inputs, variables) {
      const result = await sample(`action: ${name}`, (env) => runAction(command, inputs, { ...variables, ...env }));
      return { ...result, ok: true, text: result.stdout };
    },
  };
}

/** Where and how a maintainer runs the CLI. */
export async function inCloneOf(github: GitHub, repo: Repo): Promise<ProcessOptions> {
  const token = createToken(github, { limit: 1_000_000 });
  const clone = await cloneRepository(gitUrl(repo, token));
  clone.git('remote', 'set-url', 'origin', gitUrl(repo));
  return { cwd: clone.path, env: cliEnvironment(github, token) };
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The earlier items that the one at `index` waits for: a neighbour, and one far back. */
export function needsOf(index: number): number[] {
  return [...new Set([index - 3, Math.floor(index / 2) - 1])].filter((need) => need >= 0);
}
