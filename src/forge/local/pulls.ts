import type { Pull } from '../../core/pull';
import { answering, ForgeError } from '../answer';
import { openAndLastClosed } from '../listing';
import { isOfThisUse, type Merger, type NewPull, type Pulls } from '../pulls';
import { contains, tipOf } from './branches';
import { closedBy } from './closing-keywords';
import { openFolder } from './issue-folder';
import { exclusively } from './lock';
import { mergeIntoBase } from './merge';
import { branchRecords, findRecord, type PullRecord, recentRecords, saveRecord } from './pull-records';
import { observe } from './pull-state';
import { type LocalStore, nextNumber, writeIssues } from './store';

function toPull({ number, title, state, head, base, headCommit, createdAt, closedAt }: PullRecord): Pull {
  return { number, title, url: `local:pull/${number}`, state, head, base, headCommit, createdAt, closedAt };
}

async function requireRecord({ gitDir }: LocalStore, number: number): Promise<PullRecord> {
  const record = await findRecord(gitDir, number);
  if (!record) throw new ForgeError('missing', `There is no pull request #${number} in this repository.`);
  return record;
}

/** Call under the lock. */
async function catchUp(store: LocalStore, number: number): Promise<PullRecord> {
  const record = await observe(store.gitDir, await requireRecord(store, number), store.now());
  await saveRecord(store.gitDir, record);
  return record;
}

/** What was seen is recorded, because the branch that shows it may be deleted next. */
async function current(store: LocalStore, record: PullRecord): Promise<PullRecord> {
  const seen = await observe(store.gitDir, record, store.now());
  if (seen.state === record.state && seen.headCommit === record.headCommit) return record;
  return exclusively(store.gitDir, () => catchUp(store, record.number));
}

async function currentPulls(store: LocalStore, records: readonly PullRecord[]): Promise<Pull[]> {
  const pulls: Pull[] = [];
  for (const record of records) pulls.push(toPull(await current(store, record)));
  return pulls;
}

async function requireTip({ gitDir }: LocalStore, branch: string): Promise<string> {
  const tip = await tipOf(gitDir, branch);
  if (!tip) throw new ForgeError('rejected', `Could not open a pull request: there is no branch ${branch}.`);
  return tip;
}

async function open(store: LocalStore, { head, base, title, body }: NewPull): Promise<Pull> {
  for (const { number, state } of await branchRecords(store.gitDir, { head, base })) {
    if (state === 'open' && (await catchUp(store, number)).state === 'open') {
      throw new ForgeError('rejected', `Pull request #${number} from ${head} into ${base} is open already.`);
    }
  }
  const headCommit = await requireTip(store, head);
  const baseCommit = await requireTip(store, base);
  if (await contains(store.gitDir, baseCommit, headCommit)) {
    throw new ForgeError('rejected', `Could not open a pull request: ${head} has no commit that ${base} lacks.`);
  }
  const number = await nextNumber(store, await openFolder(store.root));
  const commits = { head, base, headCommit, baseCommit };
  const record: PullRecord = {
    number,
    title,
    body,
    state: 'open',
    ...commits,
    closes: await closedBy(body),
    createdAt: store.now(),
  };
  await saveRecord(store.gitDir, record);
  return toPull(record);
}

async function close(store: LocalStore, number: number): Promise<void> {
  const record = await catchUp(store, number);
  if (record.state === 'merged') throw new ForgeError('rejected', `Pull request #${number} is merged already.`);
  if (record.state === 'open') await saveRecord(store.gitDir, { ...record, state: 'closed', closedAt: store.now() });
}

export async function mergePull(store: LocalStore, number: number): ReturnType<Merger> {
  const merged = await exclusively(store.gitDir, async () => {
    const record = await catchUp(store, number);
    if (record.state === 'closed') throw new ForgeError('rejected', `Pull request #${number} is closed.`);
    if (record.state === 'merged') return record;
    await mergeIntoBase(store.gitDir, record);
    await saveRecord(store.gitDir, { ...record, state: 'merged', closedAt: store.now() });
    return requireRecord(store, number);
  });
  const { closes: left } = await writeIssues(store, () => requireRecord(store, number));
  return { pull: toPull(merged), closed: merged.closes.filter((issue) => !left.includes(issue)) };
}

export function localPulls(store: LocalStore): Pulls {
  const { gitDir } = store;
  return {
    forBranch: (query) =>
      answering(async () =>
        (await currentPulls(store, await branchRecords(gitDir, query))).filter((pull) => isOfThisUse(pull, query)),
      ),
    read: (number) =>
      answering(async () => {
        const record = await current(store, await requireRecord(store, number));
        return { ...toPull(record), body: record.body };
      }),
    list: () => answering(async () => openAndLastClosed(await currentPulls(store, await recentRecords(gitDir)))),
    open: (pull) => exclusively(gitDir, () => open(store, pull)),
    close: (number) => exclusively(gitDir, () => close(store, number)),
  };
}
