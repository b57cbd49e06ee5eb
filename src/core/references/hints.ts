// References that no statement names plainly, yet that may be blockers. Beside a blocker they hold the issue.

import { namesAnotherPlace } from './heads';
import { withoutBrackets } from './items';
import { flattened, hasMention, isAny, isMark, splitBefore, textOf, wordOf } from './phrases';
import type { Reference } from './reference';
import type { Mention, Token } from './tokens';
import { COMPARISONS, FILLERS, RELATIONS } from './words';

/** Only this many words on each side of a reference matter, which keeps the time linear. */
const REACH = 10;

// The patterns read the words around a reference: `@` is the reference in question, and `#` any other.
const RUN = '(?:# )*@(?: #)*';
const NEAR = `(?:(?!in )[^ ]+ ){0,2}${RUN}`;
const MUST = '(?:must|should|has to|have to|needs? to)';

const ORDERINGS = [
  `(?<!wait )(?:once|until|till|as soon as|pending|awaiting) ${NEAR}`,
  `(?:after|when|while|if|unless|make sure|ensure) ${NEAR} (?:is|are|has|have|gets?|lands?|merges?|closes?|ships?)`,
  `(?<=^ )after ${NEAR}(?= $)|(?:${MUST}|can|will|only|do|comes?|goes|runs?|sequenced|deferred) (?:[^ ]+ ){0,3}after ${NEAR}`,
  `(?:not|cannot|never|[a-z]+n't) (?:[^ ]+ ){0,4}(?:before|without) ${NEAR}`,
  `${RUN} (?:[^ ]+ ){0,2}(?:first|too|as well)(?= $)|(?<!see )(?:also|additionally|same for) (?:<needs> )?${RUN}`,
  `${RUN} ${MUST} (?:[^ ]+ ){0,4}(?:first|before)(?!.*#)|${MUST} (?:[^ ]+ ){0,4}first ${RUN}`,
  `${RUN} (?:is|are)(?: also| still| an?| hard)* (?:needed|required|still open|<needs>|<blocks>(?= $))(?!.*#)`,
  `${RUN} (?:also |still )?(?:${MUST}|<needs> to) (?:land|merge|ship|go in|be (?:merged|done|completed|finished))(?!.*#)`,
  `(?:want|finish|land|merge|complete) ${RUN} (?:in )?(?:first|before)(?!.*#)`,
  `(?<=^ )(?:remaining|outstanding|required|before (?:[^ ]+ )?start(?:ing)?) ${RUN}|(?:now by|now on|be unblocked by) ${RUN}`,
  `(?<!# )(?:builds?|building|built) (?:up)?on ${NEAR}|on top of ${NEAR}|unblocked by ${RUN} (?:when|once)`,
  // Keywords with a slip.
  `(?<=^ )(?:bl[ock]{2,3}e?d?(?: by| on)?|dep[a-z]{0,8} on|dep) ${RUN}`,
];
const ORDERING = new RegExp(` (?:${ORDERINGS.join('|')}) `);

/** A whole remark that calls an issue a blocker. */
const FLAG = new RegExp(
  `^(?:(?:a |hard )*(?:blocker|blocking|prerequisite|prereq|dependency)|blocked by|depends on|blocks this(?: \\w+)?|${MUST} (?:\\w+ ){1,3}first)$`,
  'i',
);

const CITATIONS = [
  `(?:${[...RELATIONS, ...COMPARISONS].join('|')}|<needs>|<blocks>)(?: to| of| with| by| also| issues?| epic)* ${RUN}`,
  `(?:in|from|via|to|of|for|not|nor|neither|was|epic|parent [^ ]+|(?:fixed|closed|resolved|implemented) by) ${RUN}`,
  `${RUN} (?:[^ ]+ ){0,3}(?:${[...RELATIONS].join('|')})`,
];
const CITATION = new RegExp(` (?:${CITATIONS.join('|')}) `);

