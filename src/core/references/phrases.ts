// What the other files ask of a run of tokens.
import { opensInLowerCase } from './letters';
import type { Token } from './tokens';
import { FILLERS } from './words';

/** A word as the word lists spell it, or the empty string for any other token. */
export function wordOf(token: Token | undefined): string {
  if (token?.kind !== 'word' && token?.kind !== 'keyword') return '';
  return token.text.toLowerCase().replace('’', "'").replace(/\.$/, '');
}

export function isAny(token: Token | undefined, ...kinds: Token['kind'][]): boolean {
  return token !== undefined && kinds.includes(token.kind);
}

export function hasWord(tokens: readonly Token[], words: ReadonlySet<string>): boolean {
  return tokens.some((token) => words.has(wordOf(token)));
}

export function textOf(tokens: readonly Token[]): string {
  return tokens
    .map(({ text, spaced }) => (spaced ? ` ${text}` : text))
    .join('')
    .trim();
}

export function hasMention(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind }) => kind === 'mention');
}

/** With what is in parentheses taken out of them. */
export function flattened(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.kind === 'aside' ? flattened(token.tokens) : token));
}

export function splitBefore<T>(values: readonly T[], startsRun: (value: T) => boolean): T[][] {
  const runs: T[][] = [];
  for (const value of values) {
    if (runs.length === 0 || startsRun(value)) runs.push([]);
    runs.at(-1)?.push(value);
  }
  return runs;
}

export function isJoiner(token: Token): token is Token & { kind: 'bar' | 'comma' | 'and' | 'or' } {
  return isAny(token, 'bar', 'comma', 'and', 'or');
}

export function isMark(token: Token): boolean {
  return isAny(token, 'colon', 'dash', 'quote', 'box');
}

export function isPadding(token: Token): boolean {
  return isMark(token) || FILLERS.has(wordOf(token));
}

export function dropWhile(tokens: readonly Token[], drops: (token: Token, index: number) => boolean): Token[] {
  const start = tokens.findIndex((token, index) => !drops(token, index));
  return start < 0 ? [] : tokens.slice(start);
}

/** A text as it is reported. */
export function quoted(tokens: readonly Token[]): string {
  return textOf(dropWhile(tokens, isMark));
}

/** Drops the words and marks that change nothing at the start of an item. */
export function unpadded(tokens: readonly Token[]): Token[] {
  return dropWhile(tokens, isPadding);
}

/** "Epic: #3" is a field of its own, where "Epic #3" would be one more reference. */
export function hasCaption([first, second]: readonly Token[]): boolean {
  return isAny(first, 'word') && isAny(second, 'colon');
}

export function opensWithMention(tokens: readonly Token[] = []): boolean {
  return unpadded(tokens)[0]?.kind === 'mention';
}

/** "#12" and "#12 Add export" open as an entry in a list does. "#40 caused this" is prose. */
export function opensAsEntry(tokens: readonly Token[] = []): boolean {
  const [first, second] = unpadded(tokens);
  return first?.kind === 'mention' && !(second?.kind === 'word' && opensInLowerCase(second.text));
}

/** Whether there is nothing here but references and what joins them. */
export function isOnlyMentions(tokens: readonly Token[]): boolean {
  const rest = tokens.filter((token) => !isJoiner(token) && !isPadding(token));
  return rest.length > 0 && rest.every(({ kind }) => kind === 'mention');
}
