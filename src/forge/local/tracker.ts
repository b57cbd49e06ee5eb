import { InputError } from '../../core/errors';
import { answering, ForgeError, required, unlessMissing } from '../answer';
import { splitKey } from '../key';
import { sameRepo } from '../remote';
import type { Actor, History, Item, Listing, Page, Tracker } from '../tracker';
import { PERSON, UNSNAG } from './issue-activity';
import type { StoredIssue } from './issue-folder';
import { numbersWithTask, shelvesIn } from './issue-paths';
import { localIssues, toHistory } from './issues';
import { localPulls } from './pulls';
import { localRepository } from './repository';
import { editedAnywhere, judgedOtherwise, shelvedTasks } from './shelf-records';
import { shelve } from './shelve';
import { type IssueView, type LocalStore, loadEach, merged, type Scan, viewIssues } from './store';

type Contents = Pick<Page, 'items' | 'problem'>;

const ISSUE_STATES = { completed: 'done', not_planned: 'abandoned', duplicate: 'duplicate' } as const;
const PULL_STATES = { open: 'open', merged: 'done', closed: 'abandoned' } as const;

function actorOf(login: string): Actor {
  return { login, bot: login === UNSNAG };
}

/** Calls that overlap share one result, so that hundreds of reads at once cost one look at the folder. */
function shared<T>(read: () => Promise<T>): () => Promise<T> {
  let pending: Promise<T> | undefined;
  return () => {
    pending ??= read().finally(() => {
      pending = undefined;
    });
    return pending;
  };
}