/** In "once lib #2 lands", lib may be a repository. */
const PLAIN_WORD = `(?:${[...FILLERS, 'we', 'merge', 'land', 'finish', 'have'].join('|')}) `;
const DESCRIBED = new RegExp(
  ` (?:once|until|till|soon as|pending|awaiting|after|when|while|if|unless|before|without|on|upon|top of) (?:[^ #]+ )?(?!${PLAIN_WORD})[^ #]+ @ `,
);

function wordIn(token: Token): string {
  if (token.kind !== 'keyword') return wordOf(token) || '#';
  return token.list === 'blocks' ? '<blocks>' : '<needs>';
}

function mentionsWhere(tokens: readonly Token[], fits: (surroundings: string) => boolean): Mention[] {
  const told = tokens.filter((token) => isAny(token, 'word', 'keyword', 'mention'));
  const words = (start: number, end: number): string[] => told.slice(Math.max(0, start), end).map(wordIn);
  return told.filter((token, index): token is Mention => {
    if (token.kind !== 'mention') return false;
    return fits(['', ...words(index - REACH, index), '@', ...words(index + 1, index + 1 + REACH), ''].join(' '));
  });
}

/** The last reference of a text, if the remark on it calls it a blocker. */
export function flaggedIn(text: readonly Token[], remark: readonly Token[]): Mention[] {
  return FLAG.test(textOf(remark)) ? text.filter((token) => token.kind === 'mention').slice(-1) : [];
}

/** In any sentence, those that are put first: "Once #2 lands", "#2 must go in before we start", "#2 (blocker)". */
export function awaitedIn(sentence: readonly Token[]): Mention[] {
  const last = sentence.at(-1);
  const remark = last?.kind === 'aside' ? last.tokens : sentence.slice(sentence.findLastIndex(isMark) + 1);
  return [...mentionsWhere(sentence, (surroundings) => ORDERING.test(surroundings)), ...flaggedIn(sentence, remark)];
}

/** Among blockers, all but those that are only cited: "see #40", "the design is in #40", "#40 is related". */
export function uncitedIn(tokens: readonly Token[]): Mention[] {
  const opened = withoutBrackets(tokens);
  const remarks = opened.flatMap((token, index) =>
    token.kind === 'aside' && isAny(opened[index - 1], 'mention') ? uncitedIn(token.tokens) : [],
  );
  // In "#12 (PR #30)", the pull request is how #12 gets done.
  const others = remarks.filter(({ text }) => !/^(?:pr|pull)\b/i.test(text));
  return [...mentionsWhere(opened, (surroundings) => !CITATION.test(surroundings)), ...others];
}

/** Whether something is joined to an issue that is not one: "once #2 lands and legal signs off". */
function joinsOtherText(tokens: readonly Token[]): boolean {
  const joined = tokens.filter((token, index) => !(isAny(token, 'comma') && isAny(tokens[index + 1], 'and')));
  const clauses = splitBefore(joined, (token) => isAny(token, 'comma'));
  const wait = clauses.slice(clauses.findIndex(hasMention), clauses.findLastIndex(hasMention) + 1);
  return !wait.flatMap((clause) => splitBefore(clause, (token) => isAny(token, 'and'))).every(hasMention);
}

/** Every issue that a text names, or none if it may wait for anything that cannot be looked up for sure. */
export function issuesIn(text: readonly Token[]): Reference[] {
  const tokens = flattened(text);
  const named = tokens.flatMap((token) => (token.kind === 'mention' ? [token.references] : []));
  const arePlain = named.every(
    (references) => references.length > 0 && references.every(({ kind }) => kind === 'issue'),
  );
  const mayBeElsewhere =
    namesAnotherPlace(tokens) || mentionsWhere(tokens, (words) => DESCRIBED.test(words)).length > 0;
  return arePlain && !mayBeElsewhere && !joinsOtherText(tokens) ? named.flat() : [];
}
