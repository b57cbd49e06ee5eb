import type { Clock } from '../../core/clock';
import { InputError } from '../../core/errors';
import type { LocalLocation } from '../location';
import { withValues } from './issue-file';
import { type Folder, hasIssue, loadIssue, openFolder, rewriteIssue, type StoredIssue } from './issue-folder';
import { lastShelvedNumbers } from './issue-paths';
import { exclusively } from './lock';
import { type PullRecord, pullNumbers, saveRecord } from './pull-records';
import { unsettledMerges } from './pull-state';

export interface LocalStore {
  repo: string;
  root: string;
  gitDir: string;
  now(): string;
}

/** The issues at one moment. */
export interface IssueView {
  /** Without those in the closed folder. */
  numbers: number[];
  has(number: number): Promise<boolean>;
  load(number: number): Promise<StoredIssue>;
}

export function localStore({ repo, checkout }: LocalLocation, clock: Clock): LocalStore {
  return { repo, ...checkout, now: () => new Date(clock.now()).toISOString() };
}

/** A read changes no file, so it shows the issues of a branch that was merged with plain git as closed already. */
export async function viewIssues({ root, gitDir, now }: LocalStore): Promise<IssueView> {
  const merges = await unsettledMerges(gitDir, now());
  const folder = await openFolder(root);
  return {
    numbers: [...folder.listed.keys()].sort((a, b) => a - b),
    has: (number) => hasIssue(folder, number),
    async load(number) {
      const issue = await loadIssue(folder, number);
      const merge = merges.find(({ closes }) => closes.includes(number));
      return merge && !issue.closeReason ? { ...issue, closeReason: 'completed', closedAt: merge.closedAt } : issue;
    },
  };
}

/** Every listed issue that can be read, and an error for each that cannot. */
export async function scanIssues(
  view: Omit<IssueView, 'has'>,
): Promise<{ issues: StoredIssue[]; errors: InputError[] }> {
  const issues: StoredIssue[] = [];
  const errors: InputError[] = [];
  for (const number of view.numbers) {
    try {
      issues.push(await view.load(number));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error);
    }
  }
  return { issues, errors };
}

/** An issue whose file is broken, or absent from this branch, is closed by a later write. */
async function settle({ root, gitDir, now }: LocalStore, folder: Folder, merge: PullRecord): Promise<void> {
  const numbers: number[] = [];
  for (const number of merge.closes) if (await hasIssue(folder, number)) numbers.push(number);
  const { issues } = await scanIssues({ numbers, load: (number) => loadIssue(folder, number) });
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
