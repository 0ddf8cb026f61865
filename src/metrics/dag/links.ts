import type { Attempt } from '../../model/index.js';
import { upstreamOf } from '../stage.js';
import type { JobMetrics, StageMetrics } from '../types.js';

/** A link of the critical path: an attempt, or a whole stage where its attempts are not all listed. */
export interface Link {
  stage: StageMetrics;
  attempt?: Attempt;
  startMs: number;
  finishMs: number;
}

function linkOf(stage: StageMetrics, attempt?: Attempt): Link | undefined {
  const { startMs, finishMs } = attempt ?? stage;
  if (startMs === undefined || finishMs === undefined) return undefined;
  return { stage, attempt, startMs, finishMs };
}

function latest(runs: (Link | undefined)[]): Link | undefined {
  return runs.reduce((a, b) => (a && (!b || a.finishMs >= b.finishMs) ? a : b), undefined);
}

/** The run that ended last of those that ended by `byMs`. */
export function lastLinkOf(stages: readonly StageMetrics[], byMs = Infinity): Link | undefined {
  const lastOfStage = (stage: StageMetrics): Link | undefined => {
    if (stage.isSample || stage.recorded.tasks.length === 0) {
      return (stage.finishMs ?? Infinity) <= byMs ? linkOf(stage) : undefined;
    }
    let last: Attempt | undefined;
    for (const task of stage.recorded.tasks) {
      // Unless the whole job was killed, a killed task did not decide when the job ended.
      const isBystander = task.status === 'killed' && stage.job.status !== 'killed';
      if (isBystander || task.startMs === undefined) continue;
      const { finishMs = Infinity } = task;
      if (finishMs <= byMs && finishMs > (last?.finishMs ?? -1)) last = task;
    }
    return last && linkOf(stage, last);
  };
  return latest(stages.map(lastOfStage));
}

/** What the run last had to wait for: the producer of its input, or an attempt that it retried. */
export function predecessorOf(run: Link): Link | undefined {
  const { stage, attempt } = run;
  const producer =
    runById(stage.job, attempt?.inputFrom) ?? lastLinkOf(sourcesOf(stage), run.finishMs);
  const causes = [runById(stage.job, attempt?.causedBy), ...siblingsOf(run)];
  return latest([producer, ...causes.filter((cause) => cause && cause.finishMs <= run.startMs)]);
}

/** Where the edges are not known, a reducer is taken to wait for whatever ended before it. */
function sourcesOf(stage: StageMetrics): StageMetrics[] {
  const { job, kind, recorded, finishMs = 0 } = stage;
  const upstream = upstreamOf(recorded, job);
  if (recorded.edges || upstream.length > 0 || kind === 'map')
    return job.stages.filter((other) => upstream.includes(other.recorded));
  return job.stages.filter((other) => (other.finishMs ?? Infinity) < finishMs);
}

/** The other attempts of the run's task. */
function siblingsOf({ stage, attempt }: Link): (Link | undefined)[] {
  const task = stage.recorded.tasks.find(
    (each) => each === attempt || each.otherAttempts?.some((other) => other === attempt),
  );
  return (task?.otherAttempts ?? [])
    .filter((other) => other !== attempt)
    .map((other) => linkOf(stage, other));
}

function runById(job: JobMetrics, id: string | undefined): Link | undefined {
  if (id === undefined) return undefined;
  for (const stage of job.stages) {
    const attempt = stage.attempts.find(({ attemptId }) => attemptId === id);
    if (attempt && !stage.isSample) return linkOf(stage, attempt);
  }
  return undefined;
}
