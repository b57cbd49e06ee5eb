import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { holdsAmong } from '../../../src/core/holds';
import { briefs, countsOf, issueGraph, progressOf, reportOnIssues } from '../../rig/attention';

const CASES = {
  'missing-blocker': { 1: { needs: [2] } },
  'unreadable-blocker': { 1: { hidden: 1 } },
  'abandoned-blocker': { 1: { needs: [2] }, 2: 'abandoned' },
  'uncheckable-blocker': { 1: { uncheckable: 1, needs: [2] }, 2: 'done' },
  'no-blocker': { 1: {} },
  cycle: { 1: { needs: [2] }, 2: { needs: [1] } },
  'blocked-again': { 1: { needs: [2], objection: 'blocked-again' }, 2: 'done' },
  untrusted: { 1: { needs: [2], objection: 'untrusted' }, 2: 'done' },
  'started-early': { 1: { needs: [2], status: 'started' }, 2: 'open' },
  unlabelled: { 1: { needs: [2], status: 'none' }, 2: 'open' },
  'unblocked-early': { 1: { needs: [2], status: 'ready', objection: 'unblocked-early' }, 2: { needs: [1] } },
  held: { 1: { needs: [2], status: 'held' }, 2: 'open' },
};

const RULES = {
  'missing-blocker': 'has-source',
  'unreadable-blocker': 'has-source',
  'abandoned-blocker': 'has-recipient',
  'uncheckable-blocker': 'wait-names-release',
  'no-blocker': 'wait-names-release',
  'blocked-again': 'wait-names-release',
  cycle: 'wait-progress',
  untrusted: 'wait-names-release',
  'started-early': 'pause-and-prerequisite',
};

describe('the issue graph', () => {
  it.each(Object.keys(CASES).map((kind) => [kind, RULES[kind]]))(
    'turns the case %s, which unblocking reports, into the rule: %s',
    (kind, rule) => {
      expect(holdsAmong(issueGraph(CASES[kind]).dependents).map((hold) => hold.kind)).toContain(kind);
      expect(reportOnIssues(CASES[kind]).findings.map((finding) => finding.rule)).toEqual(rule ? [rule] : []);
    },
  );

  it.each([
    ['every side of an "or" leads back', { 1: { needs: [[2, 3]] }, 2: { needs: [1] }, 3: { needs: [1] } }, '#1 #2 #3'],
    ['the other side of an "or" is missing', { 1: { needs: [[2, 9]] }, 2: { needs: [1] } }, '#1 #2'],
    ['the other side was given up', { 1: { needs: [[2, 3]] }, 2: { needs: [1] }, 3: 'abandoned' }, '#1 #2'],
  ])('finds a cycle where %s', (_, issues, members) => {
    expect(briefs(reportOnIssues(issues))).toEqual([`wait-progress violated: ${members}`]);
  });

  it('finds the very cycles that unblocking reports, and explains every issue that cannot move', async () => {
    const need = fc.uniqueArray(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 2 });
    const status = fc.constantFrom('blocked', 'blocked', 'started', 'held', 'none');
    const dependent = fc.record({ status, needs: fc.array(need, { minLength: 1, maxLength: 2 }) });
    const issue = fc.oneof(dependent, dependent, dependent, fc.constantFrom('open', 'done', 'abandoned', 'unreadable'));
    const property = fc.property(fc.array(issue, { minLength: 5, maxLength: 5 }), (list) => {
      const issues = Object.fromEntries(list.map((one, index) => [index + 1, one]));
      const reported = holdsAmong(issueGraph(issues).dependents)
        .filter(({ kind }) => kind === 'cycle')
        .map(({ blockers }) => blockers.map((key) => key.replace('acme/app', '')).sort());
      const report = reportOnIssues(issues);
      const found = report.findings.filter(({ rule }) => rule === 'wait-progress');
      expect(found.map(({ subjects }) => subjects).sort()).toEqual(reported.sort());
      const explained = report.findings.flatMap(({ subjects, affected }) => [...subjects, ...affected]);
      const held = report.nodes.filter(({ state, progress }) => state === 'blocked' && /stuck|unknown/.test(progress));
      expect(explained).toEqual(expect.arrayContaining(held.map(({ id }) => id)));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('gives no finding on a healthy tracker, and counts what it checked', () => {
    const report = reportOnIssues({
      1: 'done',
      2: { needs: [1], status: 'started' },
      3: { needs: [2] },
      4: { needs: [1, [3, 5]] },
      5: 'abandoned',
      6: { needs: [1], status: 'ready' },
    });
    expect(briefs(report)).toEqual([]);
    expect(report.coverage).toMatchObject({ couldNotTell: 0, leftOut: 0 });
    expect(countsOf(report, 'wait-progress').supported).toBe(4);
    expect(progressOf(report, '#4')).toBe('supported');
  });
});
