// A pattern with a Unicode class or the `i` flag takes a millisecond or more to compile, which a command would pay at
// each start. So the parser's patterns are plain, and read the shape of a text.

/** A letter or a digit, in a shape. */
export const LETTER = '[a-z0-9ª]';

const WORD = new RegExp(`${LETTER}+`, 'g');

function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

/** The text in lower case and at the same length, with `ª` for each letter or digit outside ASCII. */
export function shapeOf(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  const standIn = (word: string): string => word.replace(/[\u0080-\uffff]/g, 'ª');
  return text.replace(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu, standIn).toLowerCase();
}

export function withoutInvisible(text: string): string {
  return isAscii(text) ? text : text.replace(/\p{Cf}/gu, '');
}

/** The text without invisible characters, and with one form for those that look alike, such as `#` and `＃`. */
export function normalized(text: string): string {
  return withoutInvisible(text).normalize('NFKC');
}

/** Each run of letters and digits, in lower case. */
export function wordsOf(text: string): string[] {
  if (isAscii(text)) return text.toLowerCase().match(WORD) ?? [];
  return [...shapeOf(text).matchAll(WORD)].map(({ 0: word, index }) =>
    text.slice(index, index + word.length).toLowerCase(),
  );
}

export function opensInLowerCase([first = '']: string): boolean {
  return first !== first.toUpperCase();
}

export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
