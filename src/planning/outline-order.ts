import { dependentsOf } from '../core/dag';
import { MAX_NESTING } from '../core/document';
import { InputError } from '../core/errors';
import type { Item } from './outline';

/** Visits each key that can be reached from `start`, once. */
function reachable(start: readonly string[], next: (key: string) => readonly string[]): Set<string> {
  const seen = new Set(start);
  // A set's iterator also visits what is added on the way.
  for (const key of seen) for (const other of next(key)) seen.add(other);
  return seen;
}

function ancestorsOf(item: Item, byKey: ReadonlyMap<string, Item>): Item[] {
  const keys = reachable([item.key], (key) => [byKey.get(key)?.parent ?? key]);
  if (keys.size > MAX_NESTING) throw new InputError(`${item.key} has more than ${MAX_NESTING} levels of parents.`);
  return [...keys].slice(1).flatMap((key) => byKey.get(key) ?? []);
}

/** For each open item, the keys it waits for: its own and its parents', with each group replaced by its members. */
export function resolveNeeds(items: readonly Item[]): Map<string, string[]> {
  const byKey = new Map(items.map((item) => [item.key, item]));
  const ancestors = new Map(items.map((item) => [item.key, ancestorsOf(item, byKey)]));
  const members = dependentsOf(new Map(items.map(({ key, parent }) => [key, parent ? [parent] : []])));
  const isWithin = (key: string, outer: Item): boolean => ancestors.get(key)?.includes(outer) ?? false;
  const isGroup = (key: string): boolean => byKey.get(key)?.state === 'group';

  const needsOf = (item: Item): string[] => {
    const parents = (ancestors.get(item.key) ?? []).filter(({ state }) => state !== 'finished');
    // People link an epic and its members in both directions. Neither link orders the members among themselves.
    const inherited = parents.flatMap((parent) => parent.needs.filter((key) => !isWithin(key, parent)));
    const ownGroups = new Set(parents.map(({ key }) => key).filter(isGroup));
    const held = parents.filter(({ state }) => state === 'held').map(({ key }) => key);
    const expand = (key: string): string[] =>
      isGroup(key) && !ownGroups.has(key) ? [...(members.get(key) ?? []), ...(byKey.get(key)?.needs ?? [])] : [];
    const keys = reachable([...item.needs, ...inherited, ...held], expand);
    return [...keys].filter((key) => !isGroup(key) && (key !== item.key || item.needs.includes(key)));
  };
  return new Map(items.filter(({ state }) => state === 'open').map((item) => [item.key, needsOf(item)]));
}

/** The open items that wait, however indirectly, for a held one. */
export function behindHeld(items: readonly Item[], needs: ReadonlyMap<string, readonly string[]>): Set<string> {
  const held = items.filter(({ state }) => state === 'held').map(({ key }) => key);
  const dependents = dependentsOf(new Map([...held.map((key) => [key, []] as const), ...needs]));
  const stuck = reachable(held, (key) => dependents.get(key) ?? []);
  return stuck.intersection(needs);
}
