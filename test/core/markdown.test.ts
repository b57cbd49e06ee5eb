import * as fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { codeBlock, escapeMarkdown, inlineCode, table } from '../../src/core/markdown';
import { oneLine } from '../../src/core/text';

const markdown = new MarkdownIt({ html: true, linkify: false });
const { escapeHtml } = markdown.utils;
const shown = (source: string) => markdown.render(source).replaceAll('\u2060', '');

const PIECES = [...'\\`*_[]()<>|~&$#!-+=.:@ \na1', '```', '&amp;', '<!--', '1. ', 'http://a.b', '\\|', '---'];
const texts = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');
const forAnyText = (check: (text: string, line: string) => void) =>
  fc.assert(
    fc.property(texts, (text) => void check(text, escapeHtml(oneLine(text)))),
    { seed: 1, numRuns: 500 },
  );

describe("people's text in Markdown", () => {
  it('shows as typed', async () => {
    await forAnyText((text, line) => expect(shown(escapeMarkdown(text))).toBe(`<p>${line}</p>\n`));
  });

  it('stays inside inline code', async () => {
    await forAnyText((text, line) => expect(shown(inlineCode(text))).toBe(`<p><code>${line}</code></p>\n`));
  });

  it('stays inside a code block', async () => {
    await forAnyText((text) => {
      expect(markdown.parse(codeBlock(text), {}).map(({ content }) => content)).toEqual([`${text.trimEnd()}\n`]);
    });
  });

  it('stays in its cell of a table', async () => {
    await forAnyText((text, line) => {
      const html = shown(table(['A', 'B'], [[escapeMarkdown(text), inlineCode(text)]]));
      expect(html).toContain(`<td>${line}</td>\n<td><code>${line}</code></td>`);
    });
  });

  it.each(['@ana', '#12', 'GH-12', 'https://example.com', 'www.example.com'])('does not link %s', (text) => {
    expect(markdown.render(escapeMarkdown(text))).not.toContain(text);
    expect(shown(escapeMarkdown(text))).toContain(text);
  });
});
