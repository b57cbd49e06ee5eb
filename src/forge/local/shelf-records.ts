// People and git change shelved files too. So each shelf has a record in the git folder, with a line for each file that
// a scan found to be of no more use, and listings read every other file. A lost or damaged record costs only time.
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { readFile, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { ifExists } from '../../core/files';
import { writeAtomically } from '../../core/write-files';
import type { Checkout } from '../location';
import { pathsIn, shelvesIn } from './issue-paths';

/** The shelves that a listing looked at, and the files on them that it must read. */
export interface ShelfCheck {
  shelves: string[];
  changed: string[];
}

function recordsOf({ root, gitDir }: Checkout): string {
  // Linked work trees share the git folder.
  return join(gitDir, 'unsnag', 'shelves-v1', createHash('sha256').update(root).digest('hex').slice(0, 16));
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtime.getTime() ?? 0;
}

async function readRecord(records: string, shelf: string): Promise<string> {
  return (await ifExists(readFile(join(records, basename(shelf)), 'utf8'))) ?? '';
}

function lineOf(path: string, time: number): string {
  return `${time} ${path}`;
}

async function changedOn(root: string, shelf: string, record: string): Promise<string[]> {
  const lines = new Set(record.split('\n'));
  return (await pathsIn(root, shelf)).filter((path) => !lines.has(lineOf(path, modifiedAt(`${root}/${path}`))));
}

/** `isTouched` says that a file was added to the shelf, removed or replaced since its record was written. */
function ageOf(root: string, records: string, shelf: string): { shelf: string; at: number; isTouched: boolean } {
  const at = modifiedAt(join(records, basename(shelf)));
  return { shelf, at, isTouched: modifiedAt(join(root, shelf)) >= at };
}

/**
 * git replaces a file that it changes, which touches the shelf. An editor that writes in place does not, so the shelf
 * that has waited longest is looked at too.
 */
export async function checkShelves(checkout: Checkout): Promise<ShelfCheck> {
  const [{ root }, records] = [checkout, recordsOf(checkout)];
  const ages = (await shelvesIn(root)).map((shelf) => ageOf(root, records, shelf)).sort((a, b) => a.at - b.at);
  const due = ages.find(({ isTouched }) => !isTouched);
  const shelves = ages.filter((age) => age.isTouched || age === due).map(({ shelf }) => shelf);
  const changed: string[] = [];
  for (const shelf of shelves) changed.push(...(await changedOn(root, shelf, await readRecord(records, shelf))));
  return { shelves, changed };
}

/** Adds files, each with its time when it was read, to a shelf's record. Call under the lock. */
export async function recordShelf(checkout: Checkout, shelf: string, files: Map<string, number>): Promise<void> {
  const [{ root }, records] = [checkout, recordsOf(checkout)];
  const { isTouched } = ageOf(root, records, shelf);
  const old = (await readRecord(records, shelf)).split('\n');
  const kept = old.filter((line) => line && !files.has(line.slice(line.indexOf(' ') + 1)));
  const record = [...kept, ...[...files].map(([path, time]) => lineOf(path, time))].join('\n');
  await writeAtomically(join(records, basename(shelf)), record);
  // What has changed since the scan must not seem older than the record.
  if (isTouched && (await changedOn(root, shelf, record)).length > 0)
    await utimes(join(records, basename(shelf)), 0, 0);
}
