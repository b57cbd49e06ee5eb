import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deliveryConfig } from '../../core/config/config';
import { explain, InputError, WorkError } from '../../core/errors';
import { blocks } from '../../core/markdown';
import { plural } from '../../core/text';
import { writeAtomically } from '../../core/write-files';
import type { Checkout } from '../../forge/location';
import { git, tryGit } from '../../git/git';
import { type Drafted, type Drafting, draftGraph } from '../../planning/drafting';
import { formatGraph } from '../../run/graph-file';
import { requirePosix } from '../../shell/command';
import { allowListed } from '../../shell/environment';
import { removeLocked } from '../../shell/locked-folders';
import { deliverySecrets, runRole } from '../../shell/role';
import type { Environment } from '../../shell/spawn';
import { findCheckout } from '../checkout';
import { loadCheckoutConfig } from '../checkout-config';
import type { Context, Result } from '../command';
import { type DraftFile, describeDraft, draftData, draftFile, refuseToReplace } from './draft-file';
import type { PlanInputs } from './fields';

/** It borrows the checkout's objects and has no remote, so neither an edit nor a push reaches the user's repository. */
async function inScratchClone<T>({ root }: Checkout, env: Environment, use: (cwd: string) => Promise<T>): Promise<T> {
  const cwd = await mkdtemp(join(tmpdir(), 'unsnag-plan-'));
  const options = { cwd, env: allowListed(env, []) };
  try {
    await git(['clone', '--quiet', '--shared', '--template=', '--origin=origin', '--', root, '.'], options);
    await git(['remote', 'remove', 'origin'], options);
    return await use(cwd);
  } finally {
    removeLocked(cwd);
  }
}

async function requireCommit(context: Context): Promise<Checkout> {
  const { cwd, log } = context;
  const checkout = await findCheckout(cwd);
  if (!checkout || (await tryGit(['rev-parse', '--verify', 'HEAD'], { cwd })).exitCode !== 0) {
    throw new InputError(`The planner reads a repository, and ${cwd} is not in one that has a commit.`);
  }
  if (await git(['--no-optional-locks', 'status', '--porcelain'], { cwd })) {
    log.notice('The planner sees your last commit, without your uncommitted changes.');
  }
  return checkout;
}

/** A draft has cost a model's time, so one that cannot be written is printed. */
async function keepDraft({ path }: DraftFile, text: string): Promise<void> {
  await writeAtomically(path, text).catch((error: unknown) => {
    throw new WorkError(blocks(explain(error), 'The draft, which no reviewer has seen:', text));
  });
}

function headline({ outcome, rounds }: Drafted): string {
  return {
    passed: `The reviewer passed the draft in round ${rounds}.`,
    blocked: 'The plan needs an answer from you. Add it to the goal and plan again.',
    failed: 'Planning stopped before a draft passed review.',
    'out-of-rounds': `No draft passed in ${plural(rounds, 'round')}.`,
  }[outcome];
}

export async function run(inputs: PlanInputs, context: Context): Promise<Result> {
  requirePosix();
  const { cwd, env, log } = context;
  const checkout = await requireCommit(context);
  const config = deliveryConfig(await loadCheckoutConfig(inputs.config, cwd, checkout.root));
  const planner = config.planner_role ?? config.implementation_roles.find((name) => config.roles[name]?.run);
  if (!planner || !config.roles[planner]?.run) {
    throw new InputError('Planning needs a role with a "run" command. Name one as planner_role in the config.');
  }
  const file = draftFile(inputs.out, cwd, checkout.root);
  if (!inputs.force) await refuseToReplace(file);

  const shell = { secrets: deliverySecrets(config, env), signal: context.catchStop(), log: () => {} };
  const call: Drafting['call'] = async (duty, prompt) => {
    const role = duty === 'planner' ? planner : config.reviewer_role;
    const roleCall = { config, role, prompt, env, variables: { UNSNAG_TASK_ID: 'plan' } };
    const { result, failure, output } = await inScratchClone(checkout, env, (clone) =>
      runRole({ ...shell, cwd: clone }, roleCall),
    );
    return { result, failure: failure && blocks(failure, output.trim()) };
  };
  const drafted = await draftGraph({
    goal: inputs.goal,
    testing: inputs.testing,
    profiles: config.implementation_roles,
    maxRounds: inputs.rounds ?? config.max_review_rounds,
    call,
    keep: (graph) => keepDraft(file, formatGraph(graph)),
    report: log.info,
  }).catch((error: unknown) => {
    throw shell.signal.aborted ? new WorkError(`Stopped. Any valid draft so far is in ${file.name}.`) : error;
  });

  const { graph, ...ending } = drafted;
  const verdict = [headline(drafted), ...drafted.findings].join('\n  - ');
  return {
    ok: drafted.outcome === 'passed',
    data: { ...ending, ...(graph && draftData(graph, file)) },
    text: () => blocks(verdict, graph && describeDraft(graph, file)),
  };
}
