import { keywordAt, type Language, type Phrase } from './language';
import { LETTER, matchAt, normalized, shapeOf } from './letters';
import { mentionAt, referencesAt } from './mentions';
import type { Reference } from './reference';

/** A run of text. A `void` is struck text or a code block. */
export interface Span {
  kind: 'text' | 'code' | 'link' | 'void';
  text: string;
  address?: string;
}

type Punctuation = 'comma' | 'colon' | 'dash' | 'bar' | 'stop' | 'quote' | 'open' | 'close' | 'break';
type Plain = Punctuation | 'word' | 'and' | 'or' | 'box' | 'void';

export type Token = { text: string; spaced?: boolean } & (
  | { kind: Plain }
  | ({ kind: 'keyword' } & Phrase)
  | { kind: 'mention'; references: Reference[] }
  | { kind: 'aside'; tokens: Token[] }
);

export type Mention = Token & { kind: 'mention' };
export type Keyword = Token & { kind: 'keyword' };

const WORD_END = `(?![-/'’]?${LETTER})`;
const AND = 'and ?/ ?or|and|as well as|but also|along with|together with|followed by|plus';

/** Tried in this order on the shape of a text, after addresses, keywords and references. */
const PLAIN_TOKENS: [Plain, RegExp][] = [
  ['box', /\[[x ]\]/y],
  // GitHub strikes text between single tildes too.
  ['void', /(?<![\w~])~[^\s~](?:[^~\n]*[^\s~])?~(?![\w~])/y],
  ['and', new RegExp(`(?:${AND})${WORD_END}|[&+]`, 'y')],
  ['or', new RegExp(`or${WORD_END}`, 'y')],
  ['word', new RegExp(String.raw`(?:e\.g|i\.e|vs|cf)\b\.?|[#@]?${LETTER}+(?:[-_./'’]${LETTER}+)*|\.{2,3}`, 'y')],
  ['comma', /[,;、]/y],
  ['bar', /[|·•/→]|[-=]>/y],
  ['colon', /[:=]/y],
  ['dash', /[-‐‑–—]+|~(?= ?#)/y],
  ['stop', /[.!?。]/y],
  ['quote', /["“”]/y],
  ['open', /\(/y],
  ['close', /\)/y],
  ['break', /\n/y],
];

/** Spaces, emoji codes, call-out tags and footnote marks. */
const DECORATION = /[^\S\n]+|(?<!\S):[a-z][\w+-]{0,40}:|\[[!^]\w{1,20}\]/y;
const WORD_START = new RegExp(LETTER, 'y');

function tokenAt(text: string, shape: string, index: number, language: Language): Token | undefined {
  const named = mentionAt(text, shape, index, language);
  // "Blocked by#12" and "blocked-by#12" name no repository.
  const mayBeKeyword = !named?.references?.length && matchAt(WORD_START, shape, index);
  const keyword = mayBeKeyword && keywordAt(text, shape, index, language);
  if (keyword) return { kind: 'keyword', ...keyword };
  if (named?.references) return { kind: 'mention', text: named.text, references: named.references };
  if (named) return { kind: 'word', text: named.text };
  for (const [kind, pattern] of PLAIN_TOKENS) {
    if (matchAt(pattern, shape, index)) return { kind, text: text.slice(index, pattern.lastIndex) };
  }
  return undefined;
}

function textTokens(text: string, language: Language): Token[] {
  const tokens: Token[] = [];
  const shape = shapeOf(text);
  for (let index = 0; index < text.length;) {
    const decoration = matchAt(DECORATION, shape, index)?.[0];
    const token = decoration ? undefined : tokenAt(text, shape, index, language);
    if (token) {
      token.spaced = text[index - 1]?.trim() === '';
      tokens.push(token);
    }
    index += (decoration ?? token?.text)?.length ?? 1;
  }
  return tokens;
}

/** Code is a quotation, unless it holds only references or only a keyword. */
function codeTokens(text: string, language: Language): Token[] {
  const tokens = textTokens(text, language);
  const only = (...kinds: Token['kind'][]): boolean => tokens.every(({ kind }) => kinds.includes(kind));
  const isField = only('keyword', 'colon') && tokens[0]?.kind === 'keyword' && tokens[0].compound;
  return only('mention', 'comma') || isField ? tokens : [{ kind: 'word', text: `\`${text}\`` }];
}

/** A link means its target, whatever its text claims. */
function linkTokens({ text, address = '' }: Span, language: Language): Token[] {
  const tokens = textTokens(text, language);
  if (address === '' || address.startsWith('#')) return tokens;
  const claimsIssue = tokens.some(({ kind }) => kind === 'mention');
  const references = referencesAt(address, language) ?? (claimsIssue ? [] : undefined);
  if (!references) return tokens;
  const keyword = tokens.slice(0, 1).filter((token) => token.kind === 'keyword' && token.compound);
  return [...keyword, { kind: 'mention', text: references.length > 0 ? text : address, references }];
}

function spanTokens(span: Span, language: Language): Token[] {
  const text = normalized(span.text);
  if (span.kind === 'text') return textTokens(text, language);
  if (span.kind === 'void') return [{ kind: 'void', text: '' }];
  return span.kind === 'code' ? codeTokens(text, language) : linkTokens({ ...span, text }, language);
}

export function tokensOf(spans: readonly Span[], language: Language): Token[] {
  return spans.flatMap((span, index) => {
    const tokens = spanTokens(span, language);
    if (tokens[0] && spans[index - 1]?.text.endsWith(' ')) tokens[0].spaced = true;
    return tokens;
  });
}
