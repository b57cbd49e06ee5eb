import { messageOf } from '../core/errors';
import type { Graph } from './graph';
import { leadsOf } from './resolve';
import type { Survey } from './survey';

/** All that an open item waits for, and each issue whose "Blocks" would hold its target if that were reopened. */
function neededKeys(graph: Graph): Set<string> {
  const needed = new Set<string>();
  for (const [key, { state, blocks }] of graph.entries) {
    if (state !== 'done' && blocks) needed.add(key);
    if (state !== 'open') continue;
    const { targets, declarers } = leadsOf(graph, key);
    for (const lead of [...targets, ...declarers]) needed.add(lead);
  }
  return needed;
}

/** Lets a tracker that reads its whole past shelve what no longer matters. Gives a note on what happened. */
export async function shelveThePast({ tracker, graph, failures, deferred }: Survey): Promise<string | undefined> {
  // An issue that was not read may need any other.
  if (!tracker.shelve || failures.size > 0 || deferred.size > 0) return undefined;
  const needed = neededKeys(graph);
  // The cache would go on holding each unfinished bearer of a task id. A search finds it once it is needed.
  for (const [key, { state, task }] of graph.entries) {
    if (task && state !== 'open' && !needed.has(key)) graph.entries.delete(key);
  }
  // The scan's own work is done, and the next one tries this again.
  return tracker.shelve(needed).catch((error) => `Not all old issues could be shelved: ${messageOf(error)}`);
}
