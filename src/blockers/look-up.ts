import type { Answer } from '../forge/answer';
import type { Statement, Tracker } from '../forge/tracker';
import { chunksOf } from './chunks';
import { taskKeyOf } from './entries';
import { bearersOf, targetsOf } from './graph';
import { idOf, repoOf } from './keys';
import { leadsOf } from './resolve';
import { record, recordAnswer, type Survey } from './survey';

const READS_AT_ONCE = 2000;

/** The issues whose title opens with a task id. A repository that cannot be searched has none. */
export async function searchTask(tracker: Tracker, task: string): Promise<Answer<Statement[]>> {
  const found = await tracker.searchTitles(repoOf(task), idOf(task));
  if (!found.ok) return found.reason === 'unavailable' ? found : { ok: true, value: [] };
  return { ok: true, value: found.value.filter((hit) => taskKeyOf(hit) === task) };
}

/** Reads each blocker that the graph names and does not know, then their successors. */
export async function lookUpUnknown(survey: Survey): Promise<void> {
  const { tracker, graph, budget } = survey;
  const { config, served } = await survey.rules;
  const asked = new Set<string>();

  async function search(task: string): Promise<void> {
    const found = await searchTask(tracker, task);
    if (!found.ok) return void survey.failures.add(found.message);
    for (const bearer of found.value) await record(survey, bearer);
    graph.searched.add(task);
  }

  function nextReads(): (() => Promise<void>)[] {
    const reads: (() => Promise<void>)[] = [];
    const want = (name: string, read: () => Promise<void>): void => {
      if (!asked.has(name)) reads.push(read);
      asked.add(name);
    };
    for (const [key, entry] of graph.entries) {
      for (const target of entry.state === 'open' ? targetsOf(graph, entry) : []) {
        const { state = 'open', kind, waits } = graph.entries.get(target) ?? {};
        if (state !== 'open' || kind === 'pull' || waits || !served.has(repoOf(target))) continue;
        want(`item ${target}`, async () => recordAnswer(survey, target, await tracker.item(target)));
      }
      if (!entry.waits) continue;
      const { targets, tasks } = leadsOf(graph, key);
      for (const target of targets.filter((candidate) => !graph.entries.has(candidate))) {
        want(target, async () => recordAnswer(survey, target, await tracker.standing(target)));
      }
      for (const task of tasks) {
        // One bearer may be listed while another is shelved.
        const mayLackBearers = tracker.shelves || bearersOf(graph, task).length === 0;
        if (!graph.searched.has(task) && mayLackBearers) want(task, () => search(task));
      }
    }
    return reads;
  }

  for (let reads = nextReads(); reads.length > 0; reads = nextReads()) {
    for (const chunk of chunksOf(reads, READS_AT_ONCE)) {
      if (budget.isOutOfTime('write', config)) return;
      await Promise.all(chunk.map((read) => read()));
    }
  }
}
