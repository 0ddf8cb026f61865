import {
  containerGbHours,
  defineHeuristic,
  distribution,
  fact,
  formatNumber,
  formatPercent,
  grade,
  lacksHistory,
  mildest,
  ratio,
  stageFacts,
  steps,
  sumOf,
  type TaskMetrics,
  threshold,
} from '../../src/diagnosis/api.js';

export const locality = defineHeuristic({
  id: 'locality',
  scope: 'stage',
  title: 'Mappers were slow because they read their data from other nodes',
  explanation:
    'Reading across the network is often no slower, so a low share of data-local tasks is reported only when the others took longer for each byte. A vertex with no data-local task, as on object storage, is not judged.',
  remedy:
    "Spread the table's blocks over the nodes that run tasks. Or raise tez.am.container.reuse.locality.delay-allocation-millis, so that Tez waits longer for a local container.",
  needs: ['task-count'],
  options: {
    localShare: threshold(0.5, 'With this share of data-local tasks or more, the vertex is fine'),
    slowdown: steps([1.25, 1.5, 3, 10], 'How many times longer the other tasks take for each byte'),
    fewestTasks: threshold(5, 'Tasks that each of the two groups needs'),
  },
  appliesTo: ({ stage }) => stage.kind === 'map' && (stage.counters.DATA_LOCAL_TASKS ?? 0) > 0,
  judge({ stage, job }, options) {
    const localShare = ratio(stage.counters.DATA_LOCAL_TASKS, stage.taskCount) ?? 1;
    if (localShare >= options.localShare) return undefined;
    if (stage.isSample || stage.tasks.length === 0) return lacksHistory('task times', job);
    const local = paceOf(stage.tasks.filter(isLocal));
    const others = stage.tasks.filter((task) => !isLocal(task));
    const remote = paceOf(others);
    if (!local || !remote || Math.min(local.count, remote.count) < options.fewestTasks)
      return undefined;
    // Small leftover splits are rarely local, and start-up time makes them look slow per byte.
    const slowdown = Math.min(
      ratio(remote.msPerByte, local.msPerByte) ?? 0,
      ratio(remote.ms, local.ms) ?? 0,
    );
    const lostMs =
      (sumOf(others.map(({ workMs }) => workMs)) ?? 0) * (1 - 1 / Math.max(1, slowdown));
    return {
      cause: 'poor-locality',
      severity: mildest([grade(slowdown, options.slowdown), 'severe']),
      summary: `Only ${formatPercent(localShare)} of the tasks ran where their data is; the others took ${formatNumber(slowdown)} times as long.`,
      evidence: [
        stageFacts.tasks(stage),
        fact('Median data-local task', local.ms, 'ms'),
        fact('Median other task', remote.ms, 'ms'),
      ],
      advice:
        "Ask an administrator whether the table's blocks are on only a few nodes, or on nodes outside this queue. If they are well spread, start the session with a higher tez.am.container.reuse.locality.delay-allocation-millis.",
      gain: {
        ms: (stage.durationMs ?? 0) * (ratio(lostMs, stage.containerMs) ?? 0),
        gbHours: containerGbHours(stage, lostMs),
      },
      explains: ['mapper-speed'],
    };
  },
});

function isLocal({ recorded }: TaskMetrics): boolean {
  return (recorded.counters?.DATA_LOCAL_TASKS ?? 0) > 0;
}

/** Medians. */
function paceOf(
  tasks: readonly TaskMetrics[],
): { count: number; ms: number; msPerByte: number } | undefined {
  const pace = distribution(tasks.map(({ workMs, inputBytes }) => ratio(workMs, inputBytes)));
  const work = distribution(tasks.map(({ workMs }) => workMs));
  return pace && work && { count: pace.count, ms: work.median, msPerByte: pace.median };
}
