import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flowchart } from '../../src/core/mermaid';

describe('a flowchart', () => {
  it('names its nodes itself, and leaves out edges to nodes it lacks', () => {
    const nodes = [
      { id: 'end', label: 'Say "hi"', tone: 'good' as const },
      { id: 'a b', label: '' },
    ];
    const edges = [
      { from: 'end', to: 'a b', label: 'or', dashed: true },
      { from: 'end', to: 'gone' },
    ];
    const { source, omittedEdges } = flowchart(nodes, edges);
    expect(source).toContain('  n0["Say #34;hi#34;"]:::good\n  n1[" "]:::idle\n  n0 -.->|"or"| n1\n');
    expect(omittedEdges).toBe(1);
  });

  it('lets no syntax through a label', async () => {
    const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (label) => {
      const line = flowchart([{ id: 'a', label }], []).source.split('\n')[1];
      expect(line).toMatch(/^ {2}n0\["([\p{L}\p{N} .,/…-]|#\d+;)+"\]:::idle$/u);
    });
    await fc.assert(property, { seed: 1 });
  });

  it("stays within Mermaid's limits, and counts what it left out", () => {
    const label = '😀'.repeat(100);
    const nodes = Array.from({ length: 1000 }, (_, index) => ({ id: `${index}`, label }));
    const edges = nodes.map((_, index) => ({ from: `${index % 30}`, to: `${index % 7}`, label }));
    const { source, omittedNodes, omittedEdges } = flowchart(nodes, edges);
    expect(source.length).toBeLessThan(50_000);
    expect(source.match(/:::/g)).toHaveLength(1000 - omittedNodes);
    expect(source.match(/-->/g)).toHaveLength(1000 - omittedEdges);
  });
});
