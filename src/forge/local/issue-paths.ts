// Where issues' files are. Paths are from the top of the work tree:
//   .unsnag/issues/3900-add-export.md        read by every listing
//   .unsnag/issues/closed/3000/3012-old.md   shelved: read when asked for, or when it has changed
import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { ifExists } from '../../core/files';

export const ISSUES_FOLDER = '.unsnag/issues';
export const CLOSED_FOLDER = `${ISSUES_FOLDER}/closed`;

const SHELF_SIZE = 1000;
const SHELF_NAME = /^(0|[1-9]\d*000)$/;

async function namesIn(root: string, folder: string): Promise<string[]> {
  return (await ifExists(readdir(join(root, folder)))) ?? [];
}

/** When a file or folder was last written. 0 for one that is gone. */
export function timeOf(root: string, path: string): number {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function isIssueName(name: string): boolean {
  // Editors keep their backups and locks in hidden files.
  return /\.(md|markdown)$/i.test(name) && !/^(\.|readme\.)/i.test(name);
}

/** 0 for a file whose name gives no number. */
export function numberAt(path: string): number {
  return Number(path.match(/(?:^|\/)(\d{1,9})(?!\d)[^/]*$/)?.[1] ?? 0);
}

export async function pathsIn(root: string, folder: string): Promise<string[]> {
  return (await namesIn(root, folder)).filter(isIssueName).map((name) => `${folder}/${name}`);
}

export function byNumber(paths: readonly string[]): Map<number, string[]> {
  return Map.groupBy(paths.toSorted(), numberAt);
}

/** There is a shelf for each thousand numbers, so that a look-up lists few names. */
export function shelfOf(number: number): string {
  return `${CLOSED_FOLDER}/${number - (number % SHELF_SIZE)}`;
}

export function isShelved(path: string): boolean {
  return dirname(dirname(path)) === CLOSED_FOLDER;
}

/** The highest first. */
export async function shelvesIn(root: string): Promise<string[]> {
  const names = (await namesIn(root, CLOSED_FOLDER)).filter((name) => SHELF_NAME.test(name));
  return names.sort((a, b) => Number(b) - Number(a)).map((name) => `${CLOSED_FOLDER}/${name}`);
}

/** The numbers on the highest shelf that has any. */
export async function lastShelvedNumbers(root: string): Promise<number[]> {
  for (const shelf of await shelvesIn(root)) {
    const paths = await pathsIn(root, shelf);
    if (paths.length > 0) return paths.map(numberAt);
  }
  return [];
}

/** One to a line, since one text is far quicker to search than a list. */
export async function namesOn(root: string, shelves: readonly string[]): Promise<string> {
  return (await Promise.all(shelves.map(async (shelf) => (await namesIn(root, shelf)).join('\n')))).join('\n');
}

/** The numbers of those names, one to a line, that have a task id up to its first dot. */
export function numbersWithTask(names: string, taskId: string): number[] {
  const stem = taskId.match(/^t\d+/i)?.[0];
  const hits = stem ? [...names.matchAll(new RegExp(`(?<![a-z])${stem}(?!\\d).*`, 'gi'))] : [];
  return hits
    .map(({ 0: end, index }) => names.slice(names.lastIndexOf('\n', index) + 1, index) + end)
    .filter(isIssueName)
    .map(numberAt);
}

/** The shelves are searched by name alone, so a shelved file's name has its title's task id. */
export function shelvedPathOf(path: string, taskId: string | undefined): string {
  const name = basename(path);
  const isFindable = !taskId || numbersWithTask(name, taskId).length > 0;
  return `${shelfOf(numberAt(path))}/${isFindable ? name : name.replace(/^\d+/, `$&-${taskId}`)}`;
}
