import { readFileSync, type Stats, statSync } from 'node:fs';
import { decode, MAX_DOCUMENT_BYTES, type Source } from './document';
import { codeOf, InputError } from './errors';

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

export function readOptionalSource(path: string, name = path): Promise<Source | undefined> {
  const read = async (): Promise<Source> => sourceAt(path, name, statSync(path));
  return ifExists(read());
}

export async function readSource(path: string, name = path): Promise<Source> {
  const source = await readOptionalSource(path, name);
  if (!source) throw new InputError(`${name} does not exist.`);
  return source;
}
