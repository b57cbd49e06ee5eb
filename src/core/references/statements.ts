import { offersChoice } from './choices';
import { type Clause, certaintyOf, clausesOf, type Direction, directionOf, hasNoValue, isField } from './clauses';
import { awaitedIn, uncitedIn } from './hints';
import { type Line, sentencesOf } from './lines';
import { type Certainty, isNone, type Reading, readExceptions, readList, type Setting } from './list';
import { hasMention, isAny, unpadded, wordOf } from './phrases';
import { opensWithOther, pointsAtSelf } from './subject';
import type { Tally } from './tally';
import type { Token } from './tokens';
import { QUALIFIERS } from './words';

/** What a heading or a label says of the entries under it. */
export interface Topic {
  direction: Direction;
  certainty: Certainty;
  /** Set when one entry is enough, and collects them. */
  choices?: Reading[];
  /** The entries so far, while it is unsure that this is a list of blockers. */
  doubts: Token[][];
}

/** What is left of a line once its statements are recorded. */
export interface Remainder {
  /** Of each sentence, the part that belongs to no statement. */
  unclaimed: Token[][];
  /** Of each sentence, the direction of its last statement, which bare references after it go on with. */
  stated: (Direction | undefined)[];
  /** The full stop or other mark that it ends with, if any. */
  stop: string;
  /** Set when it announces a list. `denied` is a list of things that do not block. */
  announces?: Topic | 'denied';
}

/** The topic of a clause that leaves its blockers to the lines below. */
function announcementOf(clause: Clause, sentence: readonly Token[]): Remainder['announces'] {
  const { keyword, subject, start, value } = clause;
  const isHeading = sentence.slice(0, start).every((token) => token.kind !== 'word' || QUALIFIERS.has(wordOf(token)));
  const isOpen = value.at(-1)?.kind === 'colon' || (hasNoValue(clause) && (keyword.compound || isHeading));
  if (!isOpen) return undefined;
  if (subject === 'denied' || subject === 'other') return 'denied';
  // Under "Blocked by #12:" come the details of #12.
  const certainty = isAny(value.at(-2), 'mention') ? 'weak' : certaintyOf(clause);
  return { direction: directionOf(keyword), certainty, doubts: [], choices: offersChoice(value) ? [] : undefined };
}

/** Records a clause, and gives its direction if it named an issue. */
function readClause(clause: Clause, sentence: readonly Token[], tally: Tally): Direction | undefined {
  const { keyword, subject, start, value } = clause;
  const setting: Setting = {
    repo: tally.repo,
    certainty: certaintyOf(clause),
    form: isField(value) ? 'field' : 'sentence',
  };
  let direction = directionOf(keyword);
  let reading: Reading | undefined;
  if (subject === 'denied') {
    reading = readExceptions(value, setting);
  } else if (subject === 'other' && pointsAtSelf(value, tally.isOwn)) {
    direction = direction === 'blocks' ? 'blockedBy' : 'blocks';
    const others = sentence.slice(0, start).filter(({ kind }) => kind !== 'word');
    reading = readList(others, { ...setting, certainty: 'weak' });
  } else if (subject !== 'other' && !hasNoValue(clause) && (value.at(-1)?.kind !== 'colon' || hasMention(value))) {
    reading = readList(value, setting);
    if (direction === 'blockedBy') tally.hint([keyword, ...value], () => uncitedIn(value));
  }
  if (reading) tally.record(direction, reading);
  return reading?.groups.length ? direction : undefined;
}

/** What a sentence leaves to be read as an entry, should it be under a heading. */
function unclaimedOf(sentence: Token[], first: Clause | undefined, namedIssue: boolean): Token[] {
  if (!first) return sentence;
  if (first.subject === 'other') return namedIssue ? [] : sentence;
  const { keyword, subject, start, value } = first;
  // In "Parser (#12), which needs #13" and "Legal review; no other blockers", an entry comes first.
  const entryEnd = sentence.slice(0, start).findLastIndex((token) => isAny(token, 'comma', 'mention', 'aside'));
  if (entryEnd >= 0) return sentence.slice(0, entryEnd + 1);
  if (namedIssue) return [];
  if (keyword.list === 'needs') return isNone(value) || (subject === 'denied' && start <= 2) ? [] : sentence;
  const isStatement = subject === 'own' && (keyword.compound || isField(value) || hasNoValue(first));
  return isStatement || subject === 'denied' ? [] : sentence;
}

function readAsides(sentence: readonly Token[], clauses: readonly Clause[], aboutOther: boolean, tally: Tally): void {
  const firstKeyword = clauses[0]?.start ?? sentence.length;
  for (const [index, token] of sentence.entries()) {
    // A remark on a blocker, as in "Blocked by #12 (needs #11)", is about that blocker.
    const annotates = index > firstKeyword && isAny(sentence[index - 1], 'mention');
    if (token.kind !== 'aside') continue;
    readLine(token.tokens, aboutOther || annotates, tally);
    if (annotates && !aboutOther) tally.hint(token.tokens, () => awaitedIn(token.tokens));
  }
}

/** Records the statements in a line. `aboutOther` says that the line describes another issue. */
export function readLine(line: Line, aboutOther: boolean, tally: Tally): Remainder {
  const last = line.at(-1);
  const remainder: Remainder = { unclaimed: [], stated: [], stop: last?.kind === 'stop' ? last.text : '' };
  for (const sentence of sentencesOf(line)) {
    const isOthers = aboutOther || opensWithOther(sentence, tally.isOwn);
    const clauses = clausesOf(sentence, isOthers, tally.isOwn);
    const stated = clauses.map((clause) => readClause(clause, sentence, tally)).findLast(Boolean);
    readAsides(sentence, clauses, isOthers, tally);
    // What another issue waits for is its own affair.
    tally.hint(sentence, () => awaitedIn(sentence).filter((mention) => !isOthers || mention === unpadded(sentence)[0]));

    // Under "Blocked by / Blocks", taking every entry for a blocker is the safe reading.
    const announcer = clauses.length === 2 && clauses.every(hasNoValue) ? clauses[0] : clauses.at(-1);
    const mayAnnounce = announcer && remainder.stop !== '.';
    remainder.announces = mayAnnounce ? announcementOf(announcer, sentence) : undefined;
    remainder.stated.push(stated);
    remainder.unclaimed.push(unclaimedOf(sentence, clauses[0], stated !== undefined));
  }
  return remainder;
}
