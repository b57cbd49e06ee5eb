import { type Answer, ForgeError, required } from '../forge/answer';
import type { History, Item, Standing, Statement } from '../forge/tracker';
import { goneEntry } from './entries';
import { emptyGraph, type Graph, update } from './graph';
import { ownerOf, repoOf } from './keys';
import { readLateStatements } from './late-statements';
import { searchTask } from './look-up';
import { type Leads, leadsOf } from './resolve';
import { recallShelved } from './shelve';
import { record, recordAnswer, type Survey } from './survey';

/** Reads items and all that they wait for into a graph of its own, which holds nothing from the cache. */
export interface LiveReader {
  live: Graph;
  /** Gives nothing for an item that is gone. Throws when any of the reads fails. */
  read(key: string): Promise<{ item: Item; history: History } | undefined>;
  isMaintainer(statement: Statement): Promise<boolean>;
}

export function liveReader(survey: Survey): LiveReader {
  const { tracker, graph } = survey;
  const live = emptyGraph();
  const graphs = [live, graph];
  const statements = new Map<string, Statement>();
  const started = new Map<string, Promise<unknown>>();

  function once<T>(name: string, read: () => Promise<T>): Promise<T> {
    if (!started.has(name)) started.set(name, read());
    return started.get(name) as Promise<T>;
  }

  async function recordOrTrace(key: string, answer: Answer<Standing>): Promise<void> {
    if (!answer.ok && answer.reason === 'unavailable') throw new ForgeError(answer.reason, answer.message);
    const isMissing = !answer.ok && answer.reason === 'missing';
    const successor = isMissing && tracker.movedTo ? required(await tracker.movedTo(key)) : undefined;
    if (successor) for (const target of graphs) update(target, key, goneEntry('moved', successor));
    else await recordAnswer(survey, key, answer, graphs);
  }

  const readStanding = (key: string): Promise<void> =>
    once(`standing ${key}`, async () => recordOrTrace(key, await tracker.standing(key)));

  const readItem = (key: string): Promise<Item | undefined> =>
    once(`item ${key}`, async () => {
      const answer = await tracker.item(key);
      await recordOrTrace(key, answer);
      if (!answer.ok || answer.value.key !== key) return undefined;
      statements.set(key, answer.value);
      return answer.value;
    });

  /** A search lags, so it only says which issues to read. */
  const readTask = (task: string): Promise<void> =>
    once(`task ${task}`, async () => {
      await Promise.all(required(await searchTask(tracker, task)).map(({ key }) => readItem(key)));
      for (const target of graphs) target.searched.add(task);
    });

  function follow({ targets, tasks }: Leads): Promise<unknown> {
    return Promise.all([...targets.map(readStanding), ...tasks.map(readTask)]);
  }

  /** Reads what the cache expects. A mention comes without labels, so it cannot stand in for a "Blocks" that it lacks. */
  function followCache(key: string): Promise<unknown> {
    const leads = leadsOf(graph, key);
    const seen = leadsOf(live, key).declarers;
    return Promise.all([follow(leads), ...leads.declarers.filter((other) => !seen.includes(other)).map(readItem)]);
  }

  async function readHistory(key: string): Promise<Answer<History>> {
    const answer = await tracker.history(key);
    for (const mention of answer.ok ? answer.value.mentions : []) {
      statements.set(mention.key, mention);
      await record(survey, mention, graphs);
    }
    return answer;
  }

  async function hasRights(repo: string, login: string): Promise<boolean> {
    if (login === '') return false;
    return once(`rights ${repo} ${login}`, async () => required(await tracker.isMaintainer(repo, login)));
  }

  /** Anyone maintains a repository of their own. So in one that is not served, rights count where the issue points. */
  async function isMaintainer({ key, author, byMaintainer }: Statement): Promise<boolean> {
    const { served } = await survey.rules;
    if (served.has(repoOf(key))) return byMaintainer || hasRights(repoOf(key), author.login);
    const targets = live.entries.get(key)?.blocks ?? [];
    // An app has no role to look up, and its name may be some person's too.
    if (author.bot) return targets.some((target) => ownerOf(target) === ownerOf(key));
    return (await Promise.all(targets.map((target) => hasRights(repoOf(target), author.login)))).includes(true);
  }

  async function settleAuthor(key: string): Promise<void> {
    const statement = statements.get(key);
    const entry = live.entries.get(key);
    if (!statement || !entry) return;
    const author = (await isMaintainer(statement)) ? 'maintainer' : 'outsider';
    for (const target of graphs) update(target, key, { state: entry.state, author });
  }

  async function read(key: string): ReturnType<LiveReader['read']> {
    // The cache says which blockers to expect, so that they share the item's request.
    const late = once(`changes ${repoOf(key)}`, () => readLateStatements(survey, repoOf(key)));
    const recalled = once('shelves', () => recallShelved(survey, true));
    const [item, history] = await Promise.all([readItem(key), readHistory(key), followCache(key), late, recalled]);
    if (!item) return undefined;
    const checked = required(history);
    let leads = leadsOf(live, key);
    for (let before = ''; JSON.stringify(leads) !== before; leads = leadsOf(live, key)) {
      before = JSON.stringify(leads);
      // By now the cache may have more to go on, such as the bearers of a task id that the item has just gained.
      await Promise.all([follow(leads), followCache(key)]);
    }
    await Promise.all(leads.declarers.map(settleAuthor));
    return { item, history: checked };
  }

  return { live, read, isMaintainer };
}
