// Where issues' files are. Paths are from the top of the work tree:
//   .unsnag/issues/3900-add-export.md        read by every listing
//   .unsnag/issues/closed/3000/3012-old.md   read only when asked for, so that a long past costs nothing
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ifExists } from '../../core/files';

export const ISSUES_FOLDER = '.unsnag/issues';
export const CLOSED_FOLDER = `${ISSUES_FOLDER}/closed`;

const SHELF_SIZE = 1000;

/** The paths of issue files, by number. A file whose name gives no number is under 0. */
export type Paths = Map<number, string[]>;

async function namesIn(root: string, folder: string): Promise<string[]> {
  return (await ifExists(readdir(join(root, folder)))) ?? [];
}

function isIssueName(name: string): boolean {
  // Editors keep their backups and locks in hidden files.
  return /\.(md|markdown)$/i.test(name) && !/^(\.|readme\.)/i.test(name);
}

function numberOfName(name: string): number {
  return Number(name.match(/^\d{1,9}(?!\d)/)?.[0] ?? 0);
}

export async function pathsIn(root: string, ...folders: string[]): Promise<Paths> {
  const paths: Paths = new Map();
  for (const folder of folders) {
    for (const name of (await namesIn(root, folder)).filter(isIssueName).sort()) {
      const number = numberOfName(name);
      paths.set(number, [...(paths.get(number) ?? []), `${folder}/${name}`]);
    }
  }
  return paths;
}

/** The folder for a closed issue. There is one for each thousand numbers, so that a look-up lists few names. */
export function shelfOf(number: number): string {
  return `${CLOSED_FOLDER}/${number - (number % SHELF_SIZE)}`;
}

/** The highest first. */
async function shelves(root: string): Promise<string[]> {
  const names = (await namesIn(root, CLOSED_FOLDER)).filter((name) => /^\d+$/.test(name));
  return names.sort((a, b) => Number(b) - Number(a)).map((name) => `${CLOSED_FOLDER}/${name}`);
}

/** What is on a shelf, and what people have put straight into the closed folder. */
export function pathsOnShelf(root: string, shelf: string): Promise<Paths> {
  return pathsIn(root, CLOSED_FOLDER, shelf);
}

export async function shelvedPathsOf(root: string, number: number): Promise<string[]> {
  return (await pathsOnShelf(root, shelfOf(number))).get(number) ?? [];
}

/** Some of the closed folder's numbers, among them the highest. */
export async function lastShelvedNumbers(root: string): Promise<number[]> {
  const loose = [...(await pathsIn(root, CLOSED_FOLDER)).keys()];
  for (const shelf of await shelves(root)) {
    const paths = await pathsIn(root, shelf);
    if (paths.size > 0) return [...loose, ...paths.keys()];
  }
  return loose;
}

/** Every name in the closed folder, one to a line. No file is opened, and one text is far quicker to search. */
export async function shelvedNames(root: string): Promise<string> {
  const folders = [CLOSED_FOLDER, ...(await shelves(root))];
  const lists = await Promise.all(folders.map(async (folder) => (await namesIn(root, folder)).join('\n')));
  return lists.join('\n');
}

/** The numbers of those names, one to a line, that have a task id up to its first dot. */
export function numbersWithTask(names: string, taskId: string): number[] {
  const stem = taskId.match(/^t\d+/i)?.[0];
  const hits = stem ? [...names.matchAll(new RegExp(`(?<![a-z])${stem}(?!\\d).*`, 'gi'))] : [];
  return hits
    .map(({ 0: end, index }) => names.slice(names.lastIndexOf('\n', index) + 1, index) + end)
    .filter(isIssueName)
    .map(numberOfName);
}

/** Changes when a file enters or leaves the closed folder. */
export async function shelvesChangedAt(root: string): Promise<number> {
  const folders = [CLOSED_FOLDER, ...(await shelves(root))];
  const stats = await Promise.all(folders.map((folder) => ifExists(stat(join(root, folder)))));
  return Math.max(...stats.map((folder) => folder?.mtimeMs ?? 0));
}
