import type { Clock } from '../core/clock';
import type { UnblockingConfig } from '../core/config/unblocking';
import type { Tracker } from '../forge/tracker';
import { startBudget } from './budget';
import { emptyGraph, type Graph, isBuilt } from './graph';
import { repoOf } from './keys';
import { lookUpUnknown } from './look-up';
import { type Rules, stampOf } from './rules';
import { recallShelved } from './shelve';
import { differs, type GraphSlot, isNewerGraph, restoreGraph, storeGraph } from './stored-graph';
import { readSubject } from './subjects';
import type { Survey } from './survey';
import { REPOS_IN_GROUP, sync } from './sync';
import type { RepoPlan } from './sync-repo';

export interface PassOptions {
  tracker: Tracker;
  slot: GraphSlot;
  clock: Clock;
  serverUrl: string;
  /** `owner/name` or `owner/*`, in lower case. */
  repos: readonly string[];
  /** Called along with the first reads, so that what it asks the tracker shares the first request. */
  readSettings(): Promise<{ config: UnblockingConfig; isPublic: boolean }>;
  vetoOn: Survey['vetoOn'];
  countRequests(): number;
  /** The key of an event's issue or pull request. An event's pass builds, and saves, only a graph that is missing. */
  subject?: string;
  rebuild?: boolean;
  /** Whether the caller goes on to change issues. */
  mayChange?: boolean;
}

/** The graph as the forge has it now. */
export interface Pass {
  survey: Survey;
  rules: Rules;
  /** The items that the event may have affected. */
  suspects: ReadonlySet<string>;
  isForEvent: boolean;
  cache: 'restored' | 'none' | 'newer';
  /** Saves the graph if it has changed, and says whether it did. */
  save(): Promise<boolean>;
}

async function expand(tracker: Tracker, patterns: readonly string[], failures: Set<string>): Promise<string[]> {
  const lists = patterns.map(async (pattern) => {
    if (!pattern.endsWith('/*')) return [pattern];
    const answer = await tracker.repositoriesOf(pattern.slice(0, -2));
    if (!answer.ok) failures.add(answer.message);
    return answer.ok ? answer.value.map((repo) => repo.toLowerCase()) : [];
  });
  return [...new Set((await Promise.all(lists)).flat())];
}

/** A graph that was built under other settings is emptied. */
function adopt(graph: Graph, rules: Rules): Rules {
  const stamp = stampOf(rules);
  if (graph.stamp !== stamp) Object.assign(graph, emptyGraph(), { stamp, pulls: rules.config.pull_requests });
  return rules;
}

/** No sync would show a change to these. A "Blocks" from elsewhere is found again on its target's timeline. */
function dropUnserved(graph: Graph, served: ReadonlySet<string>): void {
  for (const repo of graph.repos.keys()) if (!served.has(repo)) graph.repos.delete(repo);
  for (const [key, { waits, blocks }] of graph.entries) {
    if ((waits || blocks) && !served.has(repoOf(key))) graph.entries.delete(key);
  }
}

/** Once a scan has had to leave a build unfinished, events keep the quota for the scans that go on with it. */
function buildingFor({ subject, rebuild }: PassOptions, graph: Graph): RepoPlan['build'] {
  if (subject) return graph.partial ? 'never' : 'when-missing';
  return rebuild ? 'now' : 'when-due';
}

/** Brings the stored graph up to date. It writes nothing. */
export async function readPass(options: PassOptions): Promise<Pass> {
  const { tracker, slot, clock, serverUrl, subject, repos: patterns } = options;
  const { stored } = slot;
  const graph = restoreGraph(stored);
  const isNewer = isNewerGraph(stored);
  const failures = new Set<string>();

  // An event in a hub need not list the fleet, unless it comes from a repository that is new.
  const isKnown = subject !== undefined && graph.repos.has(repoOf(subject));
  const listing = isKnown
    ? Promise.resolve([...new Set([...graph.repos.keys(), ...patterns.filter((pattern) => !pattern.endsWith('/*'))])])
    : expand(tracker, patterns, failures);
  const rulesOnTheWay = Promise.all([options.readSettings(), listing]).then(([settings, repos]) =>
    adopt(graph, { ...settings, serverUrl, served: new Set(repos) }),
  );
  // Its failure is met where it is awaited, which may be after another request.
  rulesOnTheWay.catch(() => {});
  const survey: Survey = {
    tracker,
    graph,
    budget: startBudget(clock, tracker, graph, options.countRequests),
    rules: rulesOnTheWay,
    vetoOn: options.vetoOn,
    now: clock.now(),
    readTo: new Map(),
    titles: new Map(),
    failures,
    deferred: new Map(),
    isWorthSaving: false,
  };

  const repos = await listing;
  const isFleetKnown = failures.size === 0;
  const recordSubject = subject ? readSubject(survey, subject) : undefined;
  const unbuilt = repos.filter((repo) => !isBuilt(graph, repo));
  // An event reads the changes of every repository only while they fit in one request.
  const isNarrow = isKnown && repos.length > REPOS_IN_GROUP;
  const toSync = isNarrow ? repos.filter((repo) => repo === repoOf(subject) || unbuilt.includes(repo)) : repos;
  const build = buildingFor(options, graph);
  const syncedAt = options.rebuild ? undefined : graph.repos.get(repos[0] ?? '')?.syncedAt;
  if (tracker.shelves && options.mayChange) await tracker.shelves.foresee(syncedAt ?? 0);
  const unserved = await sync(survey, {
    repos: toSync,
    build,
    watch: toSync.length === repos.length,
    sliceAt: subject ? undefined : clock.now(),
  });
  await recallShelved(survey, false);
  const rules = { ...(await rulesOnTheWay), served: new Set(repos.filter((repo) => !unserved.has(repo))) };
  const suspects = (await recordSubject?.()) ?? new Set();
  survey.budget.settle();
  const isLeftOut = (repo: string): boolean => survey.deferred.has(repo) || (isNarrow && !toSync.includes(repo));
  graph.partial = build === 'never' || repos.some((repo) => !isBuilt(graph, repo) && isLeftOut(repo));
  if (isFleetKnown) dropUnserved(graph, new Set(repos));
  await lookUpUnknown(survey);

  async function save(): Promise<boolean> {
    const hasBuilt = unbuilt.some((repo) => isBuilt(graph, repo));
    if (isNewer || (subject && !hasBuilt)) return false;
    const updated = storeGraph(graph);
    const isWorthIt = survey.isWorthSaving || survey.deferred.size > 0 || differs(stored, updated);
    return isWorthIt && slot.save(updated);
  }
  const wasRestored = (stored as { stamp?: unknown } | undefined)?.stamp === graph.stamp;
  return {
    survey,
    rules,
    suspects,
    isForEvent: subject !== undefined,
    cache: isNewer ? 'newer' : wasRestored ? 'restored' : 'none',
    save,
  };
}
