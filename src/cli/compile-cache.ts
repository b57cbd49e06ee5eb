import { isAbsolute, join } from 'node:path';

/**
 * Lets Node keep the bundle's compiled code for the next start. Its default place is the shared temp folder, where
 * another user could plant code. Node goes on without a cache that it cannot write, or that is damaged.
 */
export function keepCompiledCode({ XDG_CACHE_HOME, HOME = '', LOCALAPPDATA }: NodeJS.ProcessEnv): void {
  const folder = XDG_CACHE_HOME || LOCALAPPDATA || join(HOME, '.cache');
  if (isAbsolute(folder)) process.getBuiltinModule('node:module').enableCompileCache(join(folder, 'unsnag'));
}
