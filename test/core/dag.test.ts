import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findCycles, remainingChains, waves } from '../../src/core/dag';

const graph = (needs: Record<string, string[]>) => new Map(Object.entries(needs));
const DIAMOND = graph({ d: ['b', 'c'], c: ['a', 'a'], b: ['a', 'unknown'], a: [] });

const node = fc.constantFrom(...'abcdefg');
const graphs = fc.dictionary(node, fc.array(node, { maxLength: 2 })).map(graph);

describe('a dependency graph', () => {
  it('falls into sorted waves, whatever its repeated or unknown edges', () => {
    expect(waves(DIAMOND)).toEqual([['a'], ['b', 'c'], ['d']]);
  });

  it('weighs each node by its heaviest chain of dependents', () => {
    const chains = remainingChains(DIAMOND, (id) => (id === 'c' ? 5 : 1));
    expect(Object.fromEntries(chains)).toEqual({ a: 7, b: 2, c: 6, d: 1 });
  });

  it('has each node one wave after its deepest dependency', async () => {
    const property = fc.property(graphs, (needs) => {
      const depths = new Map(waves(needs).flatMap((wave, depth) => wave.map((id) => [id, depth])));
      for (const [id, depth] of depths) {
        const known = needs.get(id)?.filter((need) => needs.has(need)) ?? [];
        expect(depth).toBe(1 + Math.max(-1, ...known.map((need) => depths.get(need) ?? Number.NaN)));
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it('has real, separate cycles exactly when its waves leave a node out', async () => {
    const property = fc.property(graphs, (needs) => {
      const cycles = findCycles(needs);
      expect(cycles.length > 0).toBe(waves(needs).flat().length < needs.size);
      const members = cycles.flatMap((cycle) => cycle.slice(1));
      expect(new Set(members).size).toBe(members.length);
      for (const cycle of cycles) {
        expect(cycle.at(-1)).toBe(cycle[0]);
        for (const [index, id] of cycle.slice(0, -1).entries()) expect(needs.get(id)).toContain(cycle[index + 1]);
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it('may be deeper than the call stack', () => {
    const ring = new Map(Array.from({ length: 30_000 }, (_, index) => [`${index}`, [`${(index + 1) % 30_000}`]]));
    expect(findCycles(ring)[0]).toHaveLength(30_001);
  });
});
