import { statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { ifExists, sourceAt } from '../../core/files';
import { taskIdOfTitle } from '../../core/references/reference';
import { writeAtomically } from '../../core/write-files';
import { ForgeError } from '../answer';
import { labelLine, unrecordedChanges } from './issue-activity';
import { type IssueFile, linesOf, parseIssueFile } from './issue-file';
import { byNumber, CLOSED_FOLDER, ISSUES_FOLDER, isShelved, pathsIn, shelfOf, shelvedPathOf } from './issue-paths';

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
  text: string;
  modifiedAt: string;
}

export async function openFolder(root: string): Promise<Folder> {
  const shelves = new Map<string, Promise<Map<number, string[]>>>();
  return {
    root,
    // People also put files straight into the closed folder.
    listed: byNumber([...(await pathsIn(root, ISSUES_FOLDER)), ...(await pathsIn(root, CLOSED_FOLDER))]),
    async shelved(number) {
      const shelf = shelfOf(number);
      const paths = shelves.get(shelf) ?? pathsIn(root, shelf).then(byNumber);
      shelves.set(shelf, paths);
      return (await paths).get(number) ?? [];
    },
  };
}

export async function hasIssue({ listed, shelved }: Folder, number: number): Promise<boolean> {
  return listed.has(number) || (await shelved(number)).length > 0;
}

function sharedNumber(paths: readonly string[], number: number): InputError {
  return new InputError(`${paths.join(' and ')} share the number ${number}. Rename one.`);
}

async function readIssue(root: string, number: number, paths: readonly string[]): Promise<StoredIssue> {
  const [path = ''] = paths;
  if (number === 0)
    throw new InputError(`${paths.join(', ')}: the name must open with the issue's number, as in 12-add-export.md.`);
  if (paths.length > 1) throw sharedNumber(paths, number);
  const stats = statSync(join(root, path));
  const source = sourceAt(join(root, path), path, stats);
  return { ...parseIssueFile(source), number, path, text: source.text, modifiedAt: stats.mtime.toISOString() };
}

/** A shelved file of the same name is the same issue. While an issue is open, a namesake can release nothing. */
async function refuseNamesake({ shelved }: Folder, { number, path, title, closeReason }: StoredIssue): Promise<void> {
  if (!closeReason || isShelved(path)) return;
  const own = shelvedPathOf(path, taskIdOfTitle(title));
  const others = (await shelved(number)).filter((other) => other !== own);
  if (others.length > 0) throw sharedNumber([path, ...others], number);
}

/** One shelf is far quicker to list again than a folder that is being emptied onto the shelves. */
async function refreshed(folder: Folder, number: number): Promise<Folder> {
  const listed = byNumber(await pathsIn(folder.root, shelfOf(number)));
  return listed.has(number) ? { ...folder, listed } : openFolder(folder.root);
}

/** Throws `InputError` for a file that cannot be understood. */
export async function loadIssue(folder: Folder, number: number, mayHaveMoved = true): Promise<StoredIssue> {
  const paths = folder.listed.get(number) ?? (await folder.shelved(number));
  if (paths.length === 0) throw new ForgeError('missing', `There is no issue #${number} in ${ISSUES_FOLDER}.`);
  const issue = await ifExists(readIssue(folder.root, number, paths));
  // Another process may have shelved the file, or brought it back, since the folder was listed.
  if (!issue && mayHaveMoved) return loadIssue(await refreshed(folder, number), number, false);
  if (!issue) throw new InputError(`${paths[0]} does not exist.`);
  await refuseNamesake(folder, issue);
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
  await writeAtomically(join(root, issue.path), lines.join(issue.text.includes('\r\n') ? '\r\n' : '\n'));
}
