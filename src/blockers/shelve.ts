// What the graph has to do with a tracker that shelves its old closed issues.
import { messageOf } from '../core/errors';
import { VERSION } from '../core/version.generated';
import { bearersOf } from './graph';
import { isTaskKey, repoOf } from './keys';
import { lookUpUnknown, searchTask } from './look-up';
import { leadsOf } from './resolve';
import { record, type Survey } from './survey';

/** Other keywords, or another release, may find a "Blocks" where this one found none. */
function stampOf({ graph }: Survey): string {
  return `${VERSION} ${graph.stamp}`;
}

async function exists({ tracker, graph }: Survey, name: string): Promise<boolean> {
  if (!isTaskKey(name)) return !!graph.entries.get(name)?.kind || (await tracker.standing(name)).ok;
  if (bearersOf(graph, name).length > 0) return true;
  const found = await searchTask(tracker, name);
  return found.ok && found.value.length > 0;
}

/** All that an open item waits for, and each issue whose "Blocks" may yet count for a reopened or a new target. */
async function neededKeys(survey: Survey): Promise<Set<string>> {
  const { graph, rules } = survey;
  const { served } = await rules;
  const needed = new Set<string>();
  for (const [key, { state, blocks = [] }] of graph.entries) {
    for (const name of blocks) {
      if (state !== 'done' || (served.has(repoOf(name)) && !(await exists(survey, name)))) needed.add(key);
    }
    if (state !== 'open') continue;
    const { targets, declarers } = leadsOf(graph, key);
    for (const lead of [...targets, ...declarers]) needed.add(lead);
  }
  return needed;
}

/** Reads the shelved issues that may have come to matter. A change to any issue needs a thorough look first. */
export async function recallShelved(survey: Survey, isThorough: boolean): Promise<void> {
  const { items = [], problem } = (await survey.tracker.shelves?.recall(stampOf(survey), isThorough)) ?? {};
  if (problem) survey.failures.add(problem);
  for (const item of items) await record(survey, item);
  if (items.length > 0) await lookUpUnknown(survey);
}

/** Lets the tracker shelve what no longer matters. Gives a note on what happened. */
export async function shelveThePast(survey: Survey): Promise<string | undefined> {
  const { tracker, graph, failures, deferred } = survey;
  // An issue that was not read may need any other.
  if (!tracker.shelves || failures.size > 0 || deferred.size > 0) return undefined;
  const needed = await neededKeys(survey);
  // The cache would go on holding each unfinished bearer of a task id. A search finds it once it is needed.
  for (const [key, { state, task }] of graph.entries) {
    if (task && state !== 'open' && !needed.has(key)) graph.entries.delete(key);
  }
  // The scan's own work is done, and the next one tries this again.
  return tracker.shelves
    .put(needed, stampOf(survey))
    .catch((error) => `Not all old issues could be shelved: ${messageOf(error)}`);
}
