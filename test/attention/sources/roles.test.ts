import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { roleRecordSchema } from '../../../src/attention/sources/role-record';
import { ago, briefs, findingOf, jsonLines, reportOnFiles, work } from '../../rig/attention';

const SAMPLE = readFileSync(join(import.meta.dirname, '../fixtures/role-records-v1.jsonl'), 'utf8');
const LINES = SAMPLE.trim().split('\n');
const read = (text) => reportOnFiles({ agents: text });
const passes = (report) => report.coverage.rules.reduce((sum, { supported }) => sum + supported, 0);
const line = (fields) =>
  JSON.stringify({ v: 1, seq: LINES.length + 1, at: ago(0), ...work('w', 'assigned'), ...fields });

describe('role records', () => {
  it('opens format 1, with every type of record', () => {
    const types = new Set(LINES.map((text) => JSON.parse(text).type));
    expect(types.size).toBe(roleRecordSchema.options.length);
    expect(briefs(read(SAMPLE))).toEqual(['exact-candidate violated: work:cart']);
    expect(read(SAMPLE).coverage).toMatchObject({ leftOut: 0, couldNotTell: 0, sources: [{ read: LINES.length }] });
  });

  it.each([
    ['a BOM and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['blank lines and stray spaces', SAMPLE.replaceAll('\n', ' \n\n\t').replaceAll('"coder"', '" coder "')],
    [
      'words in capitals',
      SAMPLE.replace(/"(type|state|kind|stage|mode)":"(\w+)"/g, (_, key, word) => `"${key}":"${word.toUpperCase()}"`),
    ],
    ['nulls for absent fields', SAMPLE.replaceAll('"type":"role"', '"type":"role","run":null')],
    ['another zone and microseconds', SAMPLE.replaceAll('T02:00:00Z', 'T03:00:00.000000+01:00')],
    ['times as Python prints them', SAMPLE.replaceAll('T02:00:00Z', ' 02:00:00+0000')],
    ['lines out of order, and one written twice', [...LINES, LINES[3]].reverse().join('\n')],
  ])('reads a file with %s like the clean one', (_, text) => {
    expect(read(text)).toEqual(read(SAMPLE));
  });

  it.each([
    ['it is cut off', line().slice(0, 40)],
    ['it is not a JSON object', '[1]'],
    ['its type is not one that unsnag knows. Did you mean "work"?', line({ type: 'wrok' })],
    ['it has format version 2. Upgrade unsnag', line({ v: 2 })],
    ['at must be a time with a zone', line({ at: '2027-01-02 11:00' })],
    ['it is dated in the future', line({ at: ago(-60) })],
    ['ownr is not a known key. Did you mean "owner"?', line({ ownr: 'a' })],
    ['state must be one of assigned,', line({ state: 'done' })],
    ['release must have exactly one key', line({ release: { work: 'a', event: 'b' } })],
    [
      'release.all[0].any[1].issue must be an issue',
      line({ release: { all: [{ any: [{ work: 'a' }, { issue: '7' }] }] } }),
    ],
    ['id must be up to 128', line({ id: '/home/lead' })],
    [
      'it is nested more than 64 levels deep',
      line({ release: 'deep' }).replace('"deep"', '['.repeat(9000) + ']'.repeat(9000)),
    ],
    ['it is longer than the limit of 64 KiB', line({ note: 'x'.repeat(70_000) })],
  ])('leaves out a line, saying that %s, and then passes no rule', (problem, text) => {
    const report = read(SAMPLE + text);
    expect(report.coverage.sources).toMatchObject([{ status: 'partial', read: LINES.length, leftOut: 1 }]);
    expect(report.coverage.sources[0].problems[0]).toContain(`Line ${LINES.length + 1} was left out: ${problem}`);
    expect(briefs(report)).toEqual(['exact-candidate unknown: work:cart', 'has-source unknown: source:agents']);
    expect(passes(report)).toBe(0);
  });

  it.each([
    ['Records 1 to 2 are missing.', 'partial', LINES.slice(2).join('\n')],
    ['Two different records have the seq 3.', 'partial', SAMPLE + line({ seq: 3 })],
    ['Its last record is 10 h old.', 'stale', LINES.slice(0, 5).join('\n')],
    ['It holds no record.', 'failed', '\n'],
    ['Reading stopped at line 1000, after 1000 bad lines.', 'partial', 'x\n'.repeat(50_000)],
  ])('does not look healthy when it says: %s', (problem, status, text) => {
    const report = read(text);
    expect(report.coverage.sources[0]).toMatchObject({ status, problems: expect.arrayContaining([problem]) });
    expect(findingOf(report, 'has-source').subjects).toEqual(['source:agents']);
    expect(passes(report)).toBe(0);
  });
});

it('finds in the example of the manual what the manual says', () => {
  const [, example] = readFileSync('docs/role-records.md', 'utf8').match(/```jsonl\n(.*?)```/s);
  const findingAt = (minutesLater) => findingOf(reportOnFiles({ agents: example }, { minutesLater }), 'wait-progress');
  expect(findingAt(-90)).toMatchObject({ outcome: 'violated', recipient: { role: 'lead' } });
  expect(findingAt(0).outcome).toBe('unknown');
});

it('publishes a schema whose references all lead somewhere', () => {
  const text = readFileSync('schemas/role-record.schema.json', 'utf8');
  const references = new Set(text.match(/(?<="\$ref": ")[^"]+/g));
  expect(references).toEqual(new Set(Object.keys(JSON.parse(text).definitions).map((name) => `#/definitions/${name}`)));
});

describe('the reader, fuzzed', () => {
  function expectSound(report) {
    const ids = new Set(report.nodes.map(({ id }) => id));
    const named = [
      ...report.edges.flatMap(({ from, to }) => [from, to]),
      ...report.findings.flatMap(({ subgraph, affected }) => [...subgraph.nodes, ...affected]),
    ];
    expect(named.filter((id) => !ids.has(id))).toEqual([]);
    expect(new Set(report.findings.map(({ id }) => id)).size).toBe(report.findings.length);
    expect(report.findings.map(({ prompt }) => prompt).join()).not.toMatch(/undefined|NaN|Infinity/);
    if (report.coverage.sources[0].status !== 'whole') expect(passes(report)).toBe(0);
  }

  it('survives damage to the text', async () => {
    const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(40), fc.string({ unit: 'binary', maxLength: 4 }));
    const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      expectSound(read(edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), SAMPLE)));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('survives valid records that make no sense together', async () => {
    const records = LINES.slice(0, -1)
      .map((text) => JSON.parse(text))
      .map(({ seq: _, ...record }) => record);
    const names = fc.constantFrom('lead', 'coder', 'old-coder', 'cart', 'q1', 'r1', 'm1', 'constructor');
    const release = fc.oneof(
      ...['work', 'obligation', 'person', 'event', 'prose'].map((key) => fc.record({ [key]: names })),
    );
    const states = fc.constantFrom('blocked', 'abandoned', 'listening', 'paused', 'failed', 'handed-off');
    const changes = fc.record(
      {
        ...Object.fromEntries(
          ['id', 'role', 'owner', 'debtor', 'beneficiary', 'to', 'for', 'work', 'run', 'successor'].map((key) => [
            key,
            names,
          ]),
        ),
        release,
        state: states,
        retired: fc.boolean(),
      },
      { requiredKeys: [] },
    );
    const changed = fc.tuple(fc.constantFrom(...records), changes).map(([record, fields]) => {
      const isValid = ([key, value]) => roleRecordSchema.safeParse({ ...record, seq: 1, [key]: value }).success;
      return { ...record, ...Object.fromEntries(Object.entries(fields).filter(isValid)) };
    });
    const property = fc.property(fc.array(changed, { minLength: 5, maxLength: 25 }), (extra) => {
      expectSound(read(jsonLines([...records, ...extra])));
    });
    await fc.assert(property, { seed: 2, numRuns: 150 });
  });
});
