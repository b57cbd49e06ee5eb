import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { activity, asks, briefs, jsonLines, progressOf, reportOnFiles, role, working } from '../../rig/attention';

const SIZE = 6;
const index = fc.nat(SIZE - 1);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2 },
    index.map((other) => ({ obligation: `q${other}` })),
    index.map((other) => ({ obligation: `q${other}` })),
    fc.record({ all: fc.array(tie('condition'), { minLength: 1, maxLength: 3 }) }),
    fc.record({ any: fc.array(tie('condition'), { minLength: 1, maxLength: 3 }) }),
  ),
}));
const leaf = fc.constantFrom('working', 'person', 'silent', 'retired', 'resolved');
const debts = fc.array(fc.oneof(leaf, condition, condition), { minLength: SIZE, maxLength: SIZE });

/** Each obligation has its own debtor, which is as the leaf says or listens for the condition. */
function recordsOf(graph) {
  return graph.flatMap((debt, at) => {
    const [debtor, id] = [`r${at}`, `q${at}`];
    const about = {
      working: [working(debtor, id)],
      person: [role(debtor, { person: true })],
      silent: [],
      retired: [role(debtor, { retired: true })],
      resolved: [{ type: 'resolution', obligation: id, outcome: 'resolved' }],
    }[typeof debt === 'string' ? debt : ''];
    return [asks('asker', debtor, id), ...(about ?? [activity(debtor, 'listening', { release: debt })])];
  });
}

function holds(part, members) {
  if (part.all) return part.all.every((inner) => holds(inner, members));
  if (part.any) return part.any.some((inner) => holds(inner, members));
  return members(Number(part.obligation.slice(1)));
}

/** By definition: the least fixed point is what all closed sets share. Tries every set. */
function oracle(graph) {
  const isResolved = (at) => graph[at] === 'resolved';
  const leastWith = (seeds) => {
    let least = 2 ** SIZE - 1;
    for (let set = 0; set < 2 ** SIZE; set++) {
      const has = (at) => (set & (1 << at)) !== 0;
      // A listener whose release has come and gone could act, and is not at work: it waits for nothing.
      const joins = (debt) =>
        typeof debt === 'string' ? seeds.includes(debt) : holds(debt, has) && !holds(debt, isResolved);
      if (graph.every((debt, at) => has(at) || !joins(debt))) least &= set;
    }
    return least;
  };
  const stages = [
    ['done', leastWith(['resolved'])],
    ['moving', leastWith(['resolved', 'working'])],
    ['needs-person', leastWith(['resolved', 'working', 'person'])],
    ['unknown', leastWith(['resolved', 'working', 'person', 'silent'])],
  ];
  return graph.map((_, at) => stages.find(([, set]) => set & (1 << at))?.[0] ?? 'stuck');
}

function progressIn(report) {
  const all = Array.from({ length: SIZE }, (_, at) => progressOf(report, `obligation:q${at}`));
  return all.map((progress) => (progress === 'pending' || progress === 'supported' ? 'moving' : progress));
}

const reportOnText = (text, options) => reportOnFiles({ agents: text }, options);
const PATIENT = { config: { attention: { follow_up_minutes: 0 } } };

describe('the AND/OR fixed point', () => {
  it('equals a brute-force oracle', async () => {
    const property = fc.property(debts, (graph) => {
      expect(progressIn(reportOnText(jsonLines(recordsOf(graph))))).toEqual(oracle(graph));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('explains everything that is stuck or unknown by some finding', async () => {
    const property = fc.property(debts, (graph) => {
      const report = reportOnText(jsonLines(recordsOf(graph)), PATIENT);
      const explained = report.findings.flatMap(({ subjects, affected }) => [...subjects, ...affected]);
      const held = report.nodes.filter(
        ({ kind, progress }) => kind === 'obligation' && ['stuck', 'unknown'].includes(progress),
      );
      expect(explained).toEqual(expect.arrayContaining(held.map(({ id }) => id)));
      if (held.length === 0) expect(briefs(report)).toEqual([]);
    });
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

describe('removing evidence', () => {
  const isGood = (progress) => ['done', 'moving', 'needs-person'].includes(progress);

  it('passes no rule and closes no finding, whichever lines are lost', async () => {
    const property = fc.property(debts, fc.uniqueArray(fc.nat(), { minLength: 1, maxLength: 4 }), (graph, picks) => {
      const lines = jsonLines(recordsOf(graph)).trim().split('\n');
      const before = reportOnText(lines.join('\n'));
      // Without its end, a file is a whole account of an earlier moment.
      const lost = new Set(picks.map((pick) => pick % (lines.length - 1)));
      const after = reportOnText(lines.filter((_, at) => !lost.has(at)).join('\n'), { history: before.history });
      expect(after.coverage.rules.filter(({ supported }) => supported > 0)).toEqual([]);
      expect(after.history.entries.filter(({ state }) => state === 'closed')).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 200 });
  });

  it('frees no wait and closes no finding when a writer never recorded an activity or a role', async () => {
    const property = fc.property(debts, fc.nat(), (graph, pick) => {
      const records = recordsOf(graph);
      const evidence = records.filter(({ type }) => type === 'activity' || type === 'role');
      const left = records.filter((record) => record !== evidence[pick % evidence.length]);
      const before = reportOnText(jsonLines(records));
      const after = reportOnText(jsonLines(left), { history: before.history });
      const freed = progressIn(after).filter((progress, at) => isGood(progress) && !isGood(progressIn(before)[at]));
      expect(freed).toEqual([]);
      expect(after.history.entries.filter(({ state }) => state === 'closed')).toEqual([]);
    });
    await fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
