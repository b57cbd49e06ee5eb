import { cpSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { HOUR } from '../../src/core/clock';
import { WorkError } from '../../src/core/errors';
import { createToken, hasLabel, personalToken } from '../rig/github';
import { tempFolder } from '../rig/temp-folder';
import { BLOCKED, botToken, READY, stage } from '../rig/unblocking';
import { changes, place, start, trackerOn } from './random-tracker';

const RUNS = Number(process.env.UNSNAG_PROPERTY_RUNS ?? 25);
const SEED = Number(process.env.UNSNAG_PROPERTY_SEED ?? 20_260_601);

const fault = fc.record({
  fault: fc.constantFrom(
    'error-before',
    'error-after',
    'drop-after',
    'partial-data',
    'primary-limit',
    'graphql-timeout',
  ),
  skip: fc.nat(4),
  field: fc.constantFrom(undefined, 'addComment', 'addLabelsToLabelable', 'labels', 'blockedBy', 'issues', 'search'),
});
const pass = fc.record({
  kind: fc.constantFrom('scan', 'event'),
  at: place,
  fault: fc.option(fault, { freq: 2 }),
  losesCache: fc.constantFrom(false, false, true),
  isQuotaLow: fc.constantFrom(false, false, false, true),
});
const scenario = fc.record({
  start,
  steps: fc.array(fc.oneof({ weight: 5, arbitrary: changes }, { weight: 2, arbitrary: pass }), {
    minLength: 15,
    maxLength: 30,
  }),
  isPersonal: fc.boolean(),
  settings: fc.constantFrom(undefined, undefined, 'auto_block: true'),
});

async function play({ start, steps, isPersonal, settings }) {
  const { github, repo, unblock, tick } = await stage({}, { repo: ['acme/app', 'acme/lib'], settings });
  github.searchLag = HOUR / 2;
  const token = (isPersonal ? personalToken : botToken)(github);
  const { issues, apply, isOpen, isFree } = trackerOn(github, repo, start);
  const nameOf = (issue) => `${issue.repository.nameWithOwner}#${issue.number}`;
  let stateDir = tempFolder();
  let releases = 0;

  async function run(options, injected?) {
    const before = issues.map((issue) => [hasLabel(issue, READY), hasLabel(issue, BLOCKED)]);
    if (injected) github.inject(injected);
    const result = await unblock({ token, stateDir, ...options }).catch((error) => {
      if (!injected || !(error instanceof WorkError)) throw error;
    });
    github.injections.length = 0;
    for (const [at, [wasReady, wasBlocked]] of before.entries()) {
      // An issue that had both labels may be left as a person wanted it.
      if (wasReady || !(hasLabel(issues[at], READY) || (wasBlocked && !hasLabel(issues[at], BLOCKED)))) continue;
      releases++;
      expect(isFree(at), `${nameOf(issues[at])} was released wrongly`).toBe(true);
    }
    return result;
  }

  for (const step of steps) {
    tick(step.at % 2 ? 2000 : HOUR);
    if (step.kind !== 'scan' && step.kind !== 'event') {
      apply(step);
      continue;
    }
    if (step.losesCache) stateDir = tempFolder();
    const after = step.kind === 'event' && issues[step.at] ? [issues[step.at], 'closed'] : undefined;
    const low = step.isQuotaLow && { token: createToken(github, { login: token.login, limit: 150 }) };
    await run({ after, ...low }, step.fault);
  }

  const copy = tempFolder();
  cpSync(stateDir, copy, { recursive: true });
  const plan = ({ changes }) =>
    changes
      .map(({ key, kind, add, remove }) => ({ key, kind, add, remove }))
      .sort((a, b) => a.key.localeCompare(b.key));
  const cached = await run({ stateDir: copy, rebuild: true, dryRun: true });
  expect(plan(await run({ stateDir: tempFolder() }))).toEqual(plan(cached));

  const last = await run({ rebuild: true });
  expect(last.changes).toEqual([]);
  for (const [at, issue] of issues.entries()) {
    if (!isOpen(at) || !hasLabel(issue, BLOCKED) || !isFree(at)) continue;
    const isExplained = last.holds.some(({ key }) => key === nameOf(issue));
    expect(isExplained, `${nameOf(issue)} is free, still blocked and not reported`).toBe(true);
  }
  return releases;
}

it(
  'never releases wrongly, and after a rebuild a cached and a cold run agree',
  async () => {
    let releases = 0;
    const property = fc.property(scenario, async (drawn) => {
      releases += await play(drawn);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(releases).toBeGreaterThan(RUNS / 4);
  },
  HOUR,
);
