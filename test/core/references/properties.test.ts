import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMS } from './forms';
import { brief, read } from './read';

const SEEDED = { seed: 20_270_102, numRuns: Number(process.env.UNSNAG_PROPERTY_RUNS ?? 200) };

const form = fc.constantFrom(...Object.values(FORMS).flat()).filter(([body]) => !body.startsWith('\ufeff'));
const numbers = fc.uniqueArray(fc.integer({ min: 1, max: 499 }), { minLength: 1, maxLength: 5 });

const keyword = fc
  .tuple(
    fc.constantFrom('Blocked by', 'blocked-by', 'DEPENDS ON', 'Depends\u00a0on', 'Needs', 'Blockers'),
    fc.constantFrom('', '*', '**', '__'),
    fc.constantFrom('', ':'),
  )
  .map(([phrase, emphasis, colon]) => `${emphasis}${phrase}${colon}${emphasis}`);

const spelling = fc.constantFrom(
  (number) => `#${number}`,
  (number) => `**#${number}**`,
  (number) => `\`#${number}\``,
  (number) => `PR #${number}`,
  (number) => `Acme/App#${number}`,
  (number) => `#${number} (the parser, see #900)`,
  (number) => `https://github.com/acme/app/pull/${number}#top`,
  (number) => `[the fix](https://github.com/acme/app/issues/${number})`,
);

const layout = fc.constantFrom(
  (phrase, items) => `${phrase} ${items.join(', ')}.`,
  (phrase, items) => `- [ ] ${phrase} ${items.join(' and ')}`,
  (phrase, items) => `> [!NOTE]\n> ${phrase} ${items.join(',\n> ')}`,
  (phrase, items) => `${phrase}\n${items.join('\n')}`,
  (phrase, items) => `${phrase}\n\n${items.map((item) => `1. ${item}`).join('\n')}`,
  (phrase, items) => `- ${phrase}\n${items.map((item) => `  - ${item}`).join('\n')}`,
  (phrase, items) => `### ${phrase}\n\n${items.map((item) => `- [x] ${item}`).join('\n\n')}`,
  (phrase, items) => `<details><summary>\n\n${phrase}\n\n</summary>\n\n${items.join('\n\n')}\n\n</details>`,
  (phrase, items) => `| | |\n|-|-|\n| ${phrase} | ${items.join('<br>')} |`,
  (phrase, items) => `| ${phrase} | Why |\n|-|-|\n${items.map((item) => `| ${item} | it is |`).join('\n')}`,
);

test('every keyword, layout and spelling gives exactly the blockers', async () => {
  const property = fc.property(keyword, layout, spelling, numbers, async (phrase, lay, spell, blockers) => {
    const found = await read(lay(phrase, blockers.map(spell)));
    expect(brief(found)).toBe(blockers.map((number) => `#${number}`).join(' '));
  });
  await fc.assert(property, SEEDED);
});

test('how a body was saved, and what sections surround it, changes nothing', async () => {
  const change = fc.constantFrom(
    (body) => `\ufeff${body}`,
    (body) => body.replace(/\r?\n/g, '\r\n'),
    (body) => body.replace(/(\r?\n|$)/g, ' $1'),
    (body) => `\n\n${body}\n\n`,
    (body) => `# Goal\n\nExport to CSV, as in #900.\n\n# Plan\n\n${body}`,
    (body) => `${body}\n\n# Testing\n\n- Repeat #900 and #901`,
    (body) => `${body}\n\n# Again\n\n${body}`,
  );
  const property = fc.property(form, change, async ([body, expected], apply) => {
    expect(brief(await read(apply(body)))).toBe(expected);
  });
  await fc.assert(property, SEEDED);
});

test('nothing in a code fence is stated', async () => {
  const property = fc.property(form, async ([body]) => {
    expect(brief(await read(`\`\`\`\`\n${body}\n\`\`\`\``))).toBe('');
  });
  await fc.assert(property, SEEDED);
});

test('a mix of "and" and "or" is never met sooner than under either precedence', async () => {
  const joiners = fc.array(fc.constantFrom('and', 'or'), { minLength: 1, maxLength: 5 });
  const done = fc.subarray(['#1', '#2', '#3', '#4', '#5', '#6']);
  const property = fc.property(joiners, done, async (words, closed) => {
    const list = `#1${words.map((word, index) => ` ${word} #${index + 2}`).join('')}`;
    const { blockedBy, anyOf } = await read(`Blocked by ${list}`);
    const isDone = (name) => closed.includes(name);
    const isReleased = blockedBy.every(isDone) && anyOf.every((group) => group.some(isDone));
    const orFirst = list.split(' and ').every((part) => part.split(' or ').some(isDone));
    const andFirst = list.split(' or ').some((part) => part.split(' and ').every(isDone));
    expect(isReleased).toBe(orFirst && andFirst);
  });
  await fc.assert(property, SEEDED);
});

test('any text gives well-formed references, and cannot hide a statement above it', async () => {
  const fragment = fc.constantFrom(
    ...'Blocked by|blocks|needs|not|none|one of|or|and|#1|#500|#0|t1|a/b#2|12|-|..|,|:|.|?|(|)|~~|`|**| | |\n|\n\n'.split(
      '|',
    ),
    ...['|', '\n|-|-|\n', '\n- ', '\n  - ', '\n## ', '<!--', '-->', '<s>', '</s>', '<table>', '<tr>', '<td>', '</ul>'],
    ...['<details>', '</details>', '[a](', 'http://', 'github.com/a/b/pull/3', '%', '<a href="//[">', '</a>'],
  );
  const text = fc.array(fc.oneof({ arbitrary: fragment, weight: 9 }, fc.string({ unit: 'binary', maxLength: 3 })), {
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(text, fc.constantFrom('', ' '), async (parts, gap) => {
    const found = await read(`Blocked by #7777\n\n${parts.join(gap)}`, { labels: [parts.slice(0, 5).join(gap)] });
    expect(found.blockedBy[0]).toBe('#7777');
    expect(found.unverifiable).not.toContain('');
    for (const name of [...found.blockedBy, ...found.anyOf.flat(), ...found.blocks]) {
      expect(name).toMatch(/^(?:(?:[\w.-]+\/[\w.-]+)?#[1-9]\d{0,9}|t\d+(?:\.\d+)*)$/);
      expect(name).not.toBe('#500');
    }
  });
  await fc.assert(property, SEEDED);
});
