import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decode } from '../../src/core/document';
import { InputError } from '../../src/core/errors';
import { type Graph, hashGraph, MAX_CLOSES, MAX_TASKS } from '../../src/run/graph';
import { formatGraph, parseGraph } from '../../src/run/graph-file';
import { graphOf } from '../rig/runs';

const FIXTURE = readFileSync(new URL('fixtures/graph-v1.json', import.meta.url), 'utf8');
/** Worked out apart from unsnag. An approval is of this hash, so no release may change it. */
const FIXTURE_HASH = '6f1b30f651c78047694288a5e3818c62a5f5a425c7954afe60910e5bb30b37a2';

const parse = (text: string) => parseGraph(decode('graph.json', Buffer.from(text)), ['coder']);

async function refusalOf(text: string): Promise<InputError> {
  const error = await parse(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error;
}

describe('the hash of a graph', () => {
  it.each([
    ['as it is', FIXTURE],
    ['with a byte order mark', `\ufeff${FIXTURE}`],
    ['with CRLF', FIXTURE.replaceAll('\n', '\r\n')],
    ['on one line', JSON.stringify(JSON.parse(FIXTURE))],
    ['with its keys reversed', JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(FIXTURE)).reverse()))],
    ['with escapes and an exponent', FIXTURE.replace('€', '\\u20AC').replace('[12]', '[1.2e1]')],
    ['as a draft', FIXTURE.replace('approved', ' Draft ')],
  ])('is the same for version 1 saved %s', async (_, text) => {
    expect(hashGraph(await parse(text))).toBe(FIXTURE_HASH);
  });

  it('changes with a single space in a command', async () => {
    expect(hashGraph(await parse(FIXTURE.replace('"npm test"', '"npm test "')))).not.toBe(FIXTURE_HASH);
  });

  it('takes half of a cut-off emoji for the replacement character', async () => {
    const hashWith = async (escaped) => hashGraph(await parse(FIXTURE.replace('Store a cart', `Store ${escaped}`)));
    expect(await hashWith(String.raw`\ud83d`)).toBe(await hashWith(String.raw`\ufffd`));
  });

  // The examples of RFC 8785, sections 3.2.2 and 3.2.3.
  it.each([
    [
      '{"numbers": [333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001], "literals": [null, true]}',
      '{"literals":[null,true],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27]}',
    ],
    [
      String.raw`{"string": "\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/"}`,
      String.raw`{"string":"€$\u000f\nA'B\"\\\\\"/"}`,
    ],
    [
      String.raw`{"\u20ac":5,"\r":1,"\ufb33":7,"1":2,"\ud83d\ude00":6,"\u0080":3,"\u00f6":4}`,
      '{"\\r":1,"1":2,"\u0080":3,"\u00f6":4,"\u20ac":5,"\ud83d\ude00":6,"\ufb33":7}',
    ],
  ])('is that of the canonical form of %s', (json, canonical) => {
    expect(hashGraph(JSON.parse(json) as Graph)).toBe(createHash('sha256').update(canonical).digest('hex'));
  });
});

describe('a graph file', () => {
  it.each([
    ['"id": "cart"', '"id": "Cart"', '3:3: id must be lowercase letters and digits joined by hyphens'],
    ['"approved"', '"aproved"', '2:3: status must be one of draft, approved, not "aproved". Did you mean "approved"?'],
    ['"id": "cart",', '"id": "cart", "version": 2,', '3:17: version is not a known key.'],
    ['"id": "cart",', '"id": "cart", "id": "shop",', '3:17: the key "id" is given twice.'],
    ['"id": "cart",', '"id": "cart"', '4:3: not valid JSON'],
    ['"Store a cart"', '"  "', '10:7: issues[0].title must not be empty.'],
    ['"title": "Store a cart",', '', '8:5: issues[0].title is missing.'],
    ['"coder"', '"writer"', '11:7: issues[0].profile names "writer", which is not in implementation_roles (coder).'],
    ['npm test -- cart', 'a\\u0000', '14:7: issues[0].testing must not hold a NUL character.'],
    ['"depends_on": []', '"dependsOn": []', '15:7: issues[0].dependsOn is not a known key. Did you mean "depends_on"?'],
    ['[]', '["cart-model"]', '15:7: issues[0].depends_on makes a cycle: cart-model -> cart-model'],
    ['[]', '["cart-page"]', '15:7: issues[0].depends_on makes a cycle: cart-model -> cart-page -> cart-model'],
    ['npm test -- cart', 'npm\u00a0test', '14:7: issues[0].testing holds a no-break space'],
    ['[12]', '["#12"]', '16:18: issues[0].closes[0] must be a number, not "#12".'],
    ['"cart-page"', '"final-check"', '19:7: issues[1].id is "final-check", which is reserved.'],
    ['"cart-page"', '"cart-model"', '19:7: issues[1].id is "cart-model", which issues[0] has too.'],
    [
      '["cart-model"]',
      '["cart-modle"]',
      '25:22: issues[1].depends_on[0] names "cart-modle", which is not a task. Did you mean "cart-model"?',
    ],
  ])('with %s changed to %s is refused with the place', async (from, to, message) => {
    const text = FIXTURE.replace(from, to);
    expect((await refusalOf(text)).message).toContain(`graph.json:${message}`);
    expect((await refusalOf(`\ufeff${text.replaceAll('\n', '\r\n')}`)).message).toContain(`graph.json:${message}`);
  });

  it('has all its problems told at once, in file order', async () => {
    const text = FIXTURE.replace('["cart-model"]', '["nothing"]').replace('"Coupons"', '7').replace('[12]', '[0]');
    expect((await refusalOf(text)).problems.map((problem) => problem.split(':')[1])).toEqual(['6', '16', '25']);
  });

  it.each(['', 'null', '[]', '{"issues": [null, 3]}', `${'['.repeat(500)}${']'.repeat(500)}`])(
    'that is no graph is refused as bad input (%#)',
    async (text) => expect((await refusalOf(text)).message).toMatch(/^graph\.json/),
  );

  it('may be one chain of as many tasks as the limit, and no more', async () => {
    const chain = (length: number) =>
      formatGraph(graphOf(Object.fromEntries(Array.from({ length }, (_, n) => [`t${n}`, n ? [`t${n - 1}`] : []]))));
    expect((await parse(chain(MAX_TASKS))).issues).toHaveLength(MAX_TASKS);
    expect((await refusalOf(chain(MAX_TASKS + 1))).message).toContain('The limit is 5000');
  });

  it('may not close more issues than a pull request can name', async () => {
    const closes = Array.from({ length: MAX_CLOSES + 1 }, (_, index) => index + 1);
    expect((await refusalOf(formatGraph(graphOf({ a: [] }, { a: { closes } })))).message).toContain(
      'closes 1501 issues',
    );
  });
});
