import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { writeAtomically } from '../src/core/write-files';
import { TARGET } from './build';

/**
 * ncc cannot drive TypeScript 7, so it is given the source as JavaScript, in the folder that this returns. That is always
 * the same one, since modules are numbered by their paths, and so several builds may be writing to it at once.
 */
export async function stripTypes(root: string): Promise<string> {
  const outdir = join(root, '.build');
  const entryPoints = ['src/**/*.ts'];
  const { outputFiles } = buildSync({ absWorkingDir: root, entryPoints, outdir, target: TARGET, write: false });
  for (const { path, text } of outputFiles) await writeAtomically(path, text);
  // Under "type": "module", webpack would want an extension in every import.
  await writeAtomically(join(outdir, 'package.json'), '{}');
  return outdir;
}
