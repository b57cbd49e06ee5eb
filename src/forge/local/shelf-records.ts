// People and git change shelved files too. So those that a scan found to be of no more use are recorded in the index of
// a private git folder, and listings read every other one. git compares files' times several times as fast as Node.
// A lost or damaged record costs only time.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rm, utimes } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { ifExists } from '../../core/files';
import { writeAtomically } from '../../core/write-files';
import { git } from '../../git/git';
import type { Checkout } from '../location';
import { CLOSED_FOLDER, isIssueName, isShelved, pathsIn, shelvesIn, taskIndexOf, timeOf } from './issue-paths';

/** An edit in place does not touch its shelf, so these many of the highest are looked at every time. */
const ALWAYS_CHECKED = 3;

/** Kept beside the index. */
interface Summary {
  /** Of the rules by which the files were judged. Empty when there is no record. */
  stamp: string;
  /** The `lineOf` each shelf, as it was when all of its files were in the index. */
  whole: Set<string>;
}

function recordsOf({ root, gitDir }: Checkout): string {
  // Linked work trees share the git folder.
  return join(gitDir, 'unsnag', 'shelves-v1', createHash('sha256').update(root).digest('hex').slice(0, 16));
}

/** Takes and gives paths from the top of the work tree. None of the user's git settings apply. */
async function inIndex(checkout: Checkout, args: string[], paths: readonly string[] = []): Promise<string[]> {
  const cwd = join(checkout.root, CLOSED_FOLDER);
  const unconfigured = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
  const env = { ...unconfigured, GIT_DIR: recordsOf(checkout), GIT_WORK_TREE: cwd };
  const input = paths.map((path) => `${path.slice(CLOSED_FOLDER.length + 1)}\0`).join('');
  const found = (await git(args, { cwd, env, input })).split('\0').map((path) => `${CLOSED_FOLDER}/${path}`);
  return found.filter(
    (path) => isShelved(path) && isIssueName(basename(path)) && existsSync(join(checkout.root, path)),
  );
}

function summaryOf(checkout: Checkout): Summary {
  const [index, summary] = [join(recordsOf(checkout), 'index'), join(recordsOf(checkout), 'summary')];
  const [stamp = '', ...lines] =
    existsSync(index) && existsSync(summary) ? readFileSync(summary, 'utf8').split('\n') : [];
  return { stamp, whole: new Set(lines) };
}

/** Changes when a file is added to the shelf, removed or replaced, which is how git changes one. */
function lineOf(root: string, shelf: string): string {
  return `${timeOf(root, shelf)} ${shelf}`;
}

async function filesOn(root: string, shelves: readonly string[]): Promise<string[]> {
  return (await Promise.all(shelves.map((shelf) => pathsIn(root, shelf)))).flat();
}

/** Without shelves, on all of them. */
function editedOn(checkout: Checkout, shelves: readonly string[] = []): Promise<string[]> {
  // git's many threads would crowd out our one, which has files to read meanwhile.
  const args = ['-c', 'core.preloadIndex=false', 'diff-files', '-z', '--name-only'];
  return inIndex(checkout, [...args, ...shelves.map((shelf) => basename(shelf))]);
}

async function addedTo(checkout: Checkout, shelves: readonly string[]): Promise<string[]> {
  if (shelves.length === 0) return [];
  return inIndex(checkout, ['ls-files', '-z', '--others', ...shelves.map((shelf) => basename(shelf))]);
}

/**
 * The files that a listing must read. It misses an edit in place on a low shelf, and with `skipEdits` on any shelf.
 * That is for a caller who has asked `editedAnywhere` too.
 */
export async function changedLately(
  checkout: Checkout,
  shelves: readonly string[],
  skipEdits: boolean,
): Promise<string[]> {
  const { root } = checkout;
  const { stamp, whole } = summaryOf(checkout);
  if (!stamp || shelves.length === 0) return filesOn(root, shelves);
  const touched = shelves.filter((shelf) => !whole.has(lineOf(root, shelf)));
  const checked = [...(skipEdits ? [] : shelves.slice(0, ALWAYS_CHECKED)), ...touched];
  if (checked.length === 0) return [];
  return Promise.all([editedOn(checkout, checked), addedTo(checkout, touched)])
    .then((lists) => lists.flat())
    .catch(() => filesOn(root, shelves));
}

