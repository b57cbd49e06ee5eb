import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../core/write-files';
import type { Cache } from './cache';

export function cacheFileName(name: string): string {
  return `${encodeURIComponent(name)}.json`;
}

/** One JSON file for each name. */
export function folderCache(folder: string): Cache {
  return {
    async restore(name) {
      try {
        return JSON.parse(await readFile(join(folder, cacheFileName(name)), 'utf8'));
      } catch {
        return undefined;
      }
    },
    async save(name, value) {
      try {
        await writeAtomically(join(folder, cacheFileName(name)), JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}
