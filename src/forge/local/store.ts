import type { Clock } from '../../core/clock';
import { InputError } from '../../core/errors';
import type { LocalLocation } from '../location';
import { withValues } from './issue-file';
import { type Folder, hasIssue, loadIssue, openFolder, rewriteIssue, type StoredIssue } from './issue-folder';
import { byNumber, lastShelvedNumbers, shelvesIn, timeOf } from './issue-paths';
import { exclusively } from './lock';
import { type PullRecord, pullNumbers, saveRecord } from './pull-records';
import { unsettledMerges } from './pull-state';
import { changedLately } from './shelf-records';

export interface LocalStore {
  repo: string;
  root: string;
  gitDir: string;
  now(): string;
}

/** Every listed issue that can be read, in order, and an error for each that cannot. */
export interface Scan {
  issues: StoredIssue[];
  errors: InputError[];
}

/** The issues at one moment. */
export interface IssueView {
  has(number: number): Promise<boolean>;
  load(number: number): Promise<StoredIssue>;
  /** Whether a file that listings read was written at or after that time. */
  hasChangedSince(time: number): boolean;
  scan(options?: { skipShelfEdits?: boolean }): Promise<Scan>;
  /** Only the issues that these shelved files belong to. */
  scanShelved(paths: readonly string[]): Promise<Scan>;
}

export function localStore({ repo, checkout }: LocalLocation, clock: Clock): LocalStore {
  return { repo, ...checkout, now: () => new Date(clock.now()).toISOString() };
}

export async function loadEach(numbers: readonly number[], load: IssueView['load']): Promise<Scan> {
  const issues: StoredIssue[] = [];
  const errors: InputError[] = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    try {
      issues.push(await load(number));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error);
    }
  }
  return { issues, errors };
}

export function merged(earlier: Scan, later: Scan): Scan {
  const issues = new Map([...earlier.issues, ...later.issues].map((issue) => [issue.number, issue]));
  const errors = new Map([...earlier.errors, ...later.errors].map((error) => [error.message, error]));
  return { issues: [...issues.values()].sort((a, b) => a.number - b.number), errors: [...errors.values()] };
}

/** A read changes no file, so it shows the issues of a branch that was merged with plain git as closed already. */
export async function viewIssues(store: LocalStore): Promise<IssueView> {
  const merges = await unsettledMerges(store.gitDir, store.now());
  const folder = await openFolder(store.root);
  async function load(from: Folder, number: number): Promise<StoredIssue> {
    const issue = await loadIssue(from, number);
    const merge = merges.find(({ closes }) => closes.includes(number));
    return merge && !issue.closeReason ? { ...issue, closeReason: 'completed', closedAt: merge.closedAt } : issue;
  }
  function scanShelved(paths: readonly string[]): Promise<Scan> {
    // A file may be on the wrong shelf, where its number would not find it.
    const shelved = byNumber(paths);
    const listed = new Map(
      [...shelved].map(([number, own]) => [number, [...(folder.listed.get(number) ?? []), ...own]]),
    );
    return loadEach([...listed.keys()], (number) => load({ ...folder, listed }, number));
  }
  async function scan({ skipShelfEdits = false } = {}): Promise<Scan> {
    // git looks at the shelves while the other files are read.
    const changing = changedLately(store, await shelvesIn(store.root), skipShelfEdits);
    const listing = loadEach([...folder.listed.keys()], (number) => load(folder, number));
    const [changed, listed] = await Promise.all([changing, listing]);
    return merged(listed, await scanShelved(changed));
  }
  return {
    has: (number) => hasIssue(folder, number),
    load: (number) => load(folder, number),
    hasChangedSince: (time) => [...folder.listed.values()].flat().some((path) => timeOf(store.root, path) >= time),
    scan,
    scanShelved,
  };
}

/** An issue whose file is broken, or absent from this branch, is closed by a later write. */
async function settle({ root, gitDir, now }: LocalStore, folder: Folder, merge: PullRecord): Promise<void> {
  const numbers: number[] = [];
  for (const number of merge.closes) if (await hasIssue(folder, number)) numbers.push(number);
  const { issues } = await loadEach(numbers, (number) => loadIssue(folder, number));
  for (const issue of issues.filter(({ closeReason }) => !closeReason)) {
    await rewriteIssue(root, issue, (lines) => withValues(lines, { state: 'closed', closed: merge.closedAt ?? now() }));
  }
  const closes = merge.closes.filter((number) => !issues.some((issue) => issue.number === number));
  await saveRecord(gitDir, { ...merge, closes });
}

/** Writes to issue files under the lock, once they say what `viewIssues` shows. */
export function writeIssues<T>(store: LocalStore, write: (folder: Folder) => Promise<T>): Promise<T> {
  return exclusively(store.gitDir, async () => {
    const folder = await openFolder(store.root);
    for (const merge of await unsettledMerges(store.gitDir, store.now())) await settle(store, folder, merge);
    return write(folder);
  });
}

/** Issues and pull requests share one series, as on a forge. Call under the lock. */
export async function nextNumber({ root, gitDir }: LocalStore, folder: Folder): Promise<number> {
  const taken = [...folder.listed.keys(), ...(await lastShelvedNumbers(root)), ...(await pullNumbers(gitDir))];
  return taken.reduce((highest, number) => Math.max(highest, number), 0) + 1;
}