/** The edits that `changedLately` would miss, and from now on does not. This compares the time of every shelved file. */
export async function editedAnywhere(checkout: Checkout): Promise<string[]> {
  const shelves = await shelvesIn(checkout.root);
  if (shelves.length === 0 || !summaryOf(checkout).stamp) return [];
  try {
    const [edited, now] = [await editedOn(checkout), new Date()];
    for (const shelf of new Set(edited.map(dirname))) await utimes(join(checkout.root, shelf), now, now);
    return edited;
  } catch {
    return filesOn(checkout.root, shelves);
  }
}

/** Every file, if they were judged by other rules than those of the stamp. */
export async function judgedOtherwise(checkout: Checkout, stamp: string): Promise<string[]> {
  return summaryOf(checkout).stamp === stamp ? [] : filesOn(checkout.root, await shelvesIn(checkout.root));
}

/** Ends the recorded task index, which holds while no shelf is touched. */
function sealOf(root: string, shelves: readonly string[]): Buffer {
  return Buffer.from(`\n${shelves.map((shelf) => lineOf(root, shelf)).join(' ')}\n`);
}

export async function shelvedTasks(checkout: Checkout): Promise<Buffer> {
  const shelves = await shelvesIn(checkout.root);
  const seal = sealOf(checkout.root, shelves);
  const recorded = await ifExists(readFile(join(recordsOf(checkout), 'tasks')));
  return recorded?.subarray(-seal.length).equals(seal) ? recorded : taskIndexOf(checkout.root, shelves);
}

/** Whether no shelf has been touched since all of its files were recorded. */
export function isRecorded(checkout: Checkout, shelves: readonly string[]): boolean {
  const { whole } = summaryOf(checkout);
  return shelves.every((shelf) => whole.has(lineOf(checkout.root, shelf)));
}

/** Call under the lock. `hasChanged` says whether a file differs from the one that was judged. */
export async function recordShelved<File extends { path: string }>(
  checkout: Checkout,
  stamp: string,
  files: readonly File[],
  hasChanged: (file: File) => boolean,
): Promise<void> {
  const [{ root }, records] = [checkout, recordsOf(checkout)];
  const shelves = await shelvesIn(root);
  const old = summaryOf(checkout);
  const paths = files.map(({ path }) => path);
  const isTouched = (shelf: string): boolean => !old.whole.has(lineOf(root, shelf));
  if (paths.length === 0 && !shelves.some(isTouched)) return;

  const update = (options: string[], which: readonly string[]): Promise<unknown> =>
    inIndex(checkout, ['update-index', ...options, '-z', '--stdin'], which);
  const add = (): Promise<unknown> => update(['--add', '--remove', '--info-only'], paths);
  async function startOver(): Promise<void> {
    old.whole.clear();
    await rm(records, { recursive: true, force: true });
    await mkdir(records, { recursive: true });
    await inIndex(checkout, ['init', '--quiet', '--template=']);
    await add();
  }
  await (old.stamp === stamp ? add().catch(startOver) : startOver());
  const changed = files.filter(hasChanged).map(({ path }) => path);
  if (changed.length > 0) await update(['--force-remove'], changed);

  const lines = new Map(shelves.map((shelf) => [shelf, lineOf(root, shelf)]));
  const touched = shelves.filter(isTouched);
  const unrecorded =
    touched.length > 0 ? [...(await editedOn(checkout, touched)), ...(await addedTo(checkout, touched))] : [];
  for (const path of [...changed, ...unrecorded]) lines.delete(dirname(path));
  const seal = sealOf(root, shelves);
  await writeAtomically(join(records, 'tasks'), Buffer.concat([await taskIndexOf(root, shelves), seal]));
  await writeAtomically(join(records, 'summary'), [stamp, ...lines.values()].join('\n'));
}
