import { JOURNAL_VERSION } from '../../run/events';
import { closedBy } from '../../run/graph';
import type { RunState } from '../../run/state';
import { type Fact, nodeId, type Reading, type Role, type Run, type Stamp } from '../facts';
import type { Settings } from '../settings';
import { unstatedRole } from './authority';
import { type Delivery, isDeserted, stampOf } from './delivery';
import { deliveryDecisions } from './delivery-decisions';
import { pullFacts } from './delivery-pull';
import { dispatchFacts, taskFacts } from './delivery-tasks';
import { observeLive } from './observation';

export const DELIVERIES = { id: 'deliveries', kind: 'deliveries' } as const;

export interface Journals {
  /** The active and the recently ended runs. */
  runs: RunState[];
  unreadable: { message: string }[];
  /** By run, once it has passed its final check: where its branch is now. */
  tips: Record<string, string | undefined>;
}

function stateOf(state: RunState): Run['state'] {
  if (state.end) return state.end.ending === 'merged' ? 'completed' : 'aborted';
  const turn = state.events.findLast(({ type }) => type === 'died' || type === 'resumed' || type === 'claimed');
  return turn?.type === 'died' ? 'failed' : 'active';
}

function runFacts(delivery: Delivery): Fact[] {
  const { state, scope, owner, phase, repo } = delivery;
  const turn = phase === 'failed' ? state.death : state.end;
  const stamp = stampOf(delivery, turn ?? state.start);
  const remedy = state.end
    ? 'Start the graph again, or close the issues that its unfinished tasks were to close.'
    : 'Resume the run with "unsnag resume", or end it with "unsnag abort".';
  const issues = [...closedBy(state.start.graph.issues)];
  const facts: Fact[] = [
    {
      kind: 'run',
      id: nodeId('run', state.run),
      label: state.run,
      title: state.start.graph.goal,
      url: state.trackingIssue?.url,
      stamp: { ...stamp, note: phase === 'failed' ? state.death?.reason : undefined },
      state: phase,
      mayBeSettled: state.end && issues.some((issue) => delivery.isClosed(issue) === undefined),
      owner,
      scope: [scope],
      remedy,
    },
  ];
  // On Actions, a stalled run is not meant to stop: it only lacks its dispatch.
  if (state.pause && (state.pause.cause !== 'stalled' || isDeserted(state)) && phase === 'active') {
    const paused: Stamp = { ...stampOf(delivery, state.pause), note: state.pause.reason };
    facts.push({ kind: 'pause', scope, owner, lifted: false, stamp: paused });
  }
  for (const number of issues) {
    const claim = { holder: nodeId('run', state.run), scope: `${repo}#${number}`, mode: 'write' } as const;
    facts.push({ kind: 'claim', ...claim, stamp: stampOf(delivery, state.start) });
  }
  return facts;
}

/** The journal records who started a run, and that person answers for it. */
function starterOf(state: RunState, { authority }: Settings): string {
  const name = state.start.starter?.replace(/[^\p{L}\p{N}_.]+/gu, '-');
  return nodeId('role', name ? `@${name}` : authority.operator);
}

function starterRoles(deliveries: readonly Delivery[]): Role[] {
  return [...Map.groupBy(deliveries, ({ owner }) => owner)].map(([id, own]) => {
    const first = own[0] as Delivery;
    const stamp = stampOf(first, first.state.start);
    return { ...unstatedRole(id, stamp), person: true, scope: own.map(({ scope }) => scope) };
  });
}

export function readDeliveries(journals: Journals, isClosed: Delivery['isClosed'], settings: Settings): Reading {
  const { now } = settings;
  const repo = settings.repo.toLowerCase();
  const problems = journals.unreadable.map(({ message }) => message);
  const source = observeLive({ ...DELIVERIES, version: JOURNAL_VERSION }, now, {
    status: problems.length > 0 ? 'partial' : 'whole',
    read: journals.runs.length,
    leftOut: problems.length,
    problems,
  });
  const starts = Map.groupBy(journals.runs, ({ start }) => start.graph.id);
  const deliveries = journals.runs.map((state): Delivery => {
    const isRerun = (other: RunState): boolean => other.start.at > state.start.at;
    return {
      state,
      tip: journals.tips[state.run],
      source,
      repo,
      phase: stateOf(state),
      owner: starterOf(state, settings),
      scope: `${repo}/runs/${state.run}`,
      isSuperseded: starts.get(state.start.graph.id)?.some(isRerun) ?? false,
      isClosed,
    };
  });
  const facts = deliveries.flatMap((delivery) => [
    ...runFacts(delivery),
    ...dispatchFacts(delivery),
    ...taskFacts(delivery),
    ...pullFacts(delivery),
  ]);
  return {
    observation: source,
    facts: [...starterRoles(deliveries), ...facts],
    decisions: deliveries.flatMap(deliveryDecisions),
  };
}
