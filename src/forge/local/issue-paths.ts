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

/** Finds the paths of a number in a folder, and spends nothing on the names that nobody asks for. */
export async function finderIn(root: string, folder: string): Promise<(number: number) => string[]> {
  const names = await namesIn(root, folder);
  const numbers = Int32Array.from(names, (name) => Number.parseInt(name, 10));
  return (number) => {
    const found: string[] = [];
    for (let at = numbers.indexOf(number); at >= 0; at = numbers.indexOf(number, at + 1)) found.push(names[at] ?? '');
    return found
      .filter((name) => isIssueName(name) && numberAt(name) === number)
      .sort()
      .map((name) => `${folder}/${name}`);
  };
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

/** The task ids in a text, each up to its first dot and in lower case. */
function stemsIn(text: string): string[] {
  return text.toLowerCase().match(/(?<![a-z])t\d+/g) ?? [];
}

/** A line such as `t7 3012` for each task id in a shelved file's name. Bytes are far quicker to search than a list. */
export async function taskIndexOf(root: string, shelves: readonly string[]): Promise<Buffer> {
  const names = (await Promise.all(shelves.map((shelf) => namesIn(root, shelf)))).flat().filter(isIssueName);
  const lines = names.flatMap((name) => stemsIn(name).map((stem) => `${stem} ${numberAt(name)}\n`));
  return Buffer.from(`\n${lines.join('')}`);
}

export function numbersWithTask(index: Buffer, taskId: string): number[] {
  const opening = `\n${stemsIn(taskId)[0]} `;
  const numbers: number[] = [];
  for (let at = index.indexOf(opening); at >= 0; at = index.indexOf(opening, at + 1)) {
    numbers.push(Number(index.toString('utf8', at + opening.length, index.indexOf('\n', at + 1))));
  }
  return numbers.filter((number) => number > 0);
}

/** The shelves are searched by name alone, so a shelved file's name has its title's task id. */
export function shelvedPathOf(path: string, taskId: string | undefined): string {
  const name = basename(path);
  const isFindable = !taskId || stemsIn(name).includes(stemsIn(taskId)[0] ?? '');
  return `${shelfOf(numberAt(path))}/${isFindable ? name : name.replace(/^\d+/, `$&-${taskId}`)}`;
}
