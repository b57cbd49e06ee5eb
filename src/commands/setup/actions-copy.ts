import { createHash } from 'node:crypto';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WorkError } from '../../core/errors';
import { ifExists } from '../../core/files';
import { VERSION } from '../../core/version.generated';
import type { FileChange } from '../../core/write-files';
import type { Change } from './change';
import { COPY_FOLDER } from './workflows/action-source';

type Files = Map<string, Buffer>;

const PUBLISHED = ['LICENSE', 'action.yml', 'actions', 'dist', 'schemas'];
const RECEIPT = 'COPIED';
const COMPANIONS = {
  '.gitignore': '# The actions need dist/, which many projects ignore.\n!*\n',
  '.gitattributes': '* -text -filter linguist-generated linguist-vendored\ndist/** -diff\n',
};

async function readFiles(folder: string, names: readonly string[]): Promise<Files> {
  const files: Files = new Map();
  const paths = [...names];
  for (const path of paths) {
    const stats = await ifExists(stat(join(folder, path)));
    if (stats?.isFile()) files.set(path, await readFile(join(folder, path)));
    if (!stats?.isDirectory()) continue;
    const children = (await readdir(join(folder, path))).filter((name) => !name.startsWith('.'));
    paths.push(...children.sort().map((name) => `${path}/${name}`));
  }
  return files;
}

function checksum(files: Files): string {
  const hash = createHash('sha256');
  for (const [path, content] of files) hash.update(`${path}\0`).update(content);
  return hash.digest('hex').slice(0, 12);
}

/** The program is `dist/cli.js` in its package, whatever link it was started through. */
async function installedFiles(): Promise<Files> {
  const folder = dirname(dirname(await realpath(process.argv[1] ?? '')));
  const files = await readFiles(folder, PUBLISHED);
  if (files.has('action.yml') && files.has('dist/index.js')) return files;
  throw new WorkError(`${folder} holds no action.yml and dist/ to copy. Install unsnag again, or pass --uses.`);
}

/** The copy of this package's actions in the repository. Other files in its folder are left alone. */
export async function actionsCopy(root: string): Promise<Change> {
  const folder = join(root, COPY_FOLDER);
  const wanted = await installedFiles();
  const present = await readFiles(folder, PUBLISHED);
  const receipt = await ifExists(readFile(join(folder, RECEIPT), 'utf8'));
  const [, version = '', copied] = receipt?.trim().split(' ') ?? [];

  const stateOf = (): Change['state'] => {
    if (present.size === 0) return 'missing';
    if (checksum(present) === checksum(wanted)) return 'current';
    const isNewer = version.localeCompare(VERSION, 'en', { numeric: true }) > 0;
    // A copy that was cut short, or that git did not carry whole, holds nobody's work.
    const isPartial = [...present].every(([path, content]) => wanted.get(path)?.equals(content));
    return !isNewer && (isPartial || copied === checksum(present)) ? 'outdated' : 'edited';
  };
  const files: FileChange[] = [
    ...[...present.keys()].filter((path) => !wanted.has(path)).map((path): FileChange => [path, null]),
    ...Object.entries(COMPANIONS),
    ...wanted,
    [RECEIPT, `unsnag ${VERSION} ${checksum(wanted)}\n`],
  ];
  return {
    path: `${COPY_FOLDER}/`,
    state: stateOf(),
    files: files.map(([path, content]) => [join(folder, path), content]),
  };
}
