import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors';
import { ifExists, sourceAt } from '../../core/files';
import { writeAtomically } from '../../core/write-files';
import { ForgeError } from '../answer';
import { labelLine, unrecordedChanges } from './issue-activity';
import { type IssueFile, linesOf, parseIssueFile } from './issue-file';

export const ISSUES_FOLDER = '.unsnag/issues';

/** The names of the issue files, by number. A file whose name gives no number is under 0. */
export type Folder = { root: string; names: Map<number, string[]> };

export interface StoredIssue extends IssueFile {
  number: number;
  /** From the top of the work tree. */
  path: string;
  text: string;
  modifiedAt: string;
}

export async function openFolder(root: string): Promise<Folder> {
  const names = new Map<number, string[]>();
  for (const name of ((await ifExists(readdir(join(root, ISSUES_FOLDER)))) ?? []).sort()) {
    // Editors keep their backups and locks in hidden files.
    if (!/\.(md|markdown)$/i.test(name) || /^(\.|readme\.)/i.test(name)) continue;
    const number = Number(name.match(/^\d{1,9}(?!\d)/)?.[0] ?? 0);
    names.set(number, [...(names.get(number) ?? []), name]);
  }
  return { root, names };
}

/** Throws `InputError` for a file that cannot be understood. */
export async function loadIssue({ root, names }: Folder, number: number): Promise<StoredIssue> {
  const paths = (names.get(number) ?? []).map((name) => `${ISSUES_FOLDER}/${name}`);
  const [path] = paths;
  if (!path) throw new ForgeError('missing', `There is no issue #${number} in ${ISSUES_FOLDER}.`);
  if (number === 0)
    throw new InputError(`${paths.join(', ')}: the name must open with the issue's number, as in 12-add-export.md.`);
  if (paths.length > 1) throw new InputError(`${paths.join(' and ')} share the number ${number}. Rename one.`);
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${path} does not exist.`);
  const source = sourceAt(join(root, path), path, stats);
  return { ...parseIssueFile(source), number, path, text: source.text, modifiedAt: stats.mtime.toISOString() };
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