export function localTracker(store: LocalStore): Tracker {
  const keyOf = (number: number): string => `${store.repo.toLowerCase()}#${number}`;
  const view = shared(() => viewIssues(store));
  // One tracker serves one pass. The whole folder is read once, and an issue that matters is read again by itself.
  let scanned: Promise<Scan> | undefined;
  let edited: Promise<string[]> | undefined;
  const scan = (): Promise<Scan> => {
    scanned ??= view().then((issues) => issues.scan({ skipShelfEdits: !!edited }));
    return scanned;
  };
  let shelved: Promise<Buffer> | undefined;
  const common = { author: actorOf(PERSON), byMaintainer: true, private: false, hiddenBlockers: 0 };

  function requireOwn(repo: string): void {
    if (!sameRepo(repo, store.repo)) throw new ForgeError('missing', `The local tracker cannot read ${repo}.`);
  }

  function numberOf(key: string): number {
    const { repo, number } = splitKey(key);
    requireOwn(repo);
    return number;
  }

  /** One broken file holds its own dependents, and stops nothing else. */
  async function load(issues: IssueView, number: number): Promise<StoredIssue> {
    return issues.load(number).catch((error) => {
      throw error instanceof InputError ? new ForgeError('unavailable', error.message) : error;
    });
  }

  function itemOf(issue: StoredIssue): Item {
    const { number, title, body, labels, closeReason, createdAt, closedAt } = toHistory(issue);
    return {
      ...common,
      key: keyOf(number),
      kind: 'issue',
      title,
      body,
      labels,
      state: closeReason ? ISSUE_STATES[closeReason] : 'open',
      createdAt: Date.parse(createdAt),
      updatedAt: Date.parse(issue.modifiedAt),
      closedAt: closedAt ? Date.parse(closedAt) : undefined,
      blockedBy: issue.blockedBy.map((blocker) => ({ key: keyOf(blocker), private: false })),
    };
  }

  async function item(key: string): Promise<Item> {
    const number = numberOf(key);
    const issues = await view();
    const pull = (await issues.has(number)) ? undefined : await localPulls(store).read(number);
    if (!pull || (!pull.ok && pull.reason === 'missing')) return itemOf(await load(issues, number));
    const { title, body, state, createdAt, closedAt } = required(pull);
    const times = { createdAt: Date.parse(createdAt), updatedAt: Date.parse(closedAt ?? createdAt) };
    const ended = closedAt ? Date.parse(closedAt) : undefined;
    return {
      ...common,
      ...times,
      key,
      kind: 'pull',
      title,
      body,
      state: PULL_STATES[state],
      closedAt: ended,
      labels: [],
      blockedBy: [],
    };
  }

  function contentsOf({ issues, errors }: Scan): Contents {
    return { items: issues.map(itemOf), problem: errors.map(({ message }) => message).join('\n') || undefined };
  }

  /** git does this on another core, so it costs little when it is started before its answer is needed. */
  function lookForEdits(): void {
    edited ??= editedAnywhere(store);
    // Its failure is met where it is awaited.
    edited.catch(() => {});
  }

  /** A file's time does not tell when it was renamed or closed by a merge, so every issue counts as changed. */
  async function list({ repo, kind, since, closed = false }: Listing): Promise<Page> {
    requireOwn(repo);
    const readAt = Date.parse(store.now());
    if (kind === 'pull') return { items: [], readAt };
    // A build must miss no edit.
    if (since === undefined) lookForEdits();
    const { items, problem } = contentsOf(await scan());
    return {
      items: items.filter(({ state }) => since !== undefined || closed === (state !== 'open')),
      readAt,
      problem,
    };
  }

  async function recall(stamp: string, isThorough: boolean): Promise<Contents> {
    if (isThorough) lookForEdits();
    const [misjudged, edits = [], known] = await Promise.all([judgedOtherwise(store, stamp), edited, scan()]);
    const read = new Set(known.issues.map(({ path }) => path));
    const unread = [...new Set([...misjudged, ...edits])].filter((path) => !read.has(path));
    if (unread.length === 0) return { items: [] };
    const found = await (await view()).scanShelved(unread);
    scanned = Promise.resolve(merged(known, found));
    return contentsOf(found);
  }

  async function history(key: string): Promise<History> {
    const number = numberOf(key);
    const issues = await view();
    const { labelChanges, comments } = toHistory(await load(issues, number));
    const mention = new RegExp(`#${number}(?!\\d)`);
    const mentioning = (await scan()).issues.filter(({ body }) => mention.test(body));
    return {
      labelEvents: labelChanges.map(({ label, added, by, at }) => ({
        label,
        added,
        actor: actorOf(by),
        at: Date.parse(at),
        byViewer: by === UNSNAG,
      })),
      comments: comments.map(({ body, author }) => ({ body, author: actorOf(author) })),
      mentions: await Promise.all(mentioning.map(async (other) => itemOf(await load(issues, other.number)))),
      edits: [],
      links: [],
    };
  }

  async function searchTitles(repo: string, word: string): Promise<Item[]> {
    requireOwn(repo);
    const listed = (await scan()).issues.filter(({ title }) => title.toLowerCase().includes(word.toLowerCase()));
    shelved ??= shelvedTasks(store);
    const numbers = numbersWithTask(await shelved, word);
    // As with a listed file, one that cannot be read bears no task id.
    const { issues } = await loadEach(numbers, (await view()).load);
    return [...listed, ...issues].map(itemOf);
  }

  return {
    repository: (repo) =>
      answering(async () => {
        requireOwn(repo);
        return { id: store.root, private: false };
      }),
    repositoriesOf: async (owner) => ({ ok: true, value: store.repo.startsWith(`${owner}/`) ? [store.repo] : [] }),
    file: (_repo, path) =>
      answering(async () => {
        const bytes = await unlessMissing(localRepository(store).readFile(path).then(required));
        return bytes && new TextDecoder().decode(bytes);
      }),
    list: (listing) => answering(() => list(listing)),
    standing: (key) => answering(() => item(key)),
    item: (key) => answering(() => item(key)),
    history: (key) => answering(() => history(key)),
    searchTitles: (repo, word) => answering(() => searchTitles(repo, word)),
    isMaintainer: async () => ({ ok: true, value: true }),
    async apply(key, edit) {
      const issues = localIssues(store);
      if (edit.comment) await issues.comment(numberOf(key), edit.comment);
      await issues.swapLabels(numberOf(key), edit);
      return { isRepeat: false };
    },
    shelves: {
      async put(needed, stamp) {
        const own = [...needed].map(splitKey).filter(({ repo }) => sameRepo(repo, store.repo));
        return shelve(store, await scan(), new Set(own.map(({ number }) => number)), stamp);
      },
      recall,
      async foresee(since) {
        const hasShelves = (await shelvesIn(store.root)).length > 0;
        if (hasShelves && (await view()).hasChangedSince(since)) lookForEdits();
      },
    },
  };
}
