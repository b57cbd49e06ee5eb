import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../src/core/errors';
import { parseGraph } from '../../src/run/graph-file';
import { fixture, importText } from './importing';

const RUNS = Number(process.env.UNSNAG_PROPERTY_RUNS ?? 300);

const junk = fc.oneof(
  fc.constantFrom('', 'null', '[]', '{}', '""', '0', '-1', '1.2', '"__proto__"', 'T001', '[P]', '- [ ] ', '## ', '\n'),
  fc.string({ unit: 'binary', maxLength: 8 }),
);

/** Replaces some words or values, with junk or with another of the file's own. */
function damaged(text) {
  const pieces = text.split(/("[^"\n]*"|\w+)/);
  const words = pieces.filter((_, index) => index % 2 === 1);
  const edit = fc.tuple(
    fc.nat(words.length - 1),
    fc.oneof(
      junk,
      junk.map((piece) => JSON.stringify(piece)),
      fc.constantFrom(...words),
    ),
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = [...pieces];
    for (const [at, piece] of edits) copy[2 * at + 1] = piece;
    return copy.join('');
  });
}

it.each(['tasks.json', 'issues.jsonl', 'tasks.md'])(
  'a damaged %s gives a valid graph or a clear error',
  async (name) => {
    let imported = 0;
    const property = fc.property(damaged(fixture(name)), async (text) => {
      const result = await importText(name, text).catch((error) => void expect(error).toBeInstanceOf(InputError));
      if (!result) return;
      imported++;
      expect(await parseGraph({ name: 'graph.json', text: JSON.stringify(result.graph) })).toEqual(result.graph);
    });
    await fc.assert(property, { seed: 20_270_104, numRuns: RUNS });
    expect(imported).toBeGreaterThan(RUNS / 10);
  },
);
