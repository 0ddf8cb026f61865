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
    'Compares the heap with the most that was live. It is moderate only for a long log of a JVM that really holds many spare GiB. For a task it stays low, since other tasks of the query may need more: mapper-memory and reducer-memory judge them all.',
  remedy:
    'If the log covers the busiest hours, shrink the heap. The advice leaves twice the usual room, because a log may miss the peak.',
  needs: ['live-heap', 'log-times'],
  options: {
    heapToLive: threshold(10, 'The heap is too large from this many times the live set'),
    minutes: threshold(10, 'A shorter log says too little about the load'),
    moderateMinutes: threshold(60, 'The log must be this long for a moderate finding'),
    moderateSpareGib: threshold(8, 'Memory to give back for a moderate finding'),
    pausedShare: threshold(0.02, 'A JVM that pauses more than this needs its room'),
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
