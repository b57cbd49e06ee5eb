import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { requirePosix, runCommand } from '../../src/shell/command';
import { collectOutput } from '../../src/shell/output';
import { parseResult } from '../../src/shell/role-result';
import { secretsOf } from '../../src/shell/secrets';
import { tempFolder } from '../rig/temp-folder';

function run(
  command,
  { timeoutMs = 60_000, signal = new AbortController().signal, cwd = tempFolder(), log = () => {} } = {},
) {
  return runCommand({ cwd, signal, log, secrets: secretsOf({}) }, command, { PATH: process.env.PATH }, timeoutMs);
}

const STRAY = '(trap "" TERM; while [ ! -e go ]; do sleep 0.02; done; touch survived) &';

async function expectNoSurvivor(cwd) {
  await run('touch go', { cwd });
  await sleep(300);
  expect(existsSync(join(cwd, 'survived'))).toBe(false);
}

describe('a command', () => {
  it('gives its exit code and both outputs in order, and reads no input', async () => {
    expect(await run('echo one; echo two >&2; cat; echo three; exit 3')).toMatchObject({
      exitCode: 3,
      output: 'one\ntwo\nthree\n',
    });
  });

  it('ends when its process exits, and takes a child that holds the pipe with it', async () => {
    const cwd = tempFolder();
    expect(await run(`${STRAY} echo done`, { cwd })).toMatchObject({ exitCode: 0, output: 'done\n' });
    await expectNoSurvivor(cwd);
  });

  it('ends even when a child has left the group with the pipe', async () => {
    const daemon = `require('child_process').spawn('sh', ['-c', 'for i in $(seq 600); do [ -e go ] && break; sleep 0.1; done'], { detached: true, stdio: 'inherit' }).unref()`;
    const cwd = tempFolder({ 'daemon.cjs': daemon });
    expect(await run(`"${process.execPath}" daemon.cjs; echo done`, { cwd })).toMatchObject({ output: 'done\n' });
    await run('touch go', { cwd });
  });

  it('exits 124 on a timeout, even if it ignores the first signal', async () => {
    const cwd = tempFolder();
    expect(await run(`trap "" TERM; ${STRAY} sleep 60`, { cwd, timeoutMs: 200 })).toMatchObject({
      exitCode: 124,
      timedOut: true,
    });
    await expectNoSurvivor(cwd);
  });

  it('is killed with its group on a cancel', async () => {
    const [cwd, stop] = [tempFolder(), new AbortController()];
    const log = () => stop.abort(new Error('stopped'));
    await expect(run(`${STRAY} echo ready; sleep 60`, { cwd, signal: stop.signal, log })).rejects.toThrow('stopped');
    await expectNoSurvivor(cwd);
  });

  it('keeps only the head and the tail of a flood', async () => {
    const { output } = await run(
      'echo first; yes | head -c 20000000; head -c 2000000 /dev/zero | tr "\\0" x; echo last',
    );
    expect(output).toMatch(/^first\n.*characters left out.*last\n$/s);
    expect(output.length).toBeLessThan(17_000);
  });

  it('that prints without end fills no log', () => {
    let logged = '';
    const output = collectOutput(secretsOf({}), (text) => {
      logged += text;
    });
    for (let mebibytes = 0; mebibytes < 40; mebibytes++) output.add(`${'y'.repeat(2 ** 20 - 1)}\n`);
    output.add('the end');
    output.finish();
    expect([logged.length >> 20, logged.slice(-7)]).toEqual([16, 'the end']);
  });

  it('loses its colours and carriage returns', async () => {
    expect((await run("printf '\\033[31mred\\033[0m\\r\\n50%%\\r100%%'")).output).toBe('red\n50%\n100%');
  });

  it('is refused on Windows', () => {
    expect(() => requirePosix('win32')).toThrow('Use Linux, macOS or WSL');
  });
});

describe('secrets', () => {
  it('are masked however the output is cut into chunks', async () => {
    const secret = 'sk-live-0123456789';
    const text = `a ${secret}\nb${secret}${secret}`;
    const property = fc.property(fc.uniqueArray(fc.nat(text.length)), (cuts) => {
      let logged = '';
      const output = collectOutput(secretsOf({ KEY: secret }), (part) => {
        logged += part;
      });
      const ends = [...cuts.sort((a, b) => a - b), text.length];
      for (const [index, end] of ends.entries()) output.add(text.slice(ends[index - 1] ?? 0, end));
      expect([output.finish(), logged]).toEqual(Array(2).fill('a ***\nb******'));
    });
    await fc.assert(property, { seed: 1 });
  });

  it('are found in base64 at any offset', async () => {
    const property = fc.property(
      fc.stringMatching(/^[\w-]{8,40}$/),
      fc.string(),
      fc.string(),
      (secret, before, after) => {
        expect(secretsOf({ KEY: secret }).find(Buffer.from(before + secret + after).toString('base64'))).toBe('KEY');
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  it('of several lines are found by their long parts, and short values are not secrets', () => {
    const secrets = secretsOf({ PEM: `{\n"key": "${'k'.repeat(40)}"\n}`, DEBUG: 'true' });
    expect(secrets.redact(`{ true ${'k'.repeat(40)} }`)).toBe('{ true *** }');
  });
});

describe("a role's result", () => {
  const schema = z.object({ verdict: z.string() });

  it.each(['{"verdict":"x"}', '```json\n{"verdict":"x"}\n```', 'I looked.\r\n\r\n```\r\n{"verdict":"x"}\r\n```'])(
    'is read from %j',
    (text) => {
      expect(parseResult(text, schema)).toEqual({ ok: true, value: { verdict: 'x' } });
    },
  );

  it.each([undefined, 'approved', '[]', 'The diff says {"verdict":"x"}, but no.'])('is not found in %j', (text) => {
    expect(parseResult(text, schema).ok).toBe(false);
  });
});
