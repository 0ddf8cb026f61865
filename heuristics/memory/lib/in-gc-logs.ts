import {
  fact,
  forcedShareOf,
  formatBytes,
  formatDuration,
  formatPercent,
  grade,
  type Jvm,
  liveSetOf,
  MIB,
  maxOf,
  type Problem,
  plural,
  ranIn,
  ratio,
  roundHeapMb,
  runtimeOf,
  type StageMetrics,
  type Steps,
  type Subjects,
  slowestStageOf,
  stageFacts,
  sumOf,
} from '../../../src/diagnosis/api.js';

interface Options {
  pausedShare: Steps;
  growth: number;
  heapPerLiveSet: number;
}

/** Tasks that never end leave no counters, so only the GC logs of their containers show a full heap. */
export function judgeGcLogs(
  { stage, model }: Subjects['stage'],
  options: Options,
): Problem | undefined {
  const full = model.jvms.filter(
    (jvm) =>
      grade(forcedShareOf(jvm), options.pausedShare) !== 'none' &&
      isFull(jvm) &&
      workedFor(jvm, stage),
  );
  const liveBytes = maxOf(full.map((jvm) => liveSetOf(jvm)?.bytes));
  const heapBytes = maxOf(
    full.map(({ committedBytes, maxHeapBytes }) => committedBytes ?? maxHeapBytes),
  );
  if (!liveBytes || !heapBytes) return undefined;
  const share = maxOf(full.map(forcedShareOf)) ?? 0;
  const pausedMs = maxOf(full.map(({ forced }) => forced?.ms)) ?? 0;
  const heapMb = roundHeapMb(
    Math.max(liveBytes * options.heapPerLiveSet, heapBytes * options.growth),
  );
  const mayGrow = !stage.container.isAssumed && heapMb <= stage.container.heapMb;
  return {
    cause: 'gc-pressure',
    severity: grade(share, options.pausedShare),
    summary: `The heap of ${plural(full.length, 'task')} was full: garbage collection took up to ${formatPercent(share)} of the time, and ${formatDuration(pausedMs)} in one task.`,
    evidence: [
      stageFacts.tasks(stage),
      fact('Heap (-Xmx)', maxOf(full.map(({ maxHeapBytes }) => maxHeapBytes)), 'bytes'),
      fact('Largest heap seen', maxOf(full.map(({ committedBytes }) => committedBytes)), 'bytes'),
      fact('Live', liveBytes, 'bytes'),
    ],
    advice: mayGrow
      ? `The heap may grow, but stayed small. Start it at the size that it needs: -Xms${heapMb}m.`
      : `Give the tasks a heap of ${formatBytes(heapMb * MIB)}. More tasks do not help if each one builds the same hash table for a map join.`,
    // A query that never ended has more to gain than the time that it ran.
    gain: stage.job.status === 'succeeded' ? { ms: pausedMs } : undefined,
    proposals: mayGrow ? [] : [{ kind: 'memory', side: stage.kind, heapMb }],
    explains: ['mapper-time', 'reducer-time', 'mapper-speed', 'costly-rows', 'retries'],
  };
}

function isFull(jvm: Jvm): boolean {
  const liveShare = ratio(liveSetOf(jvm)?.bytes, jvm.committedBytes ?? jvm.maxHeapBytes) ?? 0;
  return jvm.role === 'task' && (jvm.forced?.count ?? 0) >= 3 && liveShare >= 0.5;
}

/** A container can run the tasks of many stages. This one must have been in it for much of the pauses. */
function workedFor(jvm: Jvm, stage: StageMetrics): boolean {
  const { job, attempts } = stage;
  if (!ranIn(job.query.recorded, jvm.applicationId)) return false;
  if (job.stages.every((each) => each.attempts.length === 0))
    return job.status !== 'succeeded' && stage === slowestStageOf(job.query);
  const own = attempts.filter(({ containerId }) => containerId && containerId === jvm.containerId);
  const ranMs = sumOf(own.map((attempt) => runtimeOf(attempt) ?? Number.POSITIVE_INFINITY)) ?? 0;
  return 2 * ranMs > (jvm.forced?.ms ?? 0);
}
