// Builds the bundle into `dist/`, or into the folder given as the argument. With `--check`, compares instead.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build, compiledOnce } from './build';

const MAX_BYTES = 8_000_000;

const { values, positionals } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
const root = resolve(import.meta.dirname, '..');
const output = resolve(positionals[0] ?? join(root, 'dist'));

const LAUNCHERS = {
  'action.js': "import { rootAction } from './index.js';\n\nawait rootAction();\n",
  'cli.js': "#!/usr/bin/env node\nimport { cli } from './index.js';\n\nawait cli(process.argv.slice(2));\n",
};

const files = await build(join(root, 'src/index.ts'), compiledOnce);
for (const [name, source] of Object.entries(LAUNCHERS)) files.set(name, Buffer.from(source));
const size = [...files.values()].reduce((sum, { length }) => sum + length, 0);
if (size > MAX_BYTES) throw new Error(`The bundle has ${size} bytes, and the limit is ${MAX_BYTES}.`);

if (values.check) {
  const isFresh = (name: string): boolean =>
    existsSync(join(output, name)) && files.get(name)?.equals(readFileSync(join(output, name))) === true;
  const stale = [...new Set([...files.keys(), ...readdirSync(output)])].filter((name) => !isFresh(name));
  if (stale.length > 0) {
    console.error(`dist/ is stale (${stale.join(', ')}). Run "npm run bundle".`);
    process.exitCode = 1;
  }
} else {
  rmSync(output, { recursive: true, force: true });
  for (const [name, content] of files) {
    mkdirSync(dirname(join(output, name)), { recursive: true });
    writeFileSync(join(output, name), content, { mode: name === 'cli.js' ? 0o755 : 0o644 });
  }
}
