import { existsSync, lstatSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { ifExists, sourceAt } from '../../core/files';
import { taskIdOfTitle } from '../../core/references/reference';
import { writeAtomically } from '../../core/write-files';
import { ForgeError } from '../answer';
import { labelLine, unrecordedChanges } from './issue-activity';
import { type IssueFile, linesOf, parseIssueFile } from './issue-file';
import { byNumber, CLOSED_FOLDER, finderIn, ISSUES_FOLDER, pathsIn, shelfOf, shelvedPathOf } from './issue-paths';

/** The paths of the issue files at one moment. */
export interface Folder {
  root: string;
  /** Those that a listing reads, by number. */
  listed: Map<number, string[]>;
  shelved(number: number): Promise<string[]>;
}

export interface StoredIssue extends IssueFile {
  number: number;
  /** From the top of the work tree. */
  path: string;
  /** Undoing a move with git leaves the same file where it was moved to as well. */
  copies: string[];
  text: string;
  modifiedAt: string;
}

function shelvesOf(root: string): Folder['shelved'] {
  const shelves = new Map<string, ReturnType<typeof finderIn>>();
  return async (number) => {
    const shelf = shelfOf(number);
    const find = shelves.get(shelf) ?? finderIn(root, shelf);
    shelves.set(shelf, find);
    return (await find)(number);
  };
}

export async function openFolder(root: string): Promise<Folder> {
  // People also put files straight into the closed folder.
  const paths = [...(await pathsIn(root, ISSUES_FOLDER)), ...(await pathsIn(root, CLOSED_FOLDER))];
  return { root, listed: byNumber(paths), shelved: shelvesOf(root) };
}

export async function hasIssue({ listed, shelved }: Folder, number: number): Promise<boolean> {
  return listed.has(number) || (await shelved(number)).length > 0;
}

function haveSameBytes(root: string, path: string, other: string): boolean {
  return readFileSync(join(root, path)).equals(readFileSync(join(root, other)));
}

/** Call under the lock. A link may lead to the very file that seems to be its copy. */
export function dropCopies(root: string, { path, copies }: StoredIssue): void {
  for (const copy of copies) {
    if (!existsSync(join(root, copy)) || !lstatSync(join(root, path)).isFile()) continue;
    if (haveSameBytes(root, path, copy)) rmSync(join(root, copy));
  }
}

async function readIssue(root: string, number: number, paths: readonly string[]): Promise<StoredIssue> {
  const [path = '', ...copies] = paths;
  if (number === 0)
    throw new InputError(`${paths.join(', ')}: the name must open with the issue's number, as in 12-add-export.md.`);
  const stats = statSync(join(root, path));
  const source = sourceAt(join(root, path), path, stats);
  const file = parseIssueFile(source);
  const homeOf = (other: string): string => shelvedPathOf(other, taskIdOfTitle(file.title));
  for (const copy of copies) {
    if (homeOf(copy) !== homeOf(path))
      throw new InputError(`${paths.join(' and ')} share the number ${number}. Rename one.`);
    if (!haveSameBytes(root, path, copy))
      throw new InputError(`${path} and ${copy} are two versions of #${number}. Delete the outdated one.`);
  }
  return { ...file, number, path, copies, text: source.text, modifiedAt: stats.mtime.toISOString() };
}

/** One shelf is far quicker to list again than a folder that is being emptied onto the shelves. */
async function refreshed(root: string, number: number): Promise<Folder> {
  const shelves = { root, listed: new Map(), shelved: shelvesOf(root) };
  return (await hasIssue(shelves, number)) ? shelves : openFolder(root);
}

/** Throws `InputError` for a file that cannot be understood. */
export async function loadIssue(folder: Folder, number: number, mayHaveMoved = true): Promise<StoredIssue> {
  const paths = [...new Set([...(folder.listed.get(number) ?? []), ...(await folder.shelved(number))])];
  if (paths.length === 0) throw new ForgeError('missing', `There is no issue #${number} in ${ISSUES_FOLDER}.`);
  const issue = await ifExists(readIssue(folder.root, number, paths));
  // Another process may have shelved the file, or brought it back, since the folder was listed.
  if (!issue && mayHaveMoved) return loadIssue(await refreshed(folder.root, number), number, false);
  if (!issue) throw new InputError(`${paths[0]} does not exist.`);
  return issue;
}

export function withActivity(lines: readonly string[], activity: readonly string[]): string[] {
  if (activity.length === 0) return [...lines];
  const text = lines.slice(0, lines.findLastIndex((line) => line.trim()) + 1);
  return [...text, ...(text.at(-1)?.endsWith('-->') ? [] : ['']), ...activity, ''];
}

/** Call under the lock. A person's label changes are recorded first, while the file's time still dates them. */
export async function rewriteIssue(
  root: string,
  issue: StoredIssue,
  edit: (lines: string[]) => string[],
): Promise<void> {
  const byHand = unrecordedChanges(issue.labels, issue.labelChanges, issue.modifiedAt);
  const lines = edit(withActivity(linesOf(issue.text), byHand.map(labelLine)));
  dropCopies(root, issue);
  await writeAtomically(join(root, issue.path), lines.join(issue.text.includes('\r\n') ? '\r\n' : '\n'));
}
