import { existsSync, lstatSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../../core/errors';
import { taskIdOfTitle } from '../../core/references/reference';
import { plural } from '../../core/text';
import { openAndLastClosed } from '../listing';
import { dropCopies, hasIssue, loadIssue, openFolder, type StoredIssue } from './issue-folder';
import { CLOSED_FOLDER, ISSUES_FOLDER, isShelved, shelvedPathOf, shelvesIn } from './issue-paths';
import { toIssue } from './issues';
import { exclusively } from './lock';
import { isRecorded, recordShelved } from './shelf-records';
import type { LocalStore, Scan } from './store';

/** So that a small tracker's files never move, and a large one's seldom do. */
const FEWEST_TO_SHELVE = 100;

interface Plan {
  /** With the shelved files that were read, and are of no more use. */
  toShelve: StoredIssue[];
  toBringBack: StoredIssue[];
}

function planOf(issues: readonly StoredIssue[], needed: ReadonlySet<number>): Plan {
  const open = new Set(issues.filter(({ closeReason }) => !closeReason).map(({ number }) => number));
  const shelved = issues.filter(({ path }) => isShelved(path));
  const listed = issues.filter(({ path }) => !isShelved(path));
  // A shelved file's own time may only be that of a clone.
  const dated = [...listed, ...shelved.filter(({ closedAt }) => closedAt)];
  const shown = new Set(openAndLastClosed(dated.map(toIssue)).map(({ number }) => number));
  const matters = ({ number, parent = 0 }: StoredIssue): boolean =>
    open.has(number) || open.has(parent) || needed.has(number) || shown.has(number);
  // The highest stays, since whoever names a new file by hand goes by the numbers that they see.
  const old = listed.slice(0, -1).filter((issue) => !matters(issue));
  return {
    toShelve: [...(old.length < FEWEST_TO_SHELVE ? [] : old), ...shelved.filter((issue) => !matters(issue))],
    toBringBack: shelved.filter(matters),
  };
}

/** False for a link, whose target may change unseen. */
function isAsRead(root: string, { path, modifiedAt }: StoredIssue): boolean {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  return !!stats?.isFile() && stats.mtime.toISOString() === modifiedAt;
}

/** Says whether the issue is at the target now. It replaces no file but its own copy. */
function move(root: string, issue: StoredIssue, target: string): boolean {
  if (!isAsRead(root, issue)) return false;
  dropCopies(root, issue);
  if (target === issue.path) return true;
  const to = join(root, target);
  if (existsSync(to)) return false;
  mkdirSync(dirname(to), { recursive: true });
  renameSync(join(root, issue.path), to);
  return true;
}

/** The needed issues that the scan did not list. */
async function unlisted(root: string, { issues }: Scan, needed: ReadonlySet<number>): Promise<StoredIssue[]> {
  const listed = new Set(issues.map(({ number }) => number));
  const numbers = needed.difference(listed);
  if (numbers.size === 0) return [];
  const folder = await openFolder(root);
  const found: StoredIssue[] = [];
  for (const number of numbers) if (await hasIssue(folder, number)) found.push(await loadIssue(folder, number));
  return found.filter(({ path }) => isShelved(path));
}

function noteOn(shelved: number, broughtBack: number, failure?: string): string | undefined {
  const sentences = [
    shelved > 0 && `Shelved ${plural(shelved, 'old issue')} in ${CLOSED_FOLDER}.`,
    broughtBack > 0 && `Brought ${plural(broughtBack, 'issue')} back from ${CLOSED_FOLDER}.`,
    shelved + broughtBack > 0 && `If you commit issues, run "git add ${ISSUES_FOLDER}".`,
    failure && `Not all issues could be moved: ${failure}`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** Moves old closed issues onto the shelves, and those that matter again off them. Each file moves in one step. */
export async function shelve(
  store: LocalStore,
  scan: Scan,
  needed: ReadonlySet<number>,
  stamp: string,
): Promise<string | undefined> {
  const { root } = store;
  const { toShelve, toBringBack } = planOf(scan.issues, needed);
  const shelves = await shelvesIn(root);
  if (shelves.length > 0) toBringBack.push(...(await unlisted(root, scan, needed)));
  if (toShelve.length + toBringBack.length === 0 && isRecorded(store, shelves)) return undefined;

  return exclusively(store.gitDir, async () => {
    let failure: string | undefined;
    function tryMove(issue: StoredIssue, target: string): boolean {
      try {
        return move(root, issue, target);
      } catch (error) {
        failure ??= messageOf(error);
        return false;
      }
    }
    const broughtBack = toBringBack.filter((issue) => tryMove(issue, `${ISSUES_FOLDER}/${basename(issue.path)}`));
    const shelved: StoredIssue[] = [];
    let moves = 0;
    for (const issue of toShelve) {
      const path = shelvedPathOf(issue.path, taskIdOfTitle(issue.title));
      if (!tryMove(issue, path)) continue;
      shelved.push({ ...issue, path });
      if (path !== issue.path) moves++;
    }
    await recordShelved(store, stamp, shelved, (issue) => !isAsRead(root, issue));
    return noteOn(moves, broughtBack.length, failure);
  });
}
