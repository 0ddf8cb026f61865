import type { Remedy } from '../../src/diagnosis/api.js';
import {
  containerOf,
  defineHeuristic,
  fact,
  forcedShareOf,
  formatBytes,
  formatDuration,
  formatPercent,
  grade,
  liveSetOf,
  MIB,
  mildest,
  placementOf,
  plural,
  ratio,
  roundHeapMb,
  SECOND,
  type Subjects,
  set,
  steps,
  threshold,
  USUAL_SERVER_HEAP_MB,
} from '../../src/diagnosis/api.js';
import { heapPerLiveSet, isOneJvm, nameOf, resize, shortHeapCause } from './lib/jvm.js';

/** When the heap is full, the log cannot show how large the live set would have grown. */
const MIN_GROWTH = 1.5;

export const heapTooSmall = defineHeuristic({
  id: 'heap-too-small',
  scope: 'jvm',
  title: 'A JVM spends its time collecting a heap that is full',
  explanation:
    'Counts the full collections, failed collections and allocation stalls that were caused by lack of heap, and judges the five minutes in which they took longest. Collections for System.gc(), metaspace or a heap dump do not count, and the heap must still be mostly full afterwards.',
  remedy:
    'Give that JVM a heap of about three times its live set. If the larger heap fills up too, there is a memory leak: take a heap dump.',
  needs: ['pauses'],
  options: {
    pausedShare: steps([0.02, 0.05, 0.2, 0.5], 'Forced GC as a share of the worst 5 minutes'),
    pausedSeconds: steps([0.1, 2, 15, 45], 'Time spent in forced collections in the whole log'),
    collections: threshold(3, 'Fewest forced collections that are reported'),
    liveShare: threshold(0.5, 'Share of the heap that must be live'),
    heapPerLiveSet,
  },
  appliesTo: isOneJvm,
  judge(subject, options) {
    const { jvm } = subject;
    const { forced } = jvm;
    if (!forced || forced.count < options.collections) return undefined;
    const [heap, live] = [jvm.committedBytes ?? jvm.maxHeapBytes, liveSetOf(jvm)?.bytes];
    if ((ratio(live, heap) ?? 1) < options.liveShare) return undefined;
    const share = forcedShareOf(jvm);
    const fullness =
      heap && live
        ? ` Up to ${formatBytes(live)} was still in use afterwards, ${formatPercent(Math.min(1, live / heap))} of its heap.`
        : '';
    return {
      cause: shortHeapCause(jvm),
      severity: mildest([
        share === undefined ? 'moderate' : grade(share, options.pausedShare),
        grade(forced.ms / SECOND, options.pausedSeconds),
      ]),
      summary: `${nameOf(jvm)} was paused for ${formatDuration(forced.ms)} in ${plural(forced.count, 'pause')} caused by lack of heap.${fullness}`,
      evidence: [
        fact('Time paused in the worst five minutes', share, 'share'),
        fact('Longest', forced.maxMs, 'ms'),
      ],
      ...(heap && live
        ? enlarge(subject, roundHeapMb(Math.max(live * options.heapPerLiveSet, heap * MIN_GROWTH)))
        : withoutSize(subject)),
      explains: ['gc-overhead', 'long-pauses', 'concurrent-mode-failure', 'evacuation-failure'],
    };
  },
});

function enlarge(subject: Subjects['jvm'], heapMb: number): Remedy {
  const allowedMb = allowedHeapMb(subject) ?? 0;
  if (heapMb > allowedMb) return resize(subject, heapMb);
  return {
    advice: `The heap may grow to ${formatBytes(allowedMb * MIB)}, but stayed small. Start it at the size that it needs: -Xms${heapMb}m.`,
  };
}

/** A container's stdout does not state `-Xmx`, but the history of its job does. */
function allowedHeapMb({ jvm, model, settings }: Subjects['jvm']): number | undefined {
  if (jvm.maxHeapBytes) return jvm.maxHeapBytes / MIB;
  if (jvm.role !== 'task') return undefined;
  const side = placementOf(jvm, model)?.side ?? 'map';
  const { heapMb, isAssumed } = containerOf(settings.values, settings.engine, side);
  return isAssumed ? undefined : heapMb;
}

function withoutSize({ jvm, model }: Subjects['jvm']): Remedy {
  const isServer = jvm.role === 'hiveserver2';
  // Where the heap ran out, the failure proposes a size, and may know the present one.
  const hasRunOut = model.queries.some(({ errors }) =>
    errors?.some((text) => text.includes('OutOfMemoryError')),
  );
  const how = isServer
    ? "Raise HiveServer2's heap (HADOOP_HEAPSIZE in hive-env.sh) and restart it; no query setting helps."
    : 'Raise its heap (-Xmx).';
  return {
    advice: `${how} Double the heap, or add the JVM's GC log to get a size that is computed from the live set. If the larger heap fills up too, suspect a leak and take a heap dump.`,
    proposals:
      isServer && !hasRunOut
        ? [
            set(
              { HADOOP_HEAPSIZE: USUAL_SERVER_HEAP_MB },
              'or twice the present heap, if that is more',
            ),
          ]
        : [],
  };
}
