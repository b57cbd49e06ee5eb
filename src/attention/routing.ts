import type { Role } from './facts';
import { activityOf, holderOf, labelOf, MAX_HOPS, roleOf } from './lookups';
import type { Recipient } from './report/report';
import { covers, enclosing } from './scope';
import { listed } from './wording';
import type { World } from './world';

/** Whom a finding concerns. */
export interface Concern {
  /** The role that owes the work, and why. */
  owes?: { role: string | undefined; because: string };
  /** The roles that a supervisor must be over. */
  roles: (string | undefined)[];
  scope: string[];
  /** The decision is reserved for a person. */
  reserved?: boolean;
}

/** The roles above one, nearest first, and why the line ends there. */
interface Line {
  above: Role[];
  end: string;
}

function lineAbove(world: World, start: Role): Line {
  const above: Role[] = [];
  for (let role = start; above.length < MAX_HOPS;) {
    const next = new Set((role.escalatesTo ? [role.escalatesTo] : role.supervisors).map((id) => holderOf(world, id)));
    const [supervisor] = next;
    if (!supervisor) return { above, end: `${role.label} has no supervisor` };
    if (next.size > 1) {
      const names = listed(role.supervisors.map((id) => labelOf(world, id)));
      return { above, end: `${role.label} has several supervisors (${names})` };
    }
    if (supervisor === start || above.includes(supervisor)) {
      return { above, end: `supervision goes round in a loop at ${supervisor.label}` };
    }
    above.push(supervisor);
    role = supervisor;
  }
  return { above, end: `${start.label} has more than ${MAX_HOPS} levels of supervisors` };
}

function isAvailable(world: World, role: Role): boolean {
  if (role.retired) return false;
  if (role.person || !world.activities.has(role.id)) return true;
  const state = activityOf(world, role.id)?.state;
  return state !== undefined && state !== 'paused';
}

function to(role: Role, reason: string): Recipient {
  return { kind: role.person ? 'person' : 'role', role: role.label, scope: role.scope, reason };
}

/** Picks each finding's recipient: who owes the work, else a supervisor, else the operator. */
export function router(world: World): (concern: Concern) => Recipient {
  const stakes = world.roles.flatMap((role) => role.scope.map((scope) => ({ scope, role })));
  const stakesByScope = Map.groupBy(stakes, ({ scope }) => scope);

  const toOperator = (why: string): Recipient => {
    return { kind: 'operator', role: world.settings.authority.operator, scope: ['*'], reason: `No role fits: ${why}.` };
  };
  const fits = (role: Role, scope: readonly string[], reserved = false): boolean => {
    return isAvailable(world, role) && covers(role.scope, scope) && (role.person || !reserved);
  };

  /** Where a role and its supervisor hold the same scope, the role is nearer to the problem. */
  const ownersOf = (scope: string, reserved = false): Role[] => {
    const holders = (stakesByScope.get(scope) ?? []).flatMap(({ role }) => holderOf(world, role.id) ?? []);
    const fitting = [...new Set(holders)].filter((role) => fits(role, [scope], reserved));
    const supervisors = new Set(fitting.flatMap((role) => role.supervisors));
    return fitting.filter(({ id }) => !supervisors.has(id));
  };
  const knownOwners = new Map<string, Role[]>();

  const toScopeOwner = ({ scope, reserved }: Concern): Recipient => {
    if (scope[0] === undefined) return toOperator('this concerns no role and no scope');
    for (const wider of enclosing(scope[0]).filter((candidate) => covers([candidate], scope))) {
      const key = `${wider} ${reserved}`;
      const owners = knownOwners.get(key) ?? ownersOf(wider, reserved);
      knownOwners.set(key, owners);
      if (owners.length > 1) return toOperator(`several roles own the scope ${wider}`);
      if (owners[0]) return to(owners[0], `It owns the scope ${wider}, where the problem lies.`);
    }
    return toOperator(`no role has authority over ${listed(scope)}`);
  };

  const toSupervisor = (roles: readonly Role[], concern: Concern): Recipient => {
    const names = listed(roles.map(({ label }) => label));
    const scope = [...new Set([...concern.scope, ...roles.flatMap((role) => role.scope)])];
    const lines = roles.map((role) => lineAbove(world, role));
    const common = lines.map(({ above }) => above).reduce((kept, above) => kept.filter((role) => above.includes(role)));
    const supervisor = common.find((role) => fits(role, scope, concern.reserved));
    if (supervisor) {
      const kind = concern.reserved ? 'person' : 'available supervisor';
      return to(supervisor, `It is the nearest ${kind} over ${names} whose scope covers the problem.`);
    }
    const ends = listed([...new Set(lines.map(({ end }) => end))]);
    if (common.length > 0) {
      const lack = concern.reserved ? 'is an available person' : 'is available';
      return toOperator(`no supervisor over ${names} ${lack} with a scope that covers the problem, and ${ends}`);
    }
    const areTrees = lines.every(({ above, end }) => above.length > 0 && end.endsWith('has no supervisor'));
    return toOperator(areTrees ? `${names} are in separate trees of supervision` : ends);
  };

  return (concern) => {
    const debtor = holderOf(world, concern.owes?.role);
    if (debtor && fits(debtor, concern.scope, concern.reserved)) {
      return to(debtor, `It ${concern.owes?.because}, is available, and its scope covers the problem.`);
    }
    const roles = [...new Set([...concern.roles, debtor?.id])].flatMap((id) => roleOf(world, id) ?? []);
    return roles.length > 0 ? toSupervisor(roles, concern) : toScopeOwner(concern);
  };
}
