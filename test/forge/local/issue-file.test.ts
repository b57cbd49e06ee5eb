import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { InputError } from '../../../src/core/errors';
import { oneLine } from '../../../src/core/text';
import { parseIssueFile, withValues } from '../../../src/forge/local/issue-file';

const parse = (text) => parseIssueFile({ name: '3-add-export.md', text });
const matter = (lines) => parse(`---\n${lines}\n---\nText`);

test('a file of format 1 opens', () => {
  const file = parse(readFileSync(new URL('fixtures/issue-v1.md', import.meta.url), 'utf8'));
  expect(file).toMatchObject({
    title: 'Export: CSV and JSON',
    closeReason: undefined,
    labels: ['status:available', 'feature'],
    blockedBy: [1, 2],
    parent: 7,
    body: 'Add an export.',
    comments: [{ author: 'unsnag', body: 'Unblocked.\n\n#1 and #2 are done.' }],
  });
  expect(file.labelChanges.map(({ added }) => added)).toEqual([true, true, true, false]);
});

test.each([
  ['title: Fix: crash in #12', { title: 'Fix: crash in #12' }],
  ['title: [T1] "Big" change', { title: '[T1] "Big" change' }],
  ["Title :   'It''s here'  ", { title: "It's here" }],
  ['title: >-\n  Two lines:\n  folded', { title: 'Two lines: folded' }],
  ['labels:\u00a0on\u00a0hold', { labels: ['on hold'] }],
  ['title:2027', { title: '2027' }],
  ['labels: status:blocked, needs review', { labels: ['status:blocked', 'needs review'] }],
  ['labels: [blocked-by: #3, "a, b"] # remark', { labels: ['blocked-by: #3', 'a, b'] }],
  ['LABELS:\n\t- a\n\n# remark\n- status: blocked\nstate: open', { labels: ['a', 'status: blocked'] }],
  [
    'labels: [\n  a,\n  status:blocked,\n]\n state: done',
    { labels: ['a', 'status:blocked'], closeReason: 'completed' },
  ],
  ['labels: [a]\n  blocked_by: 4', { labels: ['a'], blockedBy: [4] }],
  ['blocked_by: #1, #2 # both', { blockedBy: [1, 2] }],
  ['Blocked by:\n  - #1\n  - "#2"', { blockedBy: [1, 2] }],
  ['depends-on: [1 2]', { blockedBy: [1, 2] }],
  ['State: Closed', { closeReason: 'completed' }],
  ['status: NOT-PLANNED', { closeReason: 'not_planned' }],
  ['state: open # or closed', { closeReason: undefined }],
  ['priority: 1\nlinks:\n  title: other\n  state: x', { title: 'add export', closeReason: undefined }],
])('%j is read as it was meant', (lines, expected) => {
  expect(matter(lines)).toMatchObject({ ...expected, body: 'Text' });
});

test('front matter past its limit is refused', () => {
  expect(() => matter(`labels: ${'" '.repeat(100_000)}`)).toThrow('longer than 16384 characters');
});

test('a file needs no front matter, and its line ends do not matter', () => {
  expect(parse('# Heading\r\nBlocked by #1\r\n')).toMatchObject({ title: 'Heading', body: '# Heading\nBlocked by #1' });
  expect(parse('\r\n--- \r\nstate: closed\r\n---\r\n')).toMatchObject({ closeReason: 'completed' });
});

test('what a person adds below the comments belongs to the body', () => {
  const text = 'Text\n<!-- 2027-01-02T10:00:00.000Z unsnag commented -->\n> Blocked by #1\nBlocked by #2';
  expect(parse(text).body).toBe('Text\nBlocked by #2');
});

test.each([
  [
    '---\nstate: clsed\n---',
    ':2: state must be open, closed, not planned or duplicate, not "clsed". Did you mean "closed"?',
  ],
  ['---\nlables: hold\n---', ':2: lables is not a known key. Did you mean "labels"?'],
  ['---\nblocked_by: legal\n---', ':2: blocked_by takes issue numbers, not "legal".'],
  ['---\nstate: open\nstatus: done\n---', ':3: state is given twice.'],
  ['---\ncreated: 01/02/2027\n---', ':2: created must be a date'],
  ['---\ntitle: A\nsome words\n---', ':3: expected "key: value".'],
  ['---\nlabels:\n blocked_by: 4\n---', ':2: "blocked_by: 4" is indented under labels.'],
  ['---\ntitle: A\n', ':1: this --- has no closing ---.'],
  ['title: A\nstate: closed\n---', ':1: put a line with --- before and after'],
  ['---\nformat: 2\nstate: new kind\n---', ' has format version 2. Upgrade unsnag'],
])('%j is refused with its place', (text, message) => {
  expect(() => parse(text)).toThrow(InputError);
  expect(() => parse(text)).toThrow(`3-add-export.md${message}`);
});

test.each([
  ['Labels:  a, b  # mine', 'Labels:  b, c  # mine'],
  ['labels: [a, b]', 'labels: [b, c]'],
  ["labels:\n    - a\n    - 'b' # why", "labels:\n    - 'b' # why\n    - c"],
  ['labels:', 'labels: [b, c]'],
])('an edit of %j keeps its style and every other line', (before, after) => {
  const file = (labels) => `---\n# remark\nTitle:   odd   \n${labels}\n\nmine: 1\n---\nText  `;
  expect(withValues(file(before).split('\n'), { labels: ['b', 'c'] }).join('\n')).toBe(file(after));
});

test('any title and labels that are written are read back, by a YAML parser too', async () => {
  const unit = fc.constantFrom(...'ab1 :#,;-"\'\\[]{}>|*~é', 'null', 'true');
  const text = fc.string({ unit, minLength: 1 }).map(oneLine).filter(Boolean);
  const roundTrip = (title, labels) => {
    const lines = withValues(withValues([], { title: 'x', labels }), { title, labels });
    expect(parse(lines.join('\n'))).toMatchObject({ title, labels });
    expect(parseYaml(lines.slice(1, -2).join('\n'))).toEqual({ format: 1, title, labels });
  };
  await fc.assert(fc.property(text, fc.array(text, { maxLength: 3 }), roundTrip), { seed: 5, numRuns: 1000 });
});
