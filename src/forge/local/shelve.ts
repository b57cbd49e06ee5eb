import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { taskIdOfTitle } from '../../core/references/reference';
import { plural } from '../../core/text';
import { openAndLastClosed } from '../listing';
import { hasIssue, loadIssue, openFolder, type StoredIssue } from './issue-folder';
import { CLOSED_FOLDER, ISSUES_FOLDER, isShelved, shelvedPathOf } from './issue-paths';
import { toIssue } from './issues';
import { exclusively } from './lock';
import { recordShelf } from './shelf-records';
import type { LocalStore, Scan } from './store';

/** So that a small tracker's files never move, and a large one's seldom do. */
const FEWEST_TO_SHELVE = 100;

interface Plan {
  toShelve: StoredIssue[];
  /** Shelved files that were read, and are of no more use. */
  toLeave: StoredIssue[];
  toBringBack: StoredIssue[];
}

function planOf(issues: readonly StoredIssue[], needed: ReadonlySet<number>): Plan {
  const open = new Set(issues.filter(({ closeReason }) => !closeReason).map(({ number }) => number));
  const matters = ({ number, parent = 0 }: StoredIssue): boolean =>
    open.has(number) || open.has(parent) || needed.has(number);
  const shelved = issues.filter(({ path }) => isShelved(path));
  const listed = issues.filter(({ path }) => !isShelved(path));
  const shown = new Set(openAndLastClosed(listed.map(toIssue)).map(({ number }) => number));
  // The highest stays, since whoever names a new file by hand goes by the numbers that they see.
  const old = listed.slice(0, -1).filter((issue) => !shown.has(issue.number) && !matters(issue));
  return {
    toShelve: old.length < FEWEST_TO_SHELVE ? [] : old,
    toLeave: shelved.filter((issue) => !matters(issue)),
    toBringBack: shelved.filter(matters),
  };
}

/** Leaves a link, a file that has changed since it was read, and one that would replace a different file. */
function move(root: string, { path, modifiedAt }: StoredIssue, target: string): boolean {
  const [from, to] = [join(root, path), join(root, target)];
  const stats = lstatSync(from, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.mtime.toISOString() !== modifiedAt) return false;
  // Undoing a move with git leaves the file in both places.
  if (existsSync(to) && !readFileSync(to).equals(readFileSync(from))) return false;
  mkdirSync(dirname(to), { recursive: true });
  renameSync(from, to);
  return true;
}

/** The needed issues that the scan did not list. */
async function unlisted(root: string, { issues }: Scan, needed: ReadonlySet<number>): Promise<StoredIssue[]> {
  const listed = new Set(issues.map(({ number }) => number));
  const numbers = [...needed].filter((number) => !listed.has(number));
  if (numbers.length === 0) return [];
  const folder = await openFolder(root);
  const found: StoredIssue[] = [];
  for (const number of numbers) if (await hasIssue(folder, number)) found.push(await loadIssue(folder, number));
  return found.filter(({ path }) => isShelved(path));
}

function noteOn(shelved: number, left: number, broughtBack: number): string | undefined {
  const sentences = [
    shelved > 0 && `Shelved ${plural(shelved, 'old issue')} in ${CLOSED_FOLDER}.`,
    broughtBack > 0 && `Brought ${plural(broughtBack, 'issue')} back from ${CLOSED_FOLDER}.`,
    shelved + broughtBack > 0 && `If you commit issues, run "git add ${ISSUES_FOLDER}".`,
    left > 0 &&
      `Could not shelve ${plural(left, 'issue')}: each is a link, or has another version in ${CLOSED_FOLDER}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** Moves old closed issues onto the shelves, and those that matter again off them. Each file moves in one step. */
export async function shelve(store: LocalStore, scan: Scan, needed: ReadonlySet<number>): Promise<string | undefined> {
  const { root } = store;
  const { toShelve, toLeave, toBringBack } = planOf(scan.issues, needed);
  if (toShelve.length + scan.shelves.length === 0) return undefined;

  return exclusively(store.gitDir, async () => {
    const records = new Map(scan.shelves.map((shelf) => [shelf, new Map<string, number>()]));
    const putAway = (issue: StoredIssue): boolean => {
      const target = shelvedPathOf(issue.path, taskIdOfTitle(issue.title));
      if (target !== issue.path && !move(root, issue, target)) return false;
      const record = records.get(dirname(target)) ?? new Map<string, number>();
      records.set(dirname(target), record.set(target, Date.parse(issue.modifiedAt)));
      return true;
    };
    const broughtBack = [...toBringBack, ...(await unlisted(root, scan, needed))].filter((issue) =>
      move(root, issue, `${ISSUES_FOLDER}/${basename(issue.path)}`),
    );
    const shelved = toShelve.filter(putAway);
    for (const issue of toLeave) putAway(issue);
    for (const [shelf, files] of records) await recordShelf(store, shelf, files);
    return noteOn(shelved.length, toShelve.length - shelved.length, broughtBack.length);
  });
}
