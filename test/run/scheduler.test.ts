import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold } from '../../src/run/fold';
import { landable, needsRunner, startable } from '../../src/run/scheduler';
import { openClaims, type RunState, taskOf } from '../../src/run/state';
import { statusOf } from '../../src/run/status';
import { after, asked, claimed, delivered, failed, graphOf, landed, passed, runOf } from '../rig/runs';

const starts = (state: RunState) => startable(state).map(({ id }) => id);
const lands = (state: RunState) => landable(state).map(({ id }) => id);

const FORK = graphOf({ slow: [], fast: [], next: ['fast'] });

describe('overlapping waves', () => {
  const working = after(runOf(FORK), claimed('slow'), claimed('fast'));

  it('start the longest remaining chain first, within the limit', () => {
    expect(starts(runOf(FORK))).toEqual(['fast', 'slow']);
    expect(starts(runOf(FORK, { max_parallel_tasks: 1 }))).toEqual(['fast']);
    expect(starts(after(runOf(FORK, { max_parallel_tasks: 1 }), claimed('fast')))).toEqual([]);
  });

  it('land a task and start its dependent while a sibling works', () => {
    expect(lands(after(working, passed('fast')))).toEqual(['fast']);
    expect(starts(after(working, passed('fast')))).toEqual([]);
    expect(starts(after(working, passed('fast'), landed('fast')))).toEqual(['next']);
  });

  it('let a blocked task hold only its dependents', () => {
    expect(starts(after(working, asked('slow'), passed('fast'), landed('fast')))).toEqual(['next']);
    expect(statusOf(after(working, asked('fast')))).toBe('running');
    expect(statusOf(after(working, asked('fast'), passed('slow'), landed('slow')))).toBe('blocked');
  });

  it('go on past a skipped task, and end with the final check', () => {
    const skipped = after(runOf(FORK), { type: 'skipped', task: 'fast' }, ...delivered('slow'));
    expect(starts(skipped)).toEqual(['next']);
    expect(starts(after(skipped, ...delivered('next')))).toEqual(['final-check']);
  });

  it.each([
    ['stopped', false],
    ['refused', false],
    ['rewritten', false],
    ['stalled', true],
  ] as const)('paused as %s go on for a late dispatch: %s', (cause, goesOn) => {
    expect(needsRunner(after(runOf(FORK), { type: 'paused', cause, reason: '' }))).toBe(goesOn);
  });
});

describe('barriers', () => {
  const working = after(runOf(FORK, { waves: 'barrier' }), claimed('slow'), claimed('fast'));

  it('land a wave in id order once all of it has passed', () => {
    expect(lands(after(working, passed('slow')))).toEqual([]);
    expect(lands(after(working, passed('slow'), passed('fast')))).toEqual(['fast', 'slow']);
  });

  it('start the next wave only when the last has landed whole', () => {
    const half = after(working, passed('slow'), passed('fast'), landed('fast'));
    expect(starts(half)).toEqual([]);
    expect(starts(after(half, landed('slow')))).toEqual(['next']);
  });

  it('start nothing while a task is blocked', () => {
    const blocked = after(runOf(FORK, { waves: 'barrier' }), claimed('fast'), asked('fast'));
    expect([starts(blocked), statusOf(blocked)]).toEqual([[], 'blocked']);
  });
});

describe('a task that had a conflict', () => {
  const conflicted = (task: string) => [
    claimed(task),
    passed(task, ['x']),
    failed(task, 'conflict', { conflicts: ['x'] }),
  ];
  const state = after(runOf(graphOf({ a: [], b: [], c: [], d: [] })), claimed('a'), claimed('b'), ...conflicted('c'));

  it('has its paths to itself while it works again, and then lands first', () => {
    const again = after(state, claimed('c'), passed('a', ['x']), passed('b', ['y']));
    expect(lands(again)).toEqual(['b']);
    expect(lands(after(again, passed('c', ['x'])))).toEqual(['c', 'a', 'b']);
  });

  it('does not start beside a rival for the same path', () => {
    expect(starts(after(state, ...conflicted('d')))).toEqual(['c']);
    expect(starts(after(state, ...conflicted('d'), claimed('c')))).toEqual([]);
  });
});

describe('any graph, in any order of finishing', () => {
  const graphs = fc
    .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 20, size: 'max' })
    .map((lists) => {
      const needs = lists.map((list, index) => [`t${index}`, index ? list.map((need) => `t${need % index}`) : []]);
      return graphOf(Object.fromEntries(needs));
    });
  const settings = fc.record({
    waves: fc.constantFrom('overlap', 'barrier'),
    max_parallel_tasks: fc.integer({ min: 1, max: 20 }),
  });

  it('is delivered in order with at most one conflict a task, though every task edits one file', async () => {
    const property = fc.property(
      graphs,
      settings,
      fc.iterator(fc.nat(), { minLength: Infinity }),
      (graph, config, choices) => {
        let state = runOf(graph, config);
        const landOrConflict = (task: string) => (now: RunState) =>
          (taskOf(now, task).claim?.base === now.head ? landed(task) : failed(task, 'conflict', { conflicts: ['x'] }))(
            now,
          );
        while (!starts(state).includes('final-check')) {
          for (const id of starts(state)) {
            for (const need of state.outline.tasks.get(id)?.depends_on ?? [])
              expect(taskOf(state, need).status).toBe('landed');
            state = after(state, claimed(id));
          }
          const running = openClaims(state);
          expect(running.length).toBeGreaterThan(0);
          expect(running.length).toBeLessThanOrEqual(config.max_parallel_tasks);
          state = after(state, passed(running[choices.next().value % running.length]?.task ?? '', ['x']));
          state = after(state, ...lands(state).map(landOrConflict));
        }
        for (const { id } of graph.issues) {
          expect(taskOf(state, id).landings).toHaveLength(1);
          expect(taskOf(state, id).attempts).toBeLessThanOrEqual(2);
        }
        expect(fold(state.events)).toEqual(state);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
