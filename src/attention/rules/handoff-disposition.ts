import { isOpen } from '../conditions';
import type { Debt, Run } from '../facts';
import { isStranded } from '../lookups';
import { after, type Check, cannotTell, notApplicable, type Rule, type Scene, supported } from './rule';
import { concerning, idsOf, namesOf } from './subjects';

function checkRun(scene: Scene, run: Run, stranded: readonly Debt[] | undefined): Check {
  if (run.state === 'active' || run.state === 'completed') return notApplicable(run.id, run);
  if (!stranded) return supported(run.id, run);
  if (run.mayBeSettled) return cannotTell(run.id, run);
  const names = namesOf(scene, idsOf(stranded));
  const concern = concerning(scene, [run, ...stranded]);
  return {
    verdict: after(scene.settings.followUp, run.stamp),
    cause: run.id,
    overdue: true,
    subjects: [run.id, ...idsOf(stranded)],
    watch: [run.id],
    evidence: [run, ...stranded],
    title: `Run ${run.label} ${run.state === 'failed' ? 'failed' : 'was aborted'}, and nobody has said what becomes of ${names}`,
    inference: 'The run will not finish this work, and nothing says that anyone else will.',
    request: run.remedy ?? `Record a disposition for ${names}: handed off, accepted as it is, or abandoned.`,
    concern: {
      ...concern,
      owes: { role: run.owner, because: 'supervises the run' },
      roles: run.owner ? [] : concern.roles,
    },
  };
}

export const handoffDisposition: Rule = {
  name: 'handoff-disposition',
  version: 1,
  expectation: 'The unfinished work of a failed or aborted run is handed off, accepted or abandoned.',
  priority: 'medium',
  check(scene) {
    const stranded = scene.debts.filter((debt) => isStranded(scene, debt) && isOpen(scene, debt));
    const byRun = Map.groupBy(stranded, ({ stamp }) => stamp.run);
    return scene.runs.map((run) => checkRun(scene, run, byRun.get(run.id)));
  },
};
