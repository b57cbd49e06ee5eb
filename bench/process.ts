import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Counts, cliEnvironment, createToken, type Exchange, type GitHub } from '../test/rig/github';
import { type Finished, runProcess } from '../test/rig/process';
import { tempFolder } from '../test/rig/temp-folder';

export interface Measured {
  milliseconds: number;
  megabytes: number;
  counts: Counts;
  log: Exchange[];
}

/** On Linux, `maxRSS` starts at the size of the parent process. */
const REPORT_MEMORY = `const { readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
const kilobytes = () => process.platform === 'linux'
  ? readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1]
  : String(process.resourceUsage().maxRSS);
process.on('exit', () => writeFileSync(process.env.PEAK_FILE, kilobytes()));`;

const REPLAY = `import { readFileSync } from 'node:fs';
const headers = { authorization: 'token ' + process.env.GITHUB_TOKEN };
for (const { url, body } of JSON.parse(readFileSync('requests.json', 'utf8'))) {
  const text = await (await fetch(url, { method: body ? 'POST' : 'GET', headers, body })).text();
  if (/^[[{]/.test(text)) JSON.parse(text);
}`;

/** Runs one whole process. `start` must add the variables it is given to the process's own. */
export async function measure(
  github: GitHub,
  start: (env: Record<string, string>) => Promise<Finished>,
): Promise<Measured> {
  const folder = tempFolder({ 'peak.mjs': REPORT_MEMORY });
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(folder, 'peak.mjs'))}`, PEAK_FILE: join(folder, 'peak') };
  github.resetCounts();
  const startedAt = performance.now();
  const { exitCode, stdout, stderr } = await start(env);
  const milliseconds = performance.now() - startedAt;
  if (exitCode !== 0) throw new Error(`A measured process failed:\n${stdout.slice(-2000)}${stderr}`);
  const megabytes = Number(readFileSync(env.PEAK_FILE, 'utf8')) / 1024;
  return { milliseconds, megabytes, counts: github.counts(), log: github.log };
}

/** The floor: a bare Node process that sends a run's API requests again and parses the answers. */
export function replay(github: GitHub, { log }: Measured): Promise<Measured> {
  const variables = cliEnvironment(github, createToken(github, { limit: 1_000_000 }));
  const requests = log.flatMap(({ kind, graphql, path, params, body }) => {
    // Sending a write again would change things twice, so a small query stands for it.
    if (kind === 'write') return { url: variables.GITHUB_GRAPHQL_URL, body: '{"query":"{ viewer { login } }"}' };
    if (kind !== 'read') return [];
    return { url: new URL(`${path}?${params}`, github.apiUrl).href, body: graphql && body.toString() };
  });
  const cwd = tempFolder({ 'replay.mjs': REPLAY, 'requests.json': JSON.stringify(requests) });
  return measure(github, (env) => runProcess(process.execPath, ['replay.mjs'], { cwd, env: { ...variables, ...env } }));
}
