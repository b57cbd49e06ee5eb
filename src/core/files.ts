import { readFileSync, type Stats } from 'node:fs';
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { decode, MAX_DOCUMENT_BYTES, type Source } from './document';
import { codeOf, InputError } from './errors';

export type FileChange = readonly [path: string, content: string | Uint8Array | null];

/** Gives `undefined` where the file or folder does not exist. */
export async function ifExists<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** It blocks, which for thousands of small files is several times faster. */
export function sourceAt(path: string, name: string, stats: Stats): Source {
  if (stats.isDirectory()) throw new InputError(`${name} is a folder, not a file.`);
  if (stats.size > MAX_DOCUMENT_BYTES) {
    throw new InputError(`${name} is larger than the limit of ${MAX_DOCUMENT_BYTES / 2 ** 20} MiB.`);
  }
  return decode(name, readFileSync(path));
}

export async function readOptionalSource(path: string, name = path): Promise<Source | undefined> {
  const stats = await ifExists(stat(path));
  return stats && sourceAt(path, name, stats);
}

export async function readSource(path: string, name = path): Promise<Source> {
  const source = await readOptionalSource(path, name);
  if (!source) throw new InputError(`${name} does not exist.`);
  return source;
}

/**
 * Replaces each file in one step, keeping its mode and any link to it. `null` deletes one. All are written aside first,
 * so a full disk leaves every one of them as it was.
 */
export async function writeTogether(files: Iterable<FileChange>): Promise<void> {
  const steps: (() => Promise<void>)[] = [];
  const temporaries: string[] = [];
  try {
    for (const [path, content] of files) {
      if (content === null) {
        steps.push(() => rm(path));
        continue;
      }
      const target = (await ifExists(realpath(path))) ?? path;
      // The global loads on first use, where an import would slow the start of every command.
      const temporary = `${target}.${crypto.randomUUID()}.tmp`;
      await mkdir(dirname(target), { recursive: true });
      temporaries.push(temporary);
      await writeFile(temporary, content, { mode: (await ifExists(stat(target)))?.mode }).catch((error: Error) => {
        throw Object.assign(error, { message: `Could not write ${path}: ${error.message}` });
      });
      steps.push(() => rename(temporary, target));
    }
    for (const step of steps) await step();
  } catch (error) {
    for (const temporary of temporaries) await rm(temporary, { force: true });
    throw error;
  }
}

export function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  return writeTogether([[path, content]]);
}
