import {
  ascending,
  chooseTasks,
  defineHeuristic,
  downstreamOf,
  formatDuration,
  grade,
  isOffCriticalPath,
  mildest,
  plural,
  type StageMetrics,
  slotsOf,
  stageFacts,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';

/** Tez's grouping hits a number of mappers only roughly, so they are made short instead. */
const SHORT_WAVES = 4;

export const lastWave = defineHeuristic({
  id: 'last-wave',
  scope: 'stage',
  title: "A stage's last wave is nearly empty",
  explanation:
    'Tasks run in waves, with one task in each available container. If the last wave has only a few tasks, most containers are idle while they run. This counts only on the critical path, and only while no other stage was there to use the containers.',
  remedy: 'Choose a number of reducers that fills every wave, or use more and shorter mappers.',
  needs: ['task-times'],
  options: {
    fullness: steps(
      [0.5, 0.35, 0.15, 0.05],
      'Tasks in the last wave, as a share of the tasks that can run at once',
    ),
    tailShare: steps([0.1, 0.15, 0.3, 0.5], "The last wave's time as a share of the stage's time"),
    mostWaves: threshold(4, 'With more waves than this, the last one matters little'),
  },
  appliesTo: ({ stage, job }) =>
    job.status === 'succeeded' &&
    stage.tasks.length > 2 &&
    !stage.isSample &&
    !isOffCriticalPath(stage),
  judge({ stage, query, settings }, options) {
    const { count: slots, isLimit } = slotsOf(query, settings.cluster);
    const tasks = stage.tasks.length;
    const left = tasks % slots;
    if (!isLimit || left === 0 || tasks < slots || tasks > options.mostWaves * slots)
      return undefined;
    const tailMs = tailOf(stage, left);
    const severity = mildest([
      grade(left / slots, options.fullness),
      grade(tailMs / (stage.durationMs || 1), options.tailShare),
    ]);
    if (severity === 'none') return undefined;
    const aim =
      stage.kind === 'reduce' ? tasks - left + slots : Math.max(2 * tasks, SHORT_WAVES * slots);
    const { count, gain, proposal } = chooseTasks(stage, settings, aim, aim);
    return {
      cause: 'partial-last-wave',
      severity,
      summary: `For the last ${formatDuration(tailMs)}, ${plural(left, 'task')} ran, although there was room for ${slots}.`,
      evidence: [stageFacts.tasks(stage), stageFacts.runtime(stage)],
      advice: `Aim for ${plural(count, 'task')}, if the queue usually has as much capacity as in this run.`,
      gain: { ms: Math.min(gain.ms, tailMs * (1 - left / slots)) },
      proposals: proposal ? [proposal] : [],
    };
  },
});

/** How long only the last tasks ran. Any time beyond that of a typical task is skew. */
function tailOf(stage: StageMetrics, left: number): number {
  const finishes = ascending(stage.tasks.map(({ recorded }) => recorded.finishMs ?? 0));
  const finishMs = stage.finishMs ?? 0;
  const waiting = downstreamOf(stage);
  const others = stage.job.stages
    .filter(
      (other) => other !== stage && !waiting.includes(other) && (other.startMs ?? 0) < finishMs,
    )
    .map((other) => other.finishMs ?? 0);
  const aloneFromMs = Math.max(finishes.at(-left - 1) ?? 0, ...others);
  return Math.max(0, Math.min(finishMs - aloneFromMs, stage.work?.median ?? 0));
}
