import { createHash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ifExists } from '../core/files';
import { writeAtomically } from '../core/write-files';

/** A worker's outcome with the git bundle of its work. An unreadable outcome is `undefined`, for `land` to refuse. */
export interface StoredHandoff {
  outcome: unknown;
  bundle?: Uint8Array;
}

const OUTCOME_FILE = 'outcome.json';
const BUNDLE_FILE = 'work.bundle';
const MAX_FILE_BYTES = 128 * 1024 * 1024;

function parseOutcome(bytes: Uint8Array | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

export function handoffFiles({ outcome, bundle }: StoredHandoff): Record<string, string | Uint8Array> {
  return { [OUTCOME_FILE]: JSON.stringify(outcome), ...(bundle && { [BUNDLE_FILE]: bundle }) };
}

/** Reads an artifact's archive in memory, so that no name inside it ever becomes a path. */
export async function handoffFromArchive(archive: Uint8Array, digest: string | undefined): Promise<StoredHandoff> {
  const { unzipSync } = await import('fflate');
  const actual = createHash('sha256').update(archive).digest('hex');
  // An upload reports bare hex, and a listing puts the algorithm first.
  if (digest && digest.replace(/^sha256:/, '') !== actual) return { outcome: undefined };
  try {
    const files = unzipSync(archive, {
      filter: ({ name, originalSize }) => [OUTCOME_FILE, BUNDLE_FILE].includes(name) && originalSize <= MAX_FILE_BYTES,
    });
    return { outcome: parseOutcome(files[OUTCOME_FILE]), bundle: files[BUNDLE_FILE] };
  } catch {
    return { outcome: undefined };
  }
}

export interface HandoffFolder {
  put(name: string, handoff: StoredHandoff): Promise<void>;
  get(name: string): Promise<StoredHandoff | undefined>;
  remove(name: string): Promise<void>;
}

/** One file for each hand-off, so that it is replaced in one step: a line of JSON, then the bundle. */
export function handoffFolder(folder: string): HandoffFolder {
  return {
    put(name, { outcome, bundle = new Uint8Array() }) {
      return writeAtomically(join(folder, name), Buffer.concat([Buffer.from(`${JSON.stringify(outcome)}\n`), bundle]));
    },
    async get(name) {
      const bytes = await ifExists(readFile(join(folder, name)));
      const end = bytes?.indexOf('\n') ?? 0;
      return bytes && { outcome: parseOutcome(bytes.subarray(0, end)), bundle: bytes.subarray(end + 1) };
    },
    remove: (name) => rm(join(folder, name), { force: true }),
  };
}
