import { roundDown } from '../metrics/index.js';
import type { SettingValues } from '../model/index.js';
import { hasUnsafeName } from '../sql/names.js';
import type { Settings } from '../tuning/index.js';
import { resolve } from '../tuning/resolve.js';
import type { Gain } from './heuristic.js';
import { orderProblems } from './order-problems.js';
import type { Policy } from './policy.js';
import type { Diagnosed, Finding } from './report.js';
import type { PlacedProblem } from './run-rules.js';
import { runRules, type SubjectLists } from './run-rules.js';
import { isAtLeast, worst } from './severity.js';
import { stakesFor, weigh, withinRun } from './stakes.js';
import { triedBefore } from './tried.js';

/** Failures that leave open what the query was doing. */
const SAYS_NOT_WHY = ['unknown-failure', 'query-timeout'];

/** From subjects to findings and settings, for one query, JVM, host or table. */
export function judge(
  subjects: SubjectLists,
  policy: Policy,
  { withSettings = true } = {},
): Diagnosed {
  const { query, model, runs = [] } = subjects.query?.[0] ?? {};
  const { found, checks } = runRules(policy, subjects);
  const stakes = stakesFor(policy, query);
  const weighed = found.map((each) => weigh(withinRun(each, query), stakes));
  const kept = weighed.filter(({ severity }) => severity !== 'none');
  const ordered = orderProblems(withoutGuesses(kept), stakes);
  const proposals = ordered.flatMap(({ severity, proposals = [], rule, settings }, rank) =>
    withSettings && isAtLeast(severity, 'moderate')
      ? proposals.map((proposal) => ({ proposal, rule, rank, settings }))
      : [],
  );
  const objectionTo = (changes: SettingValues, settings: Settings): string | undefined =>
    triedBefore(changes, settings, runs, query?.id);
  const spoke = new Set([...kept, ...checks.missing].map(({ rule }) => rule));
  const tooSmall = weighed.map(({ rule }) => rule).filter((rule) => !spoke.has(rule));
  return {
    severity: worst(ordered.map(({ severity }) => severity)),
    findings: ordered.map(toFinding),
    ...resolve(proposals, { query, model, objectionTo }, policy.pinned),
    checks: { ...checks, passed: [...new Set([...checks.passed, ...tooSmall])].sort() },
  };
}

function withoutGuesses(found: PlacedProblem[]): PlacedProblem[] {
  const knowsBetter = (other: PlacedProblem, guess: PlacedProblem): boolean =>
    !other.isGuess &&
    isAtLeast(other.severity, guess.severity) &&
    ((!!other.isFatal && !SAYS_NOT_WHY.includes(other.cause)) ||
      other.cause === guess.cause ||
      (!!guess.stage && other.stage === guess.stage));
  return found.filter((each) => !each.isGuess || !found.some((other) => knowsBetter(other, each)));
}

function toFinding(found: PlacedProblem): Finding {
  return {
    rule: found.rule,
    cause: found.cause,
    severity: found.severity,
    summary: found.summary,
    job: found.job?.recorded.id,
    planStage: found.job?.recorded.planStage,
    stage: found.stage?.name,
    file: found.file,
    line: found.line,
    evidence: found.evidence?.filter((row) => row !== undefined) ?? [],
    advice: found.advice,
    statements: found.statements?.some(hasUnsafeName) ? [] : (found.statements ?? []),
    gain: found.gain && roundGain(found.gain),
    explainedBy: found.explainedBy,
  };
}

/** Two digits, so that an estimate claims no false precision. */
function roundGain({ ms, gbHours }: Gain): Gain {
  const coarse = (value?: number): number | undefined =>
    value && value > 0 ? roundDown(value) : undefined;
  return { ms: coarse(ms), gbHours: coarse(gbHours) };
}
