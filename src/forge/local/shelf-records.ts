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

function recordOf({ root, gitDir }: Checkout, shelf: string): string {
  // Linked work trees share the git folder.
  const workTree = createHash('sha256').update(root).digest('hex').slice(0, 16);
  return join(gitDir, 'unsnag', 'shelves-v1', workTree, basename(shelf));
}

function modifiedAt(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.mtime.getTime() ?? 0;
}

async function readRecord(checkout: Checkout, shelf: string): Promise<Map<string, number>> {
  const text = (await ifExists(readFile(recordOf(checkout, shelf), 'utf8'))) ?? '';
  return new Map([...text.matchAll(/^(\d+) (.+)/gm)].map(([, time, name]) => [`${shelf}/${name}`, Number(time)]));
}

async function changedOn({ root }: Checkout, shelf: string, record: Map<string, number>): Promise<string[]> {
  return (await pathsIn(root, shelf)).filter((path) => record.get(path) !== modifiedAt(`${root}/${path}`));
}

/**
 * git replaces a file that it changes, which changes the shelf's own time. An editor that writes in place does not, so
 * the shelf that has waited longest is looked at too.
 */
export async function checkShelves(checkout: Checkout): Promise<ShelfCheck> {
  const dated = (await shelvesIn(checkout.root))
    .map((shelf) => ({ shelf, recordedAt: modifiedAt(recordOf(checkout, shelf)) }))
    .sort((a, b) => a.recordedAt - b.recordedAt);
  const touched = dated.filter(({ shelf, recordedAt }) => modifiedAt(join(checkout.root, shelf)) >= recordedAt);
  const due = dated.filter((entry) => !touched.includes(entry)).slice(0, 1);
  const shelves = [...touched, ...due].map(({ shelf }) => shelf);
  const changed: string[] = [];
  for (const shelf of shelves) changed.push(...(await changedOn(checkout, shelf, await readRecord(checkout, shelf))));
  return { shelves, changed };
}

/** Adds files, each with its time when it was read, to a shelf's record. Call under the lock. */
export async function recordShelf(checkout: Checkout, shelf: string, files: Iterable<[string, number]>): Promise<void> {
  const record = new Map([...(await readRecord(checkout, shelf)), ...files]);
  const path = recordOf(checkout, shelf);
  await writeAtomically(path, [...record].map(([file, time]) => `${time} ${basename(file)}\n`).join(''));
  // What has changed since the scan must not seem older than the record.
  if ((await changedOn(checkout, shelf, record)).length > 0) await utimes(path, 0, 0);
}
