import { randomUUID } from 'node:crypto';
import { rm, rmdir } from 'node:fs/promises';
import { SECOND } from '../core/clock';
import type { Cache } from './cache';
import { cacheFileName, folderCache } from './folder-cache';

/** The library hashes the path as written into the entry's version, so it must be the same on every runner. */
const STAGING = '.unsnag-cache';

/** The library's own ten minutes outlast a job. After a failed download its timer also keeps the process alive. */
const DOWNLOAD = { segmentTimeoutInMs: 30 * SECOND };

/** The library asks a silent service five times, and waits three minutes each time. */
const PATIENCE_MS = 45 * SECOND;

/** Entries cannot be changed, so each save has a new key and a restore takes the newest with the name's prefix. */
export function actionsCache(): Cache {
  const staging = folderCache(STAGING);
  let isSilent = false;

  async function staged<T>(
    name: string,
    fallback: T,
    use: (paths: string[], prefix: string) => Promise<T>,
  ): Promise<T> {
    if (isSilent) return fallback;
    const path = `${STAGING}/${cacheFileName(name)}`;
    const { promise: givingUp, resolve: giveUp } = Promise.withResolvers<T>();
    const timer = setTimeout(() => {
      isSilent = true;
      giveUp(fallback);
    }, PATIENCE_MS);
    try {
      // The colon keeps `run-1` from matching `run-12`: an encoded name holds none.
      return await Promise.race([use([path], `unsnag:${encodeURIComponent(name)}:`), givingUp]);
    } catch {
      return fallback;
    } finally {
      clearTimeout(timer);
      await rm(path, { force: true }).catch(() => {});
      await rmdir(STAGING).catch(() => {});
    }
  }

  return {
    restore: (name) =>
      staged(name, undefined, async (paths, prefix) => {
        const { restoreCache } = await import('@actions/cache');
        return (await restoreCache(paths, prefix, [prefix], DOWNLOAD)) ? staging.restore(name) : undefined;
      }),
    save: (name, value) =>
      staged(name, false, async (paths, prefix) => {
        const { saveCache } = await import('@actions/cache');
        return (await staging.save(name, value)) && (await saveCache(paths, prefix + randomUUID())) !== -1;
      }),
  };
}
