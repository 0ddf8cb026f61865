import type { Attempt } from '../../model/index.js';
import { minOf } from '../distribution.js';
import { memoise } from '../memoise.js';
import type { JobMetrics, StageMetrics } from '../types.js';
import { type Link, lastLinkOf, predecessorOf } from './links.js';

/**
 * `containers` is waiting for one and launching it. `input` is generating splits and fetching
 * upstream output. `other` is the job's set-up and commit.
 */
export type PathActivity = 'containers' | 'input' | 'work' | 'other';

export interface PathStep {
  activity: PathActivity;
  startMs: number;
  finishMs: number;
  stage?: StageMetrics;
  /** Absent where the stage's tasks are not all listed: its whole span then counts as work. */
  attempt?: Attempt;
}

export interface CriticalPath {
  /** In order, with no gap or overlap, from the job's start to its end. */
  steps: PathStep[];
  /** In order. */
  stages: StageMetrics[];
  totalsMs: Record<PathActivity, number>;
}

/** The chain of attempts that decided when the job ended. Undefined without times or an end. */
export const criticalPathOf = memoise((job: JobMetrics): CriticalPath | undefined => {
  const last = job.status === 'incomplete' ? undefined : lastLinkOf(job.stages);
  if (!last) return undefined;
  const jobStartMs =
    job.recorded.startMs ?? minOf(job.stages.map(({ startMs }) => startMs)) ?? last.startMs;
  const steps: PathStep[] = [];
  let reachedMs = Math.max(job.recorded.finishMs ?? 0, last.finishMs);
  const stepBack = (activity: PathActivity, toMs: number, run?: Link): void => {
    const startMs = Math.max(toMs, jobStartMs);
    if (startMs >= reachedMs) return;
    steps.push({
      activity,
      startMs,
      finishMs: reachedMs,
      stage: run?.stage,
      attempt: run?.attempt,
    });
    reachedMs = startMs;
  };

  stepBack('other', last.finishMs);
  const passed = new Set<object>();
  for (let run: Link | undefined = last; run && !passed.has(run.attempt ?? run.stage); ) {
    passed.add(run.attempt ?? run.stage);
    const before = predecessorOf(run);
    const { initStartMs, initFinishMs } = run.stage.recorded;
    const freeMs = before?.finishMs ?? initStartMs ?? jobStartMs;
    stepBack('work', Math.max(freeMs, fetchedMs(run)), run);
    stepBack('input', Math.max(freeMs, run.startMs), run);
    stepBack('containers', Math.max(freeMs, run.attempt?.createdMs ?? initFinishMs ?? 0), run);
    stepBack('input', freeMs, run);
    run = before;
  }
  stepBack('other', jobStartMs);

  steps.reverse();
  const totalsMs = { containers: 0, input: 0, work: 0, other: 0 };
  for (const step of steps) totalsMs[step.activity] += step.finishMs - step.startMs;
  const stages = [...new Set(steps.map(({ stage }) => stage))].filter((stage) => !!stage);
  return { steps, stages, totalsMs };
});

/** False also when that cannot be told. */
export function isOffCriticalPath(stage: StageMetrics): boolean {
  const { job } = stage;
  const isGraphKnown = job.stages.every(({ recorded, finishMs }) => recorded.edges && finishMs);
  return isGraphKnown && criticalPathOf(job)?.stages.includes(stage) === false;
}

/** When a run had fetched its input. Tez adds the times of several inputs up, so one is needed. */
function fetchedMs({ stage, attempt, startMs }: Link): number {
  const fetchMs = stage.recorded.edges?.length === 1 ? attempt?.counters?.SHUFFLE_PHASE_TIME : 0;
  return attempt?.shuffleFinishMs ?? startMs + (fetchMs ?? 0);
}
