import type { Seed, Wait } from '../../core/waits/fixed-point';
import { isMet, type Known, leafId } from '../conditions';
import { type Condition, type Item, isFinished, isWork } from '../facts';
import { activityOf, holderOf, workingOn } from '../lookups';
import { debtNeed, messageNeed, type Need, roleNeed } from './needs';

export interface Vertex extends Wait, Omit<Need, 'all'> {
  /** Absent for a bracket within a condition. */
  id?: string;
  item?: Item;
  inputs: Vertex[];
  waiters: Vertex[];
}

export interface WaitGraph {
  vertices: Vertex[];
  byId: Map<string, Vertex>;
}

/** An item's own need replaces its seed, so only an id that no fact describes stays unknown. */
const LEAF_SEEDS = {
  person: 'needs-person',
  event: 'pending',
  timer: 'pending',
  prose: 'unknown',
  item: 'unknown',
} as const;

/** An alternative that does not exist, or was given up, is no way out of a cycle. */
function waysOn(known: Known, { kind, of: parts }: Extract<Condition, { of: unknown }>): Condition[] {
  const isGone = (part: Condition): boolean => {
    const item = part.kind === 'item' ? known.items.get(part.id) : undefined;
    return isWork(item) && (item.state === 'missing' || item.state === 'abandoned');
  };
  return kind === 'all' || parts.every(isGone) ? parts : parts.filter((part) => !isGone(part));
}

/** Turns the open obligations, the unfinished work and the roles between them into an AND/OR graph. */
export function buildWaitGraph(known: Known): WaitGraph {
  const vertices: Vertex[] = [];
  const byId = new Map<string, Vertex>();
  const add = (id: string | undefined, any: boolean, seed?: Seed): Vertex => {
    const item = id === undefined ? undefined : known.items.get(id);
    const index = vertices.length;
    const vertex: Vertex = { index, id, item, any, inputs: [], waiters: [], seed, snag: undefined, pause: undefined };
    vertices.push(vertex);
    if (id !== undefined) byId.set(id, vertex);
    return vertex;
  };
  const link = (waiter: Vertex, condition: Condition, owner: string): void => {
    if ('of' in condition && (condition.of.length === 1 || (condition.kind === 'all' && !waiter.any))) {
      for (const part of condition.of) link(waiter, part, owner);
      return;
    }
    if (isMet(known, condition)) return;
    let input: Vertex;
    if ('of' in condition) {
      input = add(undefined, condition.kind === 'any');
      for (const part of waysOn(known, condition)) link(input, part, owner);
    } else {
      const id = leafId(condition, owner);
      input = byId.get(id) ?? add(id, false, LEAF_SEEDS[condition.kind]);
    }
    waiter.inputs.push(input);
    input.waiters.push(waiter);
  };

  const open = known.obligations.filter(({ id }) => !known.ledger.settled.has(id));
  const owedTo = Map.groupBy(open, ({ beneficiary }) => holderOf(known, beneficiary));
  const attended = new Set<string>();
  for (const role of known.roles) {
    for (const id of workingOn(known, role)) attended.add(`${role.id} ${id}`);
    const activity = role.retired ? undefined : activityOf(known, role.id);
    if (activity && activity.state !== 'working' && (activity.release || owedTo.has(role))) add(role.id, false);
  }
  for (const { id } of open) add(id, false);
  for (const work of known.work) if (!isFinished(work) || known.disputes.has(work.id)) add(work.id, false);

  // Linking adds vertices, which this loop then reaches too.
  for (const vertex of vertices) {
    const { item } = vertex;
    if (!item || item.kind === 'run') continue;
    let need: Need;
    if (item.kind === 'role') need = roleNeed(known, item, owedTo.get(item));
    else need = item.kind === 'message' ? messageNeed(known, item) : debtNeed(known, item, attended);
    vertex.seed = need.seed;
    vertex.snag = need.snag;
    vertex.pause = need.pause;
    if (need.pause) link(vertex, need.pause, item.id);
    for (const condition of need.all ?? []) link(vertex, condition, item.id);
  }
  return { vertices, byId };
}
