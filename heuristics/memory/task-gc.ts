import {
  defineHeuristic,
  fact,
  forBothSides,
  formatPercent,
  gcShareOf,
  grade,
  HEAP_SHARE,
  isHeapInUse,
  MINUTE,
  ranOutOfMemory,
  ratio,
  SECOND,
  savingOf,
  stageFacts,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';
import { heapPerLiveSet } from '../jvm/lib/jvm.js';
import { judgeGcLogs } from './lib/in-gc-logs.js';

/** A task that loses this much time is slow for that reason, and not for its input. */
const MOSTLY = 0.5;

export const taskGc = forBothSides(({ name, kind }) =>
  defineHeuristic({
    id: `${name}-gc`,
    scope: 'stage',
    title: `The ${name}s spend their time collecting garbage`,
    explanation:
      "Compares the time in garbage collection with the CPU time, over each stage's tasks. A few percent is normal and not worth a change. If a task's JVM never grew to half of its maximum heap (80%, if it collected for under a second), it collects garbage because the heap is still growing. A larger maximum does not help then. Where no task of a stage ended, the GC logs of its containers are judged.",
    remedy:
      'Give the tasks a larger heap. If it does not fit in the current container, make the container larger too.',
    needs: ['gc-time'],
    options: {
      gcShare: steps([0.05, 0.1, 0.2, 0.35], 'Time in garbage collection as a share of CPU time'),
      wastedMinutes: threshold(
        30,
        'Total GC time of all tasks that is reported even if it hardly delays the query',
      ),
      spareRoomSeconds: threshold(
        60,
        'The same, when the container already has room for twice the heap',
        1,
      ),
      growth: threshold(1.5, 'How many times larger the heap becomes'),
      pausedShare: steps(
        [0.1, 0.15, 0.25, 0.5],
        "Forced GC in a task's log, as a share of its worst 5 minutes",
      ),
      heapPerLiveSet,
    },
    appliesTo: ({ stage }) => !stage.recorded.llap && stage.taskCount !== 0,
    judge(subject, options) {
      const { stage, job, query } = subject;
      const share = gcShareOf(stage);
      // After an out-of-memory error, the failure sizes the heap.
      const hasDied = query.status === 'failed' && ranOutOfMemory(query);
      const lacksCounters = share === undefined || job.status !== 'succeeded';
      const inLogs = lacksCounters && !hasDied && judgeGcLogs(subject, options);
      if (inLogs) return inLogs;
      if (share === undefined) return undefined;
      const severity = grade(share, options.gcShare);
      if (severity === 'none') return undefined;
      const { GC_TIME_MILLIS: gcMs = 0, CPU_MILLISECONDS: cpuMs } = stage.counters;
      const isShortOfHeap = isHeapInUse(stage);
      const heapMb = stage.container.heapMb * options.growth;
      const hasSpareRoom = 2 * stage.container.heapMb <= HEAP_SHARE * stage.container.mb;
      const curableMs = hasSpareRoom
        ? options.spareRoomSeconds * SECOND
        : options.wastedMinutes * MINUTE;
      const lostShare = Math.min(share, ratio(gcMs, stage.containerMs) ?? share);
      return {
        cause: 'gc-pressure',
        severity,
        summary: `${formatPercent(share)} of the tasks' CPU time was spent on garbage collection.`,
        evidence: [
          stageFacts.tasks(stage),
          stageFacts.runtime(stage),
          fact('Average GC time', ratio(gcMs, stage.taskCount), 'ms'),
          fact('Average CPU time', ratio(cpuMs, stage.taskCount), 'ms'),
          stageFacts.heap(stage),
        ],
        advice: isShortOfHeap
          ? 'Give the tasks more heap. If the share stays high, look for a UDF or an aggregate that holds many objects.'
          : 'The heap was never full, so a larger -Xmx will not help. The JVMs collect garbage while their heaps are still small. Use fewer, longer tasks, or a larger -Xms.',
        gain: { ms: savingOf(stage, lostShare).ms ?? gcMs / (stage.taskCount ?? 1) },
        recurs: isShortOfHeap && gcMs >= curableMs,
        // If the heap size is only an assumed default, a "larger" value could be below the real one.
        proposals:
          isShortOfHeap && !stage.container.isAssumed
            ? [{ kind: 'memory', side: kind, heapMb }]
            : [],
        explains: ['mapper-speed', ...(isShortOfHeap && share >= MOSTLY ? ['mapper-time'] : [])],
      };
    },
  }),
);
