import type { Candidate, Verdict } from '../facts';
import { labelOf } from '../lookups';
import { shortCommit } from '../wording';
import { afterGrace, type Check, newest, notApplicable, type Rule, type Scene, supported } from './rule';
import { concerning } from './subjects';

/** A check is of a commit under a gate. A review is of the commit, unless it names a gate too. */
function isOf(verdict: Verdict, candidate: Candidate): boolean {
  const sameGate = candidate.gate === undefined || verdict.gate === undefined || verdict.gate === candidate.gate;
  return verdict.commit.toLowerCase() === candidate.commit.toLowerCase() && sameGate;
}

/** The verdict of one kind that speaks for the candidate: the latest on it, else the latest of all. */
function deciding(verdicts: readonly Verdict[], candidate: Candidate): Verdict {
  const own = verdicts.filter((verdict) => isOf(verdict, candidate));
  return newest((own.length > 0 ? own : verdicts).toReversed());
}

function flaw(verdict: Verdict, candidate: Candidate): string | undefined {
  if (isOf(verdict, candidate)) return verdict.passed ? undefined : `its ${verdict.of} failed`;
  const isSameCommit = isOf({ ...verdict, gate: undefined }, candidate);
  const other = isSameCommit ? 'an earlier gate' : `another commit, ${shortCommit(verdict.commit)}`;
  return `its ${verdict.of} belongs to ${other}`;
}

function checkCandidate(scene: Scene, candidate: Candidate): Check {
  const { work: id, stamp } = candidate;
  if (!candidate.ready) return notApplicable(id, candidate);
  const kinds = Map.groupBy(scene.verdicts.get(id) ?? [], (verdict) => verdict.of);
  const verdicts = [...kinds.values()].map((ofKind) => deciding(ofKind, candidate));
  const flaws = verdicts.flatMap((verdict) => flaw(verdict, candidate) ?? []);
  const lacksGate = candidate.gate && verdicts.some((verdict) => verdict.of === 'check' && !verdict.gate);
  if (flaws.length === 0 && verdicts.length > 0 && !lacksGate) return supported(id, newest(verdicts));

  const item = scene.items.get(id);
  const label = labelOf(scene, id);
  const commit = shortCommit(candidate.commit);
  const gap = lacksGate ? 'its check does not say which gate it ran' : 'no review or check is recorded';
  return {
    verdict: afterGrace(scene, stamp, stamp.at, flaws.length > 0 ? 'violated' : 'unknown'),
    cause: id,
    subjects: [id],
    context: [candidate.acceptor, ...verdicts.map((verdict) => verdict.stamp.by)],
    evidence: [candidate, ...verdicts],
    title: `${label} is shown as ready at ${commit}, but ${flaws.join(', and ') || gap}`,
    inference: 'Accepting it now would accept something that has not been shown to pass.',
    unknowns: [`Whether ${commit} would pass its review and its current gate.`],
    request: `Have exactly ${commit} checked and reviewed before it is accepted, or stop showing ${label} as ready.`,
    concern: {
      ...concerning(scene, item ? [item] : []),
      owes: { role: candidate.acceptor, because: 'owns the acceptance of this work' },
    },
  };
}

export const exactCandidate: Rule = {
  name: 'exact-candidate',
  version: 1,
  expectation: 'What is shown as ready is the very commit that was reviewed and checked, under the current gate.',
  priority: 'high',
  check: (scene) => [...scene.candidates.values()].map((candidate) => checkCandidate(scene, candidate)),
};
