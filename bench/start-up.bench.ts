// How long each command takes to get going, beside a bundle that only imports the libraries that it needs by then.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../scripts/build';
import { PROJECT } from '../src/commands/demo/project.generated';
import { commandsFor } from '../src/commands/registry';
import { CONFIG_PATH } from '../src/core/config/config';
import { runProcess } from '../test/rig/process';
import { PROJECT_ROOT, releaseFolder } from '../test/rig/release';
import { tempFolder, writeFiles } from '../test/rig/temp-folder';
import { atMost, interleaved, type Row, ratio } from './measure';

const ROUNDS = Number(process.env.ROUNDS ?? 21);
const LIMIT = 1.25;

const FLOORS = {
  cli: ['commander', 'zod'],
  action: ['@actions/core', 'zod'],
  refs: ['commander', 'zod', 'markdown-it'],
  refsAndYaml: ['commander', 'zod', 'markdown-it', 'yaml'],
  yaml: ['commander', 'zod', 'yaml'],
};
type Floor = keyof typeof FLOORS;

/** These read or write YAML from their first step. */
const FLOOR_OF: Record<string, Floor> = { init: 'yaml', doctor: 'yaml' };

async function buildFloors(): Promise<string> {
  // Under node_modules, so that the libraries resolve and git sees nothing.
  const sources = mkdtempSync(join(PROJECT_ROOT, 'node_modules/.floors-'));
  const modules = Object.entries(FLOORS).map(([name, libraries]) => {
    const imports = libraries.map((library, index) => `import * as library${index} from '${library}';`);
    return [
      `${name}.mjs`,
      `${imports.join('\n')}\nglobalThis.kept = [${libraries.map((_, index) => `library${index}`)}];`,
    ];
  });
  const loaders = Object.keys(FLOORS).map((name) => `${name}: () => import('./${name}.mjs')`);
  writeFiles(sources, {
    ...Object.fromEntries(modules),
    'package.json': '{"type": "module"}',
    'entry.js': `await ({ ${loaders} })[process.argv[2]]();\nexport {};`,
  });
  try {
    return join(tempFolder(Object.fromEntries(await build(join(sources, 'entry.js')))), 'index.js');
  } finally {
    rmSync(sources, { recursive: true });
  }
}

interface Case {
  name: string;
  floor: Floor;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

/** In an empty folder with no forge, a command loads its code and then refuses. Two others do their whole job. */
function casesOf(dist: string): Case[] {
  const cli = join(dist, 'cli.js');
  const cliCases = commandsFor('cli')
    .filter(({ name }) => name !== 'demo')
    .map(({ name, examples = [] }): Case => {
      const words = examples[0]?.match(/'[^']*'|"[^"]*"|\S+/g)?.slice(1) ?? [name];
      return { name: `unsnag ${name}`, floor: FLOOR_OF[name] ?? 'cli', args: [cli, ...words] };
    });
  const ticket = { INPUT_OPERATION: 'status', INPUT_RUN: 'a', INPUT_TASK: 'a', INPUT_ATTEMPT: '1' };
  const actionCases = commandsFor('action').map(({ name }): Case => {
    return {
      name: `action ${name}`,
      floor: 'action',
      args: [join(dist, 'action.js')],
      env: { INPUT_COMMAND: name, ...ticket },
    };
  });
  const body = { 'body.md': 'Blocked by #1' };
  const cwd = tempFolder({ ...PROJECT, ...body });
  const refs = [cli, 'refs', 'body.md', '--repo', 'acme/app'];
  return [
    ...cliCases,
    ...actionCases,
    { name: 'unsnag refs, to its result', floor: 'refs', args: refs, cwd: tempFolder(body) },
    { name: 'unsnag refs, to its result, with a config', floor: 'refsAndYaml', args: refs, cwd },
    {
      name: 'unsnag refs, to its result, with a config that sets keywords',
      floor: 'refsAndYaml',
      args: refs,
      cwd: tempFolder({ ...body, [CONFIG_PATH]: `${PROJECT[CONFIG_PATH]}keywords: { blocks: [gates] }\n` }),
    },
    { name: 'unsnag validate, to its result', floor: 'yaml', args: [cli, 'validate'], cwd },
  ];
}

export async function run(): Promise<Row[]> {
  const cases = casesOf(join(await releaseFolder(), 'dist'));
  const floors = await buildFloors();
  const rows: Row[] = [];
  for (const { name, floor, args, cwd = tempFolder(), env } of cases) {
    const times = await interleaved(ROUNDS, {
      ours: () => runProcess(process.execPath, args, { cwd, env }),
      uncached: () => runProcess(process.execPath, args, { cwd, env: { ...env, NODE_DISABLE_COMPILE_CACHE: '1' } }),
      async floor() {
        const { exitCode, stderr } = await runProcess(process.execPath, [floors, floor], { cwd });
        if (exitCode !== 0) throw new Error(stderr.slice(-2000));
      },
    });
    const row = atMost(name, times.ours / times.floor, LIMIT);
    rows.push({ ...row, figure: `${row.figure}; without the compile cache: ${ratio(times.uncached / times.floor)}` });
  }
  return rows;
}
