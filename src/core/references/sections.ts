import { readComment } from './comments';
import { recordChoice, recordEntry } from './entries';
import { namesRepository, withoutShortReferences } from './heads';
import { awaitedIn } from './hints';
import { withoutBrackets } from './items';
import type { Language } from './language';
import { type Line, linesOf } from './lines';
import { isNone } from './list';
import type { Block, Paragraph } from './outline';
import { hasMention, hasWord, isAny, opensAsEntry, opensWithMention } from './phrases';
import { type Opening, openingBefore, readSequels } from './sequels';
import { type Remainder, readLine, type Topic } from './statements';
import { opensWithOther } from './subject';
import { readTable } from './tables';
import type { Tally } from './tally';
import type { Span } from './tokens';
import { CAPTIONS, QUALIFIERS, RELATIONS, VERBS, WAITS } from './words';

/** A heading, label or list item, and what it says of the text under it. It ends at the next of its rank or less. */
interface Scope {
  /** `CONTAINER`, a heading's level, or `LABEL` plus the depth of the list that it is in. */
  rank: number;
  topic?: Topic;
  /** Set under a list item that names another issue. */
  aboutOther?: boolean;
  /** What has come under it so far. `nothing` marks a keyword that still waits for its entries. */
  seen?: 'nothing' | 'list' | 'paragraph';
  /** Set under the name of another repository, where "#12" may mean an issue of either. */
  isElsewhere?: boolean;
  /** The last words of a heading or label that has no keyword. */
  caption?: Line;
}

const CONTAINER = 0;
const LABEL = 10;
const CAPTION_LENGTH = 12;

/** A field such as "Priority: high". */
function isOtherField(line: Line): boolean {
  const hasName = isAny(line[0], 'word', 'keyword') && line.slice(1, 4).some(({ kind }) => kind === 'colon');
  return hasName && !hasMention(line) && !hasWord(line, WAITS);
}

/** What a heading or label with no keyword leaves of the topic above it. */
function subtopicOf(line: Line, { topic, seen }: Scope): Topic | undefined {
  if (!topic || hasWord(line.slice(0, 2), RELATIONS)) return undefined;
  const keepsTopic = seen === 'nothing' || hasWord(line, QUALIFIERS) || hasWord(line, WAITS) || line.length > 4;
  return keepsTopic ? topic : { ...topic, certainty: 'weak' };
}

/** Whether a line is prose after the entries of a section. */
function isAfterword(line: Line, { seen }: Scope): boolean {
  if (hasWord(line, WAITS) || line[0]?.kind === 'and') return false;
  if (hasWord(line.slice(0, 1), CAPTIONS)) return true;
  return seen === 'list' || (seen === 'paragraph' && (line.at(-1)?.kind === 'stop' || hasWord(line, VERBS)));
}

/** Whether a line names blockers, or says that there are none. */
function isAnswer(line: Line): boolean {
  return isNone(line) || hasMention(withoutBrackets(line)) || isAny(line[0], 'keyword');
}

/** Walks a body's blocks, keeping track of the headings and labels that each line is under. */
export class SectionReader {
  private readonly scopes: Scope[] = [];
  private readonly announced: Topic[] = [];
  private opening: Opening | undefined;

  constructor(
    private readonly language: Language,
    private readonly tally: Tally,
  ) {}

  read(blocks: readonly Block[]): void {
    for (const [index, block] of blocks.entries()) {
      if (block.kind === 'paragraph') this.paragraph(block, blocks[index + 1]);
      else if (block.kind === 'table') this.table(block.rows);
      else if (block.kind === 'comment') readComment(block.text, this.language, this.tally);
      else this.edge(block.kind);
      if (block.kind !== 'paragraph' && block.kind !== 'comment') this.opening = undefined;
    }
    for (const topic of this.announced) recordChoice(topic, this.tally);
  }

  private get scope(): Scope {
    return this.scopes.at(-1) ?? { rank: -1 };
  }

  private close(rank: number): void {
    while (this.scope.rank >= rank) this.scopes.pop();
  }

  private edge(kind: 'enter' | 'leave' | 'rule'): void {
    if (kind === 'enter') this.scopes.push({ ...this.scope, rank: CONTAINER });
    else if (this.scope.seen !== 'nothing' || kind === 'leave') this.close(CONTAINER + 1);
    if (kind === 'leave') this.scopes.pop();
  }

