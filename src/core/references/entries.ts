import { uncitedIn } from './hints';
import { withoutBrackets } from './items';
import { type Certainty, type Reading, readList } from './list';
import { hasMention, hasWord } from './phrases';
import type { Remainder, Topic } from './statements';
import type { Tally } from './tally';
import type { Token } from './tokens';
import { WAITS } from './words';

export function readEntry(sentence: readonly Token[], certainty: Certainty, repo: string): Reading {
  const isTickedOff = sentence[0]?.text.toLowerCase() === '[x]' && !hasMention(withoutBrackets(sentence));
  return readList(sentence, { repo, certainty: isTickedOff ? 'weak' : certainty, form: 'entry' });
}

function record(reading: Reading, topic: Topic, tally: Tally): void {
  if (topic.choices) topic.choices.push(reading);
  else tally.record(topic.direction, reading);
}

/** "Prerequisites" may list tools. Once such a list names an issue, all of it is blockers. */
function recordInDoubt(sentence: Token[], topic: Topic, tally: Tally): void {
  const reading = readEntry(sentence, 'likely', tally.repo);
  topic.doubts.push(sentence);
  if (reading.groups.length > 0) {
    topic.certainty = 'firm';
    for (const entry of topic.doubts.splice(0)) record(readEntry(entry, 'firm', tally.repo), topic, tally);
  } else {
    record(reading, topic, tally);
  }
}

/** Records what is left of a line, once its own statements are read, as an entry under a heading or a label. */
export function recordEntry({ unclaimed }: Remainder, topic: Topic, certainty: Certainty, tally: Tally): void {
  for (const [index, sentence] of unclaimed.entries()) {
    if (topic.direction === 'blockedBy') tally.hint(sentence, () => uncitedIn(sentence));
    // Later sentences explain the first, unless they tell of a wait.
    if (index > 0 && !hasWord(sentence, WAITS)) continue;
    if (certainty === 'likely') recordInDoubt(sentence, topic, tally);
    else record(readEntry(sentence, certainty, tally.repo), topic, tally);
  }
}

/** Records the entries under "one of" as one choice. */
export function recordChoice({ direction, choices = [] }: Topic, tally: Tally): void {
  const groups = choices.flatMap((reading) => reading.groups);
  const isPlain = groups.length > 0 && choices.every((reading) => reading.groups.length <= 1);
  const unverifiable = choices.flatMap((reading) => reading.unverifiable);
  tally.record(direction, { groups: isPlain ? [groups.flat()] : groups, unverifiable });
}
