import { type Change, isWorkForAnAgent } from '../../blockers/carry-out';
import { dispatcherFor } from '../../blockers/dispatcher';
import { repoOf } from '../../blockers/keys';
import { dependentsIn, nominate } from '../../blockers/nominate';
import { shelveThePast } from '../../blockers/shelve';
import { applyTransitions } from '../../blockers/transitions';
import { holdsAmong } from '../../core/holds';
import { splitKey } from '../../forge/key';
import type { Context, Result } from '../command';
import type { UnblockInputs } from './fields';
import { openPass, total } from './open-pass';
import type { Outcome } from './outcome';
import { outcomeSummary } from './outcome-summary';
import { outcomeText } from './outcome-text';

function resultOf(outcome: Outcome): Result {
  const { pass, changes, dryRun, remaining, holds, failures, notes } = outcome;
  const keysOf = (...kinds: Change['kind'][]): string[] =>
    changes.filter(({ kind }) => kinds.includes(kind)).map(({ key }) => key);
  const shared = {
    unblocked: keysOf('release'),
    blocked: keysOf('block', 'auto-block'),
    remaining,
    requests: total(pass.requests),
  };
  const legs = dryRun
    ? []
    : changes.filter(isWorkForAnAgent).map(({ key }) => ({ repo: repoOf(key), issue: splitKey(key).number }));
  const deferred = [...pass.survey.deferred.keys()];
  return {
    ok: failures.length === 0,
    data: { ...shared, dryRun, changes, holds, deferred, failures, notes, requestsByOperation: pass.requests },
    outputs: { ...shared, count: legs.length, matrix: { include: legs } },
    text: () => outcomeText(outcome),
    summary: () => outcomeSummary(outcome),
  };
}

/** Actions lets a relayed event write the cache. For an issue's or a pull request's, trying only gives a warning. */
function maySaveOnEvent({ host, env }: Context): boolean {
  return host === 'cli' || env.GITHUB_EVENT_NAME === 'repository_dispatch';
}

async function unblock(inputs: UnblockInputs, context: Context, eventFile: string | undefined): Promise<Result> {
  const pass = await openPass(inputs, context, { eventFile, rebuild: inputs.rebuild, mayChange: true });
  const { survey, rules, settings } = pass;
  const workflow = inputs.dispatchWorkflow;
  const dispatcher = workflow ? dispatcherFor(survey, workflow, context.clock) : undefined;
  const dryRun = inputs.dryRun || settings.doubt !== undefined;

  const nominees = nominate(survey.graph, rules, survey.now, pass.suspects);
  const { changes, remaining, refusals } = await applyTransitions(survey, nominees, { dryRun, dispatcher });
  const shelving = dryRun || pass.isForEvent ? undefined : await shelveThePast(survey);
  if (!dryRun && (!pass.isForEvent || maySaveOnEvent(context))) await pass.save();

  // A fork's or Dependabot's pull request has a read-only token. The next scan makes up for it.
  const notes = pass.isForEvent
    ? [...refusals.values()].map((refusal) => `${refusal} The next scan makes this change.`)
    : [];
  if (shelving) notes.push(shelving);
  for (const note of notes) context.log.notice(note);
  const failures = [...survey.failures, ...(pass.isForEvent ? [] : refusals.values())];
  if (settings.doubt && !inputs.dryRun && changes.length > 0) {
    failures.unshift(`Nothing was changed, because the settings are not known. ${settings.doubt}`);
  }
  const dependents = dependentsIn(survey.graph, rules);
  // After a dry run the graph still lacks the labels that auto_block would add.
  const labelled = new Set(changes.filter(({ kind }) => kind === 'auto-block').map(({ key }) => key));
  const holds = holdsAmong(dependents).filter(({ key, kind }) => kind !== 'unlabelled' || !labelled.has(key));
  const outcome = { pass, dryRun, changes, remaining, dependents, holds, failures, notes };
  return resultOf(settings.doubt && !inputs.dryRun ? { ...outcome, changes: [] } : outcome);
}

export function run(inputs: UnblockInputs, context: Context): Promise<Result> {
  return unblock(inputs, context, inputs.event);
}

/** An event with no issue or pull request gives a scan. */
export function runForEvent(inputs: UnblockInputs, context: Context): Promise<Result> {
  return unblock(inputs, context, context.env.GITHUB_EVENT_PATH);
}