  private table(rows: Span[][][]): void {
    if (this.scope.seen !== 'nothing') this.close(LABEL);
    const cells = rows.map((row) => row.map((cell) => linesOf(cell, this.language)));
    readTable(cells, this.scope.topic, this.tally);
    this.scope.seen = 'list';
  }

  /** A label takes the paragraph after it, and the references that come on its own level. */
  private closeBefore({ spans, depth, level, bold }: Paragraph): void {
    const { scope } = this;
    const rank = level ?? LABEL + depth;
    const isBeside = !level && scope.rank === rank && scope.topic !== undefined;
    const isWaiting = isBeside && scope.seen === 'nothing';
    const [line] = isBeside ? linesOf(spans, this.language) : [];
    if (isWaiting && depth > 0 && opensWithMention(line)) scope.rank -= 1;
    else if (depth > 0 || !(opensAsEntry(line) || (isWaiting && !bold))) this.close(rank);
  }

  private paragraph(paragraph: Paragraph, next: Block | undefined): void {
    this.closeBefore(paragraph);
    this.opening = openingBefore(paragraph, this.opening);
    const lines = linesOf(paragraph.spans, this.language);
    for (const [index, line] of lines.entries()) {
      // Of the lines above a row of dashes, only the last is meant as a heading.
      const isLast = index === lines.length - 1;
      const below = (): Line => lines[index + 1] ?? this.nestedLine(paragraph, next);
      const before = this.scope.topic && index === 0 ? undefined : this.opening;
      const remainder = this.line(
        line,
        { ...paragraph, level: isLast ? paragraph.level : undefined },
        index === 0,
        below,
      );
      this.opening = readSequels(remainder, paragraph.depth, before, this.tally);
    }
  }

  private nestedLine({ depth }: Paragraph, next: Block | undefined): Line {
    return next?.kind === 'paragraph' && next.depth > depth ? (linesOf(next.spans, this.language)[0] ?? []) : [];
  }

  private line(written: Line, { depth, level, bold }: Paragraph, isFirst: boolean, below: () => Line): Remainder {
    const rank = level ?? LABEL + depth;
    const isTitle = (bold && depth === 0 && this.scope.seen !== 'nothing') || written.at(-1)?.kind === 'colon';
    const isLabel = (level !== undefined || isTitle) && !hasMention(written);
    if (this.scope.rank === rank && (isLabel || isOtherField(written))) this.close(rank);

    const { scope, tally } = this;
    const isItem = depth > 0 && isFirst;
    const isElsewhere = scope.isElsewhere || namesRepository(written, scope.topic !== undefined, tally.repo);
    const line = isElsewhere ? withoutShortReferences(written) : written;
    const aboutOther = scope.aboutOther === true || (isItem && opensWithOther(line, tally.isOwn));
    const remainder = readLine(line, aboutOther, tally);
    const { caption } = scope;
    if (caption && opensWithMention(line)) tally.hint(line, () => awaitedIn([...caption, ...line.slice(0, 2)]));

    const { announces } = remainder;
    const topic = subtopicOf(isLabel ? line : line.slice(0, 1), scope);
    // "Backend:" groups the references under it. "Vendor contract:", with none, is itself the blocker.
    const isBlocker = isLabel && topic && !level && (isItem || hasWord(line, WAITS)) && !isAnswer(below());
    if (announces ? hasMention(line) : !isLabel || isBlocker) this.entry(line, remainder, depth);

    if (announces === 'denied') {
      this.scopes.push({ rank, aboutOther });
    } else if (announces) {
      this.announced.push(announces);
      this.scopes.push({
        rank,
        topic: announces,
        seen: 'nothing',
        isElsewhere: isElsewhere && announces.certainty === 'firm',
      });
    } else if (isLabel) {
      this.scopes.push({
        rank,
        topic,
        aboutOther,
        isElsewhere,
        seen: scope.seen,
        caption: line.slice(-CAPTION_LENGTH),
      });
    } else if (isItem || level) {
      // What is nested under an entry describes that entry.
      const nested: Topic | undefined = topic && { direction: topic.direction, certainty: 'weak', doubts: [] };
      this.scopes.push({ rank, topic: nested, aboutOther, isElsewhere });
    }
    return remainder;
  }

  private entry(line: Line, remainder: Remainder, depth: number): void {
    const { scope } = this;
    if (!scope.topic) return;
    const certainty = depth === 0 && isAfterword(line, scope) ? 'weak' : scope.topic.certainty;
    recordEntry(remainder, scope.topic, certainty, this.tally);
    scope.seen = depth > 0 || scope.seen === 'list' ? 'list' : 'paragraph';
  }
}
