import { lstatSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { taskIdOfTitle } from '../../core/references/reference';
import { plural } from '../../core/text';
import { openAndLastClosed } from '../listing';
import type { StoredIssue } from './issue-folder';
import { CLOSED_FOLDER, numbersWithTask, type Paths, pathsOnShelf, shelfOf } from './issue-paths';
import { toIssue } from './issues';
import { type LocalStore, writeIssues } from './store';

/** So that a small tracker's files never move, and a large one's seldom do. */
const FEWEST_TO_MOVE = 100;

function shelvable(issues: readonly StoredIssue[], isNeeded: (number: number) => boolean): StoredIssue[] {
  const shown = new Set(openAndLastClosed(issues.map(toIssue)).map(({ number }) => number));
  const open = new Set(issues.filter(({ closeReason }) => !closeReason).map(({ number }) => number));
  // Whoever names a new file by hand goes by the highest number that they see.
  const highest = issues.at(-1)?.number;
  return issues.filter(
    ({ number, parent = 0 }) => !shown.has(number) && number !== highest && !open.has(parent) && !isNeeded(number),
  );
}

/** A search of the closed folder reads only names, so the name must have the title's task id. */
function shelfPathOf({ number, title, path }: StoredIssue): string {
  const name = basename(path);
  const id = taskIdOfTitle(title);
  const isFindable = !id || numbersWithTask(name, id).length > 0;
  return `${shelfOf(number)}/${isFindable ? name : name.replace(/^\d+/, `$&-${id}`)}`;
}

/** Leaves a file that has changed since it was read, a link, and one whose number another file on the shelf has. */
function move(root: string, issue: StoredIssue, shelved: Paths): boolean {
  const [from, to] = [join(root, issue.path), shelfPathOf(issue)];
  const stats = lstatSync(from, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.mtime.toISOString() !== issue.modifiedAt) return false;
  // git brings a moved file back when the move is undone before it was committed.
  const isCopy = (path: string): boolean => path === to && readFileSync(join(root, path)).equals(readFileSync(from));
  if (shelved.get(issue.number)?.every(isCopy) === false) return false;
  mkdirSync(join(root, shelfOf(issue.number)), { recursive: true });
  renameSync(from, join(root, to));
  return true;
}

/** Moves old closed issues to the closed folder, each in one step. `issues` is all the listed ones, in order. */
export async function shelve(
  store: LocalStore,
  issues: readonly StoredIssue[],
  isNeeded: (number: number) => boolean,
): Promise<string | undefined> {
  const old = shelvable(issues, isNeeded);
  if (old.length < FEWEST_TO_MOVE) return undefined;
  const moved = await writeIssues(store, async ({ root }) => {
    const shelves = new Map<string, Paths>();
    let count = 0;
    for (const issue of old) {
      const shelf = shelfOf(issue.number);
      const shelved = shelves.get(shelf) ?? (await pathsOnShelf(root, shelf));
      shelves.set(shelf, shelved);
      if (move(root, issue, shelved)) count += 1;
    }
    return count;
  });
  if (moved === 0) return undefined;
  return `Moved ${plural(moved, 'old closed issue')} to ${CLOSED_FOLDER}. If you commit issues, add that folder too.`;
}
