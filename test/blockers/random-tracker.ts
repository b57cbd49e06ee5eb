// A small tracker that changes at random, and the truth about it, which owes nothing to the product's parser.
import * as fc from 'fast-check';
import { DAY } from '../../src/core/clock';
import {
  addBlocker,
  addComment,
  addLabel,
  closeIssue,
  createIssue,
  createLabel,
  createRepo,
  deleteIssue,
  editItem,
  hasLabel,
  labelsOf,
  removeBlocker,
  removeLabel,
  reopenIssue,
} from '../rig/github';
import { BLOCKED, READY } from '../rig/unblocking';

/** Place 0 is in acme/lib. The others are in acme/app, and the last two are filed late or never. */
const PLACES = 7;
const FILED_AT_START = 5;
const OUTSIDERS_PLACE = 4;
/** More closed issues than a page holds. */
const HISTORY = 101;
const HOLD = 'hold';

export const place = fc.nat(PLACES - 1);
const task = fc.constantFrom('t1', 't2');
const name = fc.oneof({ weight: 5, arbitrary: place }, { weight: 1, arbitrary: task });
const sometimes = (arbitrary) => fc.oneof(fc.constant(null), arbitrary);

const text = fc.record({
  task: fc.oneof(fc.constant(null), fc.constant(null), task),
  /** Each inner list is an "or". */
  needs: fc.array(fc.uniqueArray(name, { minLength: 1, maxLength: 2 }), { maxLength: 2 }),
  needsByLabel: sometimes(sometimes(place)),
  /** With no keyword. */
  awaits: sometimes(sometimes(place)),
  blocks: sometimes(
    fc.oneof(
      fc.record({ form: fc.constantFrom('body', 'label'), targets: fc.tuple(name) }),
      fc.integer({ min: 1, max: PLACES - 3 }).map((from) => ({ form: 'range', targets: [from, from + 1, from + 2] })),
    ),
  ),
});

export const start = fc.record({
  texts: fc.array(text, { minLength: FILED_AT_START, maxLength: FILED_AT_START }),
  hasHistory: fc.constantFrom(false, false, true),
  hasOutsider: fc.constantFrom(false, false, true),
});

const change = (weight, kind, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), at: place, ...fields }),
});
const reason = fc.constantFrom('completed', 'completed', 'completed', 'not_planned', 'not_planned', 'duplicate');

export const changes = fc.oneof(
  change(3, 'edit', { text }),
  change(2, 'file', { text }),
  change(7, 'close', { reason, other: place }),
  change(2, 'reopen'),
  change(1, 'link', { other: place }),
  change(1, 'mention', { other: place }),
  change(2, 'label', { label: fc.constantFrom(BLOCKED, READY, HOLD) }),
  change(1, 'bury'),
  change(1, 'delete'),
);

const exists = (issue) => issue?.repository.items.has(issue.number) ?? false;

function isDone(issue, seen = []) {
  if (!exists(issue) || issue.state === 'open' || seen.includes(issue)) return false;
  return issue.stateReason === 'duplicate'
    ? isDone(issue.duplicateOf, [...seen, issue])
    : issue.stateReason === 'completed';
}

