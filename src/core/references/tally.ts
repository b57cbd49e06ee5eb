import { oneLine, shorten } from '../text';
import type { Direction } from './clauses';
import { issuesIn } from './hints';
import type { Reading } from './list';
import { flattened, quoted } from './phrases';
import { issueReference, type Reference, referenceKey } from './reference';
import type { IsOwn } from './subject';
import type { Mention, Token } from './tokens';

interface Edge {
  reference: Reference;
  /** `body` when both state it. */
  source: 'body' | 'label';
}

/** Each list is in the order written, without repeats. */
export interface References {
  /** All of these are needed. */
  blockedBy: Edge[];
  /** One of each group is needed. */
  anyOf: Reference[][];
  blocks: Reference[];
  /** The text of each blocker that is stated but cannot be checked. */
  unverifiable: string[];
  /** Where each of those texts is only a wait for issues, those issues. Once all are done, the texts hold nothing. */
  settledBy: Reference[];
}

const MAX_REFERENCES = 1000;
const MAX_TEXT_LENGTH = 120;

/** Gathers what an issue states, without repeats and without the issue itself. */
export class Tally {
  private readonly blockedBy = new Map<string, Edge>();
  private readonly anyOf = new Map<string, Reference[]>();
  private readonly blocks = new Map<string, Reference>();
  private readonly unverifiable = new Set<string>();
  private readonly named = new Set<string>();
  private readonly hints: { text: readonly Token[]; mentions: Mention[]; pick(): Mention[] }[] = [];
  private readonly ownKey: string;

  constructor(
    readonly repo: string,
    number = 0,
  ) {
    this.ownKey = referenceKey(issueReference(repo, number));
  }

  readonly isOwn: IsOwn = (token) =>
    token?.kind === 'mention' && token.references.map(referenceKey).join() === this.ownKey;

  record(direction: Direction, { groups, unverifiable }: Reading, source: Edge['source'] = 'body'): void {
    for (const group of groups) {
      const members = new Map(group.map((reference) => [referenceKey(reference), reference]));
      members.delete(this.ownKey);
      if (!this.admits([...members.keys()])) continue;
      if (direction === 'blockedBy' && members.size > 1) {
        this.anyOf.set([...members.keys()].sort().join(), [...members.values()]);
        continue;
      }
      for (const [key, reference] of members) {
        if (direction === 'blocks') this.blocks.set(key, reference);
        else if (!this.blockedBy.has(key)) this.blockedBy.set(key, { reference, source });
      }
    }
    if (direction === 'blockedBy') for (const text of unverifiable) this.hold(text);
  }

  /**
   * Notes a text whose references may be blockers, though it does not say so plainly. `pick` tells which. That is slow,
   * so it is called only where the answer matters.
   */
  hint(text: readonly Token[], pick: () => Mention[]): void {
    const mentions = flattened(text).filter((token) => token.kind === 'mention');
    if (mentions.length > 0) this.hints.push({ text, mentions, pick });
  }

  result(linked: readonly string[]): References {
    // A hint matters only beside a blocker, and only for an issue that is not stated anyway.
    const stated = new Set([this.ownKey, ...this.named, ...linked]);
    const isStated = ({ references }: Mention): boolean =>
      references.length > 0 && references.every((reference) => stated.has(referenceKey(reference)));
    const mayRelease = this.blockedBy.size + this.anyOf.size + linked.length > 0 && this.unverifiable.size === 0;
    const waits = mayRelease
      ? this.hints.filter(({ mentions, pick }) => !mentions.every(isStated) && !pick().every(isStated))
      : [];
    for (const { text } of waits) this.hold(quoted(text));
    return {
      blockedBy: [...this.blockedBy.values()],
      anyOf: [...this.anyOf.values()],
      blocks: [...this.blocks.values()],
      unverifiable: [...this.unverifiable],
      settledBy: this.settling(waits.map(({ text }) => text)),
    };
  }

  hold(text: string): void {
    this.unverifiable.add(shorten(oneLine(text), MAX_TEXT_LENGTH));
  }

  private settling(waits: readonly (readonly Token[])[]): Reference[] {
    const named = [...new Set(waits)].map(issuesIn);
    const issues = new Map(named.flat().map((reference) => [referenceKey(reference), reference]));
    issues.delete(this.ownKey);
    const canSettle = named.every(({ length }) => length > 0) && this.named.size + issues.size <= MAX_REFERENCES;
    return canSettle ? [...issues.values()] : [];
  }

  /** Each reference costs a look-up, so one issue may not name them without end. The rest still hold it. */
  private admits(keys: readonly string[]): boolean {
    const fresh = keys.filter((key) => !this.named.has(key));
    const hasRoom = this.named.size + fresh.length <= MAX_REFERENCES;
    if (hasRoom) for (const key of fresh) this.named.add(key);
    else this.hold(`more than ${MAX_REFERENCES} references`);
    return hasRoom;
  }
}
