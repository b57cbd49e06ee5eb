import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOut } from '../../../../src/attention/report/html/page/graph/layout';
import { excerpt, indexGraph } from '../../../../src/attention/report/html/page/graph/neighbourhood';

const IDS = ['constructor', '__proto__', '', ...'abcdefghi'];
const id = fc.constantFrom(...IDS);
const edges = fc.array(fc.record({ from: id, to: id, kind: fc.constantFrom('depends-on', 'asks') }), {
  maxLength: 24,
  size: 'max',
});
const graph = indexGraph({ nodes: [], edges: [] });

const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < a.height;

it('places any graph, with its cycles, loops and parallel edges, inside the picture and without overlap', async () => {
  const property = fc.property(edges, fc.constantFrom(320, 2000), (drawn, room) => {
    const { width, height, boxes, arrows } = layOut(excerpt(graph, IDS, drawn), room);
    const inside = ({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height;
    expect(arrows).toHaveLength(new Set(drawn.map(({ from, to }) => `${from}>${to}`)).size);
    expect([...boxes, ...arrows, ...arrows.flatMap(({ points }) => points)].filter((point) => !inside(point))).toEqual(
      [],
    );
    expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

it('draws at most 150 edges of a dense graph, and counts the rest', () => {
  const ids = Array.from({ length: 20 }, (_, index) => `#${index}`);
  const all = ids.flatMap((from) => ids.map((to) => ({ from, to, kind: 'depends-on' })));
  const part = excerpt(graph, ids, [...all, ...all]);
  expect([part.edges.length, part.omittedEdges]).toEqual([150, 250]);
});