export function trackerOn(github, app, { texts: first, hasHistory, hasOutsider }) {
  const lib = createRepo(github, 'acme/lib');
  for (const repo of [app, lib]) createLabel(repo, READY);
  const old = { closed: 'completed' as const, at: github.clock.now() - DAY };
  const history = Array.from({ length: hasHistory ? HISTORY : 0 }, () => createIssue(app, old));
  const issues = [];
  const texts = [];

  const isTask = (target) => typeof target === 'string';
  const isOutsiders = (at) => hasOutsider && at === OUTSIDERS_PLACE;

  function write(at, given) {
    const spell = (target) => {
      if (isTask(target)) return target;
      return target === 0 ? 'acme/lib#1' : `${at === 0 ? 'acme/app' : ''}#${history.length + target}`;
    };
    // A task id means an issue of the same repository, and acme/lib has no other.
    const isOther = (target) => target !== at && !(at === 0 && isTask(target));
    const needs = given.needs.map((group) => group.filter(isOther)).filter((group) => group.length > 0);
    const byLabel = [given.needsByLabel].filter((target) => target !== null && isOther(target));
    const { form, targets = [] } = given.blocks ?? {};
    const blocks = targets.filter(isOther);
    const isNew = (target) => target !== null && ![at, ...needs.flat(), ...blocks].includes(target);
    const awaits = needs.length > 0 ? [given.awaits].filter(isNew) : [];
    const singles = [...byLabel, ...awaits].map((one) => [one]);
    texts[at] = { task: at === 0 ? null : given.task, needs: [...needs, ...singles], blocks };

    const lines = needs.map((group) => `Blocked by ${group.map(spell).join(' or ')}`);
    if (form === 'range') lines.push(`Blocks ${spell(targets[0])}-#${history.length + targets[2]}`);
    if (form === 'body') lines.push(...blocks.map((target) => `Blocks ${spell(target)}`));
    lines.push(...awaits.map((target) => `## Plan\n\nOnce ${spell(target)} lands, go ahead.`));
    editItem(issues[at], { title: `${texts[at].task ?? 'Work'}: part`, body: lines.join('\n\n') });
    for (const label of labelsOf(issues[at])) if (/^block(s|ed-by):/.test(label)) removeLabel(issues[at], label);
    for (const target of byLabel) addLabel(issues[at], `blocked-by:${spell(target)}`);
    for (const target of form === 'label' ? blocks : []) addLabel(issues[at], `blocks:${spell(target)}`);
  }

  function file(given) {
    const at = issues.length;
    issues.push(createIssue(at === 0 ? lib : app, isOutsiders(at) ? { by: 'stranger' } : {}));
    write(at, given);
    if (at > 1) addLabel(issues[at], BLOCKED);
  }
  for (const given of first) file(given);

  function apply({ kind, at, other: otherAt, ...step }) {
    const [issue, other] = [issues[at], issues[otherAt]];
    if (kind === 'file' && issues.length < PLACES) file(step.text);
    if (kind === 'bury') for (const closed of history) addComment(closed, 'Thanks.');
    if (!exists(issue)) return;
    if (kind === 'edit') write(at, step.text);
    if (kind === 'reopen') reopenIssue(issue);
    if (kind === 'label') (hasLabel(issue, step.label) ? removeLabel : addLabel)(issue, step.label);
    if (kind === 'delete' && !issues.some(({ duplicateOf }) => duplicateOf === issue)) deleteIssue(issue);
    if (kind === 'close' && step.reason !== 'duplicate') closeIssue(issue, { reason: step.reason });
    if (!exists(other) || other === issue) return;
    if (kind === 'close' && step.reason === 'duplicate') closeIssue(issue, { duplicateOf: other });
    if (kind === 'mention') addComment(issue, `See ${other.repository.nameWithOwner}#${other.number}`);
    if (kind === 'link' && !other.blockedBy.includes(issue))
      (issue.blockedBy.includes(other) ? removeBlocker : addBlocker)(issue, other);
  }

  function isFree(at) {
    const othersWho = (holds) =>
      issues.filter((issue, other) => other !== at && exists(issue) && !isOutsiders(other) && holds(texts[other]));
    const isMet = (target) => {
      const meant = isTask(target) ? othersWho(({ task }) => task === target) : [issues[target]];
      return meant.length > 0 && meant.every((issue) => isDone(issue));
    };
    const holding = othersWho(({ blocks }) => blocks.includes(at) || blocks.includes(texts[at].task));
    return (
      !hasLabel(issues[at], HOLD) &&
      texts[at].needs.every((group) => group.some(isMet)) &&
      [...holding, ...issues[at].blockedBy].every((issue) => isDone(issue))
    );
  }

  return { issues, apply, isFree, isOpen: (at) => exists(issues[at]) && issues[at].state === 'open' };
}
