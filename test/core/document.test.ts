import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { conform, decode, parseJson, parseYaml } from '../../src/core/document';
import { InputError } from '../../src/core/errors';
import { check, formatPath, word } from '../../src/core/problems';

const source = (text: string) => ({ name: 'f', text });

describe('a document', () => {
  it('that is not UTF-8 is refused with the remedy', () => {
    expect(() => decode('f', Buffer.from('\ufeff{}', 'utf16le'))).toThrow('Save it with the UTF-8 encoding');
  });

  it('of JSON is read as written, whatever its strings hold', async () => {
    const property = fc.property(fc.json({ maxDepth: 4 }), (json) => {
      expect(parseJson(source(json))).toEqual(JSON.parse(json));
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each([
    ['{"a": [true,\n 2,]}', "f:2:4: not valid JSON: Unexpected token ']'."],
    ['{"N": 1,\n"b": NaN}', "f:2:6: not valid JSON: Unexpected token 'N'."],
    ['```json\n{}\n```', "f:1:1: not valid JSON: Unexpected token '`'."],
  ])('of broken JSON is refused with the place (%#)', (text, message) => {
    expect(() => parseJson(source(text))).toThrow(message);
  });

  it('of JSON may not repeat a key, however it is spelled', () => {
    expect(() => parseJson(source('{"a": {"a": 1},\n "\\u0061": 2}'))).toThrow(
      'f:2:2: the key "\\u0061" is given twice',
    );
  });

  it.each([
    ['a: 1\na: 2', 'f:2:1: Map keys must be unique'],
    ['a:\n\tb: 1', 'f:2:1: Tabs are not allowed'],
    ['a: 1\n---\nb: 2', 'multiple documents'],
    ['a:\u00a01\nb: 2', 'f:1:3: This is a no-break space'],
    ['a: *nothing', 'Unresolved alias'],
    [`a: &a [1]\nb: &b [${'*a,'.repeat(20)}]\nc: &c [${'*b,'.repeat(20)}]\nd: [${'*c,'.repeat(20)}]`, 'alias count'],
  ])('of broken YAML is refused as bad input (%#)', async (text, message) => {
    const error = await parseYaml(source(text)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toHaveProperty('message', expect.stringContaining(message));
  });

  it.each(['\n', '\r\n', '\r'])('of YAML may end its lines in %j', async (end) => {
    expect(await parseYaml(source(['# note', 'a: 1', 'b: 2'].join(end)))).toEqual({ a: 1, b: 2 });
  });

  it('with a great many problems shows the first and counts the rest', async () => {
    const value = Array.from({ length: 250 }, () => 1);
    const refusal = conform(source(JSON.stringify(value)), z.array(z.string()), value);
    await expect(refusal).rejects.toThrow(/^f has 250 problems:\n {2}- f:1:2: \[0\] must be text[\s\S]*and 50 more$/);
  });
});

describe('a problem', () => {
  it.each([
    [z.string(), undefined, 'is missing.'],
    [z.string(), [1], 'must be text, not a list.'],
    [z.int(), 1.5, 'must be a whole number, not 1.5.'],
    [z.int().min(1), 0, 'must be at least 1, not 0.'],
    [z.int().max(9), 10, 'must be at most 9, not 10.'],
    [z.string().max(1), 'ab', 'must have at most 1 characters.'],
    [z.array(z.int()).min(1), [], 'must not be empty.'],
    [word(['on', 'off']), 'maybe', 'must be one of on, off, not "maybe".'],
    [z.literal(1), '1', 'must be 1, without quotes.'],
    [z.strictObject({ size: z.int().optional() }), { colour: 1 }, 'is not a known key. Known keys: size.'],
  ])('%# reads on from its place', (schema, value, message) => {
    expect(check(schema, value)).toMatchObject({ problems: [{ message }] });
  });

  it('is placed by a path as people write it', () => {
    expect(formatPath(['issues', 2, 'id'])).toBe('issues[2].id');
  });
});
