import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { formatDuration } from '../../core/clock';
import { WorkError } from '../../core/errors';
import { writeAtomically } from '../../core/write-files';
import { git } from '../../git/git';
import { requirePosix } from '../../shell/command';
import { allowListed } from '../../shell/environment';
import { attentionCommands } from '../attention/definitions';
import type { Context, Result } from '../command';
import { deliveryCommands } from '../delivery/definitions';
import { parseInputs } from '../inputs';
import { reapingCommands } from '../reaping/definitions';
import { trackerCommands } from '../tracker/definitions';
import { unblockingCommands } from '../unblocking/definitions';
import { PROJECT } from './project.generated';

const COMMANDS = [
  ...trackerCommands,
  ...deliveryCommands,
  ...reapingCommands,
  ...unblockingCommands,
  ...attentionCommands,
];
const BLOCKED = ['status:blocked'];
const ISSUES = [
  { title: 'Print a receipt' },
  { title: 'Email the receipt', body: 'Blocked by #1', label: BLOCKED },
  { title: 'Connect a card reader' },
  { title: 'Take card payments', body: 'Blocked by #1 and #3', label: BLOCKED },
];

async function createProject({ env }: Context): Promise<string> {
  const cwd = await realpath(await mkdtemp(join(tmpdir(), 'unsnag-demo-')));
  for (const [path, text] of Object.entries(PROJECT)) await writeAtomically(join(cwd, path), text);
  const run = (...args: string[]): Promise<string> => git(args, { cwd, env });
  await run('init', '--template=', '--initial-branch=main');
  // The user's own settings may sign commits, run hooks or name nobody.
  const settings = {
    'user.name': 'unsnag demo',
    'user.email': 'demo@localhost',
    'commit.gpgSign': 'false',
    'core.hooksPath': '/dev/null',
    'core.autocrlf': 'false',
  };
  for (const [key, value] of Object.entries(settings)) await run('config', key, value);
  await run('add', '--all', '--force');
  await run('commit', '--message', 'Start the till');
  return cwd;
}

export async function run(_: object, outer: Context): Promise<Result> {
  requirePosix();
  const { log, clock } = outer;
  const start = clock.now();
  // Without the user's tokens and repository variables, nothing here can reach a real forge.
  const env = allowListed(outer.env, []);
  const context = { ...outer, env, cwd: await createProject({ ...outer, env }) };

  async function call(name: string, given: Record<string, unknown> = {}, quietly = false): Promise<object> {
    const command = COMMANDS.find((candidate) => candidate.name === name);
    if (!command) throw new Error(`There is no command "${name}".`);
    const quiet = { ...context, log: { ...log, info: () => {} } };
    const result = await (await command.load()).run(parseInputs(command, 'cli', given), quietly ? quiet : context);
    if (!result.ok) throw new WorkError(`The demo stopped at "${name}":\n${result.text()}`);
    if (!quietly) log.info(result.text());
    return result.data;
  }
  const narrate = (story: string, commandLine: string): void => log.info(`\n── ${story}\n$ ${commandLine}`);

  for (const issue of ISSUES) await call('issue create', issue, true);
  await call('issue close', { number: 3, reason: 'not-planned' }, true);
  narrate('A new project. #2 waits for #1. #4 also waits for #3, which was dropped.', 'unsnag issue list');
  await call('issue list');

  narrate('The plan for #1 is a graph of tasks. A person reads it and confirms its hash.', 'unsnag validate');
  const { hash } = z.object({ hash: z.string() }).parse(await call('validate'));
  await call('approve', { hash }, true);

  narrate(
    'Each task is implemented, gated and reviewed, and starts once its own dependencies land.',
    'unsnag deliver --hash …',
  );
  const delivery = await call('deliver', { hash });
  const { number } = z.object({ pullRequest: z.object({ number: z.number() }) }).parse(delivery).pullRequest;

  narrate('One pull request holds it all. Merging it closes #1.', `unsnag pr merge ${number} && unsnag reap`);
  await call('pr merge', { number });
  await call('reap');

  narrate('#2 is released. #4 is not: its other blocker was never done.', 'unsnag unblock');
  const { unblocked } = z.object({ unblocked: z.array(z.string()) }).parse(await call('unblock'));

  narrate('What is still stuck, and who can fix it?', 'unsnag attention --html report.html');
  const report = join(context.cwd, 'report.html');
  await call('attention', { html: report });

  return {
    ok: unblocked.length === 1,
    data: { ...delivery, folder: context.cwd, unblocked, report },
    text: () =>
      `\nDone in ${formatDuration(clock.now() - start)}. Look around in ${context.cwd}\nor open file://${report}`,
  };
}
