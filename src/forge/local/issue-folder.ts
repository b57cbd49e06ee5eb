import { statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { ifExists, sourceAt } from '../../core/files';
import { writeAtomically } from '../../core/write-files';
import { ForgeError } from '../answer';
import { labelLine, unrecordedChanges } from './issue-activity';
import { type IssueFile, linesOf, parseIssueFile } from './issue-file';
import { ISSUES_FOLDER, type Paths, pathsIn, shelvedPathsOf } from './issue-paths';

/** `listed` leaves out the closed folder. */
export type Folder = { root: string; listed: Paths };

export interface StoredIssue extends IssueFile {
  number: number;
  /** From the top of the work tree. */
  path: string;
  text: string;
  modifiedAt: string;
}

export async function openFolder(root: string): Promise<Folder> {
  return { root, listed: await pathsIn(root, ISSUES_FOLDER) };
}

export async function hasIssue({ root, listed }: Folder, number: number): Promise<boolean> {
  return listed.has(number) || (await shelvedPathsOf(root, number)).length > 0;
}

async function readIssue(root: string, number: number, paths: readonly string[]): Promise<StoredIssue | undefined> {
  const [path] = paths;
  if (!path) return undefined;
  if (number === 0)
    throw new InputError(`${paths.join(', ')}: the name must open with the issue's number, as in 12-add-export.md.`);
  if (paths.length > 1) throw new InputError(`${paths.join(' and ')} share the number ${number}. Rename one.`);
  const stats = statSync(join(root, path));
  const source = sourceAt(join(root, path), path, stats);
  return { ...parseIssueFile(source), number, path, text: source.text, modifiedAt: stats.mtime.toISOString() };
}

/** Throws `InputError` for a file that cannot be understood. */
export async function loadIssue({ root, listed }: Folder, number: number): Promise<StoredIssue> {
  const paths = listed.get(number) ?? [];
  // Another process may have shelved a file since it was listed.
  const issue = await ifExists(readIssue(root, number, paths));
  if (issue) return issue;
  const shelved = await ifExists(readIssue(root, number, await shelvedPathsOf(root, number)));
  if (shelved?.closeReason) return shelved;
  if (shelved) throw new InputError(`${shelved.path} says that it is open. To reopen it, move it to ${ISSUES_FOLDER}.`);
  if (paths.length > 0) throw new InputError(`${paths[0]} does not exist.`);
  throw new ForgeError('missing', `There is no issue #${number} in ${ISSUES_FOLDER}.`);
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
