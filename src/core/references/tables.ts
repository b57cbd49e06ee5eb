import { recordEntry } from './entries';
import { flaggedIn } from './hints';
import type { Line } from './lines';
import { isNone } from './list';
import { hasMention, hasWord, isPadding, unpadded, wordOf } from './phrases';
import { readLine, type Topic } from './statements';
import { opensWithOther } from './subject';
import { Tally } from './tally';
import { RELATIONS, ROW_NAMES } from './words';

type Cell = Line[];
type Row = Cell[];

/** The topic of a cell that holds only a keyword. */
function topicOf(cell: Cell | undefined, tally: Tally): Topic | undefined {
  const { announces } = readLine(cell?.flat() ?? [], false, new Tally(tally.repo));
  return announces === 'denied' ? undefined : announces;
}

function namesIssue(cell: Cell | undefined): boolean {
  return hasMention(cell?.flat() ?? []);
}

/** "Related" and "Parent epic" say how an issue is linked. "Context menu" is its title. */
function isRelation(cell: Cell): boolean {
  const words = cell.flat().filter((token) => token.kind !== 'keyword' && token.kind !== 'aside' && !isPadding(token));
  return words.length > 0 && words.every((token) => RELATIONS.has(wordOf(token)));
}

function readCell(cell: Cell | undefined, topic: Topic, tally: Tally): void {
  for (const line of cell ?? []) recordEntry(readLine(line, false, tally), topic, topic.certainty, tally);
}

/** Keywords head the columns. A table of several issues describes those issues, not this one. */
function readColumns([header = [], ...rows]: Row[], topics: (Topic | undefined)[], tally: Tally): void {
  const namesRows = topics[0] === undefined && !hasWord(header[0]?.flat() ?? [], RELATIONS);
  const isPlan = rows.length > 1 && hasWord(header.filter((_, index) => !topics[index]).flat(2), ROW_NAMES);
  for (const row of rows) {
    const isOwnRow = row.some((cell, index) => !topics[index] && tally.isOwn(unpadded(cell.flat())[0]));
    // A line right below a table becomes a row of it.
    const isLine = row.slice(1).every((cell) => cell.length === 0);
    if (namesRows && !isOwnRow && !isLine && (isPlan || namesIssue(row[0]))) continue;
    for (const [index, cell] of row.entries()) {
      const topic = topics[index];
      if (topic) readCell(cell, topic, tally);
      else for (const line of cell) readLine(line, false, tally);
    }
  }
}

/** A keyword names the cell to its right. Under a heading that lists blockers, any other row is one of them. */
function readRow(row: Row, heading: Topic | undefined, tally: Tally): void {
  const topics = row.map((cell) => topicOf(cell, tally));
  const aboutOther = opensWithOther(row[0]?.flat() ?? [], tally.isOwn);
  if (heading && (aboutOther || !topics.some(Boolean))) {
    const relation = topics.find(Boolean);
    if (!row.some(isRelation)) readCell(row.find(namesIssue) ?? row[0], relation ?? heading, tally);
    return;
  }
  const [name = [], remark = []] = [row[0]?.flat(), row.at(-1)?.flat()];
  if (aboutOther) tally.hint([...name, ...remark], () => flaggedIn(name, remark));
  for (const [index, cell] of row.entries()) {
    const topic = topics[index - 1];
    if (topic && !aboutOther) readCell(cell, topic, tally);
    else for (const line of cell) readLine(line, aboutOther, tally);
  }
}

export function readTable(rows: Row[], heading: Topic | undefined, tally: Tally): void {
  const [header = []] = rows;
  const isHeader = rows.length > 1 && !header.some((cell) => namesIssue(cell) || isNone(cell.flat()));
  const topics = header.map((cell) => topicOf(cell, tally));
  const hasKeywordRows = rows.slice(1).some((row) => topicOf(row[0], tally));
  // Under "Dependencies", a column of that name may only describe the issues in another.
  const onlyDescribes =
    heading &&
    !topics[0] &&
    rows.some((row) => namesIssue(row[0])) &&
    !rows.some((row) => row.some((cell, index) => topics[index] && namesIssue(cell)));
  if (isHeader && topics.some(Boolean) && !hasKeywordRows && !onlyDescribes) readColumns(rows, topics, tally);
  else for (const row of isHeader && !topics[0] ? rows.slice(1) : rows) readRow(row, heading, tally);
}
