import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { run as runUnblock } from '../../../src/commands/unblocking/unblock';
import { writeFiles } from '../../rig/temp-folder';
import { connect } from '../contract/forge';
import { localForge } from './local-forge';

export const closed = (fields = '', body = '') => `---\nstate: closed\nclosed: 2020-01-01\n${fields}\n---\n${body}`;
export const abandoned = (fields = '', body = '') =>
  closed(fields, body).replace('state: closed', 'state: not planned');
export const blocked = (body) => `---\nlabels: status:blocked\n---\n${body}`;

/** Issues 1 to `count` are closed, and the last 50 of them count as the latest. */
export async function withPast(files = {}, count = 200) {
  const forge = await connect(await localForge());
  const folder = join(forge.cwd, '.unsnag/issues');
  const past = Array.from({ length: count }, (_, index) => [`${index + 1}.md`, closed()]);
  writeFiles(folder, { ...Object.fromEntries(past), ...files });
  const listed = () => readdirSync(folder).flatMap((name) => Number.parseInt(name, 10) || []);
  return {
    ...forge,
    folder,
    listed,
    /** The listed numbers that are older than the latest. */
    kept: () =>
      listed()
        .filter((number) => number <= count - 50)
        .sort((a, b) => a - b),
    async unblock(inputs = {}) {
      const { data } = await runUnblock({ dryRun: false, ...inputs }, forge.context);
      return { ...data, unblocked: data.unblocked.map((key) => Number(key.split('#')[1])) };
    },
  };
}
