// Records live in the git folder, so a delivery never touches the work tree:
//   branches/<key>.json  every pull request of one head and base
//   numbers/<n>          the key of pull request n
//   unsettled/<key>      present while one of them is open, or has issues left to close
import { createHash } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { ifExists } from '../../core/files';
import { lazyObject, ONCE } from '../../core/problems';
import { writeAtomically } from '../../core/write-files';
import { ForgeError } from '../answer';

const PULLS_FORMAT = 1;
const NEWEST_LISTED = 100;

const recordSchema = lazyObject(() => ({
  number: z.int(),
  title: z.string(),
  body: z.string(),
  state: z.enum(['open', 'merged', 'closed']),
  head: z.string(),
  base: z.string(),
  headCommit: z.hex(),
  /** Where the base stood when the pull request was opened. */
  baseCommit: z.hex(),
  /** The issues that its merge has yet to close. */
  closes: z.array(z.int()),
  createdAt: z.string(),
  closedAt: z.string().optional(),
}));

const fileSchema = lazyObject(() => ({ format: z.literal(PULLS_FORMAT), pulls: z.array(recordSchema) }));

export type PullRecord = z.output<typeof recordSchema>;
type Branches = Pick<PullRecord, 'head' | 'base'>;

function pathOf(gitDir: string, ...parts: string[]): string {
  return join(gitDir, 'unsnag', 'pulls', ...parts);
}

function keyOf({ head, base }: Branches): string {
  return createHash('sha256').update(`${head}\n${base}`).digest('hex').slice(0, 32);
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function recordsAt(gitDir: string, key: string): Promise<PullRecord[]> {
  const path = pathOf(gitDir, 'branches', `${key}.json`);
  const text = await ifExists(readFile(path, 'utf8'));
  if (text === undefined) return [];
  const value = jsonOrNothing(text);
  const { data } = fileSchema.safeParse(value, ONCE);
  if (data) return data.pulls;
  const newer = z.object({ format: z.number().gt(PULLS_FORMAT) }).safeParse(value).data;
  const problem = newer
    ? `has format version ${newer.format}. Upgrade unsnag to read it`
    : 'is damaged. Restore or delete it';
  throw new ForgeError('unavailable', `${path} ${problem}.`);
}

async function namesIn(gitDir: string, folder: string): Promise<string[]> {
  const names = (await ifExists(readdir(pathOf(gitDir, folder)))) ?? [];
  return names.filter((name) => !name.endsWith('.tmp'));
}

function isUnsettled({ state, closes }: PullRecord): boolean {
  return state === 'open' || (state === 'merged' && closes.length > 0);
}

export function branchRecords(gitDir: string, branches: Branches): Promise<PullRecord[]> {
  return recordsAt(gitDir, keyOf(branches));
}

export async function unsettledRecords(gitDir: string): Promise<PullRecord[]> {
  const records: PullRecord[] = [];
  for (const key of await namesIn(gitDir, 'unsettled')) records.push(...(await recordsAt(gitDir, key)));
  return records.filter(isUnsettled);
}

export async function findRecord(gitDir: string, number: number): Promise<PullRecord | undefined> {
  const key = await ifExists(readFile(pathOf(gitDir, 'numbers', String(number)), 'utf8'));
  return key ? (await recordsAt(gitDir, key)).find((record) => record.number === number) : undefined;
}

export async function pullNumbers(gitDir: string): Promise<number[]> {
  return (await namesIn(gitDir, 'numbers')).map(Number).filter(Number.isInteger);
}

/** Every open one, and the newest of the rest, so that the cost does not follow the number of past deliveries. */
export async function recentRecords(gitDir: string): Promise<PullRecord[]> {
  const numbers = (await pullNumbers(gitDir)).sort((a, b) => b - a).slice(0, NEWEST_LISTED);
  const newest = await Promise.all(numbers.map((number) => findRecord(gitDir, number)));
  const older = (await unsettledRecords(gitDir)).filter(({ number }) => !numbers.includes(number));
  return [...newest.filter((record) => record !== undefined), ...older];
}

/** Call under the lock. The pointers are written first: one that leads nowhere is harmless. */
export async function saveRecord(gitDir: string, record: PullRecord): Promise<void> {
  const key = keyOf(record);
  const pulls = [...(await recordsAt(gitDir, key)).filter(({ number }) => number !== record.number), record];
  await writeAtomically(pathOf(gitDir, 'numbers', String(record.number)), key);
  await writeAtomically(pathOf(gitDir, 'unsettled', key), '');
  await writeAtomically(
    pathOf(gitDir, 'branches', `${key}.json`),
    `${JSON.stringify({ format: PULLS_FORMAT, pulls }, null, 2)}\n`,
  );
  if (!pulls.some(isUnsettled)) await rm(pathOf(gitDir, 'unsettled', key));
}
