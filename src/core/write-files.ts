import { randomUUID } from 'node:crypto';
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { ifExists } from './files';

export type FileChange = readonly [path: string, content: string | Uint8Array | null];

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
      const temporary = `${target}.${randomUUID()}.tmp`;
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
