import type { JobMetrics, StageMetrics } from '../metrics/index.js';
import { compareText } from '../model/index.js';
import { messageOf } from '../model/user-error.js';
import type { Settings } from '../tuning/index.js';
import type { Problem, RuleScope, Subjects } from './heuristic.js';
import type { ActiveRule } from './policy.js';
import type { Checks } from './report.js';

/** A problem, with the rule that found it and where. */
export interface PlacedProblem extends Problem {
  rule: string;
  explainedBy?: string;
  settings: Settings;
}

type Placed = { settings: Settings; stage?: StageMetrics; job?: JobMetrics };

export type SubjectLists = { [Scope in RuleScope]?: Subjects[Scope][] };

/** Runs each rule on each subject of its scope. A rule that throws does not stop the others. */
export function runRules(
  rules: ActiveRule[],
  subjects: SubjectLists,
): { found: PlacedProblem[]; checks: Checks } {
  const found: PlacedProblem[] = [];
  const checks: Checks = { passed: [], missing: [], crashed: [] };
  for (const { heuristic, options } of rules) {
    const ofScope = subjects[heuristic.scope];
    if (!ofScope?.length) continue;
    const rule = heuristic.id;
    const before = found.length;
    let judged = false;
    let lacks: string | undefined;
    try {
      for (const subject of ofScope) {
        if (heuristic.appliesTo?.(subject) === false) continue;
        const verdict = heuristic.judge(subject, options);
        judged = true;
        if (!verdict) continue;
        if ('lacks' in verdict) lacks ??= neverRan(subject) ? undefined : verdict.lacks;
        else
          for (const problem of Array.isArray(verdict) ? verdict : [verdict])
            if (problem.severity !== 'none') found.push(place(problem, rule, subject));
      }
    } catch (error) {
      checks.crashed.push({ rule, message: messageOf(error) });
      continue;
    }
    if (lacks) checks.missing.push({ rule, lacks });
    else if (judged && found.length === before) checks.passed.push(rule);
  }
  checks.missing.sort((a, b) => compareText(a.rule, b.rule));
  return { found, checks };
}

function place(problem: Problem, rule: string, subject: Placed): PlacedProblem {
  const stage = problem.stage ?? subject.stage;
  return {
    ...problem,
    rule,
    stage,
    job: stage?.job ?? problem.job ?? subject.job,
    settings: subject.settings,
  };
}

/** The job ended before any of the stage's tasks did, so no other input has more to tell. */
function neverRan({ stage }: Placed): boolean {
  if (!stage || stage.tasks.length > 0 || stage.job.status === 'succeeded') return false;
  return stage.job.stages.some(({ attempts }) => attempts.length > 0);
}
