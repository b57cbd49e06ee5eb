import type { Claim } from '../facts';
import { activityOf, roleOf, runOf } from '../lookups';
import { enclosing, issueId } from '../scope';
import { afterGrace, type Check, type Fault, newest, notApplicable, type Rule, type Scene, supported } from './rule';
import { concerning, namesOf, owedBy } from './subjects';

function isInForce(scene: Scene, claim: Claim): boolean {
  const run = runOf(scene, claim);
  const hasEnded = run && run.state !== 'active';
  return claim.mode === 'write' && !hasEnded && !roleOf(scene, claim.holder)?.retired;
}

function isSilent(scene: Scene, holder: string): boolean {
  const role = roleOf(scene, holder);
  return role !== undefined && !role.person && !activityOf(scene, holder);
}

function contested(scene: Scene, scope: string, claims: readonly Claim[]): Fault {
  const holders = [...new Set(claims.map(({ holder }) => holder))].sort();
  const silent = holders.filter((holder) => isSilent(scene, holder));
  const { stamp } = newest(claims);
  const names = namesOf(scene, holders);
  const what = issueId(scope, scene.settings.repo);
  const items = holders.flatMap((holder) => scene.items.get(holder) ?? []);
  return {
    verdict: afterGrace(scene, stamp, stamp.at, holders.length - silent.length > 1 ? 'violated' : 'unknown'),
    cause: scope,
    subjects: holders,
    context: [what],
    evidence: [...claims],
    title: `${names} each own ${what}`,
    inference: 'Two owners of one scope can redo or undo the work of the other.',
    unknowns: silent.length > 0 ? [`Whether ${namesOf(scene, silent)} is still active.`] : [],
    request: `Decide which of ${names} owns ${what}. Have the others hand over what they did and let it go.`,
    concern: items.every(({ kind }) => kind === 'run')
      ? owedBy(scene, items, 'started these runs')
      : { roles: concerning(scene, items).roles, scope: [scope] },
  };
}

export const exclusiveOwner: Rule = {
  name: 'exclusive-owner',
  version: 1,
  expectation: 'An issue or a scope has one active owner.',
  priority: 'high',
  check(scene) {
    const all = [...scene.claims.values()];
    const inForce = all.filter((claim) => isInForce(scene, claim));
    const claimed = new Set(inForce.map(({ scope }) => scope));
    // A claim overlaps those above it, so claims meet at the widest claimed scope that encloses them.
    const overlapping = Map.groupBy(
      inForce,
      ({ scope }) => enclosing(scope).findLast((wider) => claimed.has(wider)) ?? scope,
    );

    const checks: Check[] = [];
    const contenders = new Set<string>();
    for (const [scope, claims] of overlapping) {
      if (claims.every(({ holder }) => holder === claims[0]?.holder)) continue;
      checks.push(contested(scene, scope, claims));
      for (const { holder } of claims) contenders.add(holder);
    }
    for (const claim of all.filter(({ holder }) => !contenders.has(holder))) {
      checks.push((isInForce(scene, claim) ? supported : notApplicable)(claim.holder, claim));
    }
    return checks;
  },
};
