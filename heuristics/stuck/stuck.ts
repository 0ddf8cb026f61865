import {
  defineHeuristic,
  formatDuration,
  grade,
  MINUTE,
  mildest,
  type OptionValues,
  type Problem,
  type Severity,
  type Subjects,
  steps,
  threshold,
  worst,
} from '../../src/diagnosis/api.js';
import { isMoving, unfinishedIn } from './lib/awaited.js';
import { stallOf } from './lib/in-job.js';
import { holderFor, waitAt } from './lib/steps.js';

const OPTIONS = {
  minutes: steps([0, 2, 15, 60], 'Time without progress'),
  movingMinutes: threshold(
    10,
    'Time for which a job that still advances must have run to be more than low',
  ),
};
type Options = OptionValues<typeof OPTIONS>;

export const stuck = defineHeuristic({
  id: 'stuck',
  scope: 'query',
  title: 'What a query that has not ended waits for',
  explanation:
    'Reads the line at which a console or log stops: compiling, locks, a session, YARN, splits, containers, running tasks, moving files or statistics. The finding says what still runs and for how long, and names the usual causes. It is moderate if the input has no times, and severe at most, because the input may only be cut off. It is left out when another rule knows more about the same stage, or why the query failed.',
  remedy: 'It depends on the step. The finding says where to look.',
  needs: ['outcome'],
  options: OPTIONS,
  appliesTo: ({ query }) =>
    query.status !== 'succeeded' &&
    (!!query.recorded.stoppedAt || query.jobs.some((job) => unfinishedIn(job).length > 0)),
  judge: (subject, options) => inJob(subject, options) ?? atStep(subject, options),
});

/** An input that is shorter than the wait shows only its end, so a short standstill proves nothing. */
function gradeWait(ms: number, isShort: boolean, { minutes }: Options): Severity {
  return isShort ? 'low' : mildest([worst([grade(ms / MINUTE, minutes), 'moderate']), 'severe']);
}

function inJob({ query }: Subjects['query'], options: Options): Problem[] | undefined {
  const job = query.jobs.findLast((each) => unfinishedIn(each).length > 0);
  if (!job) return undefined;
  const stall = stallOf(job);
  if (!stall) return [];
  const { at, atMost = 'severe', ...found } = stall;
  const patience = isMoving(at) ? options.movingMinutes : options.minutes[1];
  const isShort = (at.afterMs ?? Number.POSITIVE_INFINITY) < patience * MINUTE;
  const severity = mildest([gradeWait(at.stillMs ?? 0, isShort, options), atMost]);
  return [{ ...found, severity, stage: at.stage, isGuess: true }];
}

function atStep({ query, model }: Subjects['query'], options: Options): Problem | undefined {
  const { stoppedAt, localTime } = query.recorded;
  const hasHistory = query.jobs.some(
    ({ status, stages }) =>
      status !== 'succeeded' && stages.some(({ attempts }) => attempts.length > 0),
  );
  if (!stoppedAt || query.status === 'failed' || query.status === undefined || hasHistory)
    return undefined;
  const { forMs = 0 } = stoppedAt;
  const holder = holderFor(query, model);
  // A console may not show that compiling has ended, but SHOW LOCKS does.
  const step = holder && stoppedAt.step === 'compile' ? 'lock' : stoppedAt.step;
  const { activity, ...wait } = waitAt(step, query);
  // A server's log always ends in the middle of some queries, and it times a kill.
  const isClocked = !!localTime && (model.queries.length > 1 || query.status === 'killed');
  const isShort = isClocked && forMs < options.minutes[1] * MINUTE;
  const end = query.status === 'killed' ? 'The query is killed' : 'The input ends';
  return {
    ...wait,
    ...(step === 'lock' && holder),
    severity: gradeWait(forMs, isShort, options),
    summary: `${end} while ${activity}.${forMs ? ` That has lasted ${formatDuration(forMs)}.` : ''}`,
    isGuess: true,
  };
}
