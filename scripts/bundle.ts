// Builds the bundle into `dist/`, or into the folder given as the argument. With `--check`, compares instead.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from './build';
import { stripTypes } from './strip-types';

const MAX_BYTES = 8_000_000;

const { values, positionals } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
const root = resolve(import.meta.dirname, '..');
const output = resolve(positionals[0] ?? join(root, 'dist'));

/** An older Node would fail midway, and obscurely. */
const launcher = (call: string): string => `if (Number.parseInt(process.versions.node) < 24) {
  console.error(\`unsnag needs Node 26, or 24 for its actions. This is Node \${process.versions.node}.\`);
  process.exit(2);
}
await (await import('./index.js')).${call};
`;

const LAUNCHERS = {
  'action.js': launcher('rootAction()'),
  'cli.js': `#!/usr/bin/env node\n${launcher('cli(process.argv.slice(2))')}`,
};

const files = await build(join(await stripTypes(root), 'index.js'));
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
