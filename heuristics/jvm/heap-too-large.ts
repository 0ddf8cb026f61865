import {
  defineHeuristic,
  formatBytes,
  formatDuration,
  GIB,
  heapBytesOf,
  liveSetOf,
  MIB,
  MINUTE,
  roundHeapMb,
  shareOfRun,
  threshold,
} from '../../src/diagnosis/api.js';
import { hasGcLog, heapPerLiveSet, resize } from './lib/jvm.js';

/** Below this, a heap leaves no room for one large query or result. */
const MIN_HEAP_BYTES = GIB;

export const heapTooLarge = defineHeuristic({
  id: 'heap-too-large',
  scope: 'jvm',
  title: 'A JVM has far more heap than it uses',
  explanation:
    'Compares the heap size with the largest live set (the heap still in use after a collection). The finding is moderate only if the log is long and the JVM really holds many unused GiB. For a task it is always low, because other tasks of the query may need more heap. The rules mapper-memory and reducer-memory judge all tasks together.',
  remedy:
    'If the log covers the busiest hours, shrink the heap. The advice leaves twice the usual margin, because the log may not include the peak load.',
  needs: ['live-heap', 'log-times'],
  options: {
    heapToLive: threshold(10, 'Heap size, in multiples of the live set, that is too large'),
    minutes: threshold(10, 'Shortest log that is judged'),
    moderateMinutes: threshold(60, 'The log must be this long for a moderate finding'),
    moderateSpareGib: threshold(8, 'Memory that must be saved for a moderate finding'),
    pausedShare: threshold(0.02, 'A JVM that pauses more than this keeps its heap size'),
    heapPerLiveSet,
  },
  appliesTo: hasGcLog,
  judge(subject, options) {
    const { jvm } = subject;
    const [heap, live, elapsedMs] = [heapBytesOf(jvm), liveSetOf(jvm)?.bytes, jvm.elapsedMs ?? 0];
    if (!heap || !live || elapsedMs < options.minutes * MINUTE) return undefined;
    const isBusy = (shareOfRun(jvm, jvm.totalPauseMs) ?? 0) > options.pausedShare;
    const heapMb = roundHeapMb(Math.max(2 * live * options.heapPerLiveSet, MIN_HEAP_BYTES));
    if (isBusy || heap < live * options.heapToLive || heapMb * MIB > heap * 0.75) return undefined;
    const matters =
      jvm.role !== 'task' &&
      elapsedMs >= options.moderateMinutes * MINUTE &&
      (jvm.committedBytes ?? heap) - heapMb * MIB >= options.moderateSpareGib * GIB;
    const { advice, proposals } = resize(subject, heapMb);
    return {
      cause: 'heap-too-large',
      severity: matters ? 'moderate' : 'low',
      summary: `At most ${formatBytes(live)} of a ${formatBytes(heap)} heap was live in ${formatDuration(elapsedMs)}.`,
      advice: `Check that the log covers the heaviest load. ${advice}`,
      proposals,
    };
  },
});
