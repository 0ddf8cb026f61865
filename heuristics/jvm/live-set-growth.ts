import {
  defineHeuristic,
  fact,
  formatBytes,
  formatDuration,
  grade,
  heapBytesOf,
  liveTrendOf,
  MINUTE,
  mildest,
  ratio,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';
import { hasGcLog } from './lib/jvm.js';

const MIN_READINGS = 4;
/** A full cache still grows a little, which is not a leak. */
const MIN_RISE = 1.02;

export const liveSetGrowth = defineHeuristic({
  id: 'live-set-growth',
  scope: 'jvm',
  title: "A JVM's live set keeps growing",
  explanation:
    'Divides the log into six parts. In each part, it takes the lowest heap use after a collection of the old generation. It reports a finding when that value rises in every part, up to the end of the log. Tasks are left out: their hash tables are meant to grow.',
  remedy:
    'A larger heap only delays the failure. Take a heap dump and look at the largest retained objects; in HiveServer2, look first for sessions and operations that clients never close.',
  needs: ['live-heap', 'log-times'],
  options: {
    growth: threshold(1.5, 'The last live set, in multiples of the first'),
    minutes: threshold(20, 'Shortest log that is judged, to exclude the JVM warm-up'),
    liveShare: steps([0.1, 0.4, 0.7, 0.95], 'Share of the heap that is live at the end'),
  },
  appliesTo: (subject) => hasGcLog(subject) && subject.jvm.role !== 'task',
  judge({ jvm }, options) {
    const trend = liveTrendOf(jvm);
    const [first = 0, last = 0, elapsedMs = 0] = [trend[0], trend.at(-1), jvm.elapsedMs];
    const keepsRising = trend.every((bytes, index) => bytes > (trend[index - 1] ?? 0) * MIN_RISE);
    if (trend.length < MIN_READINGS || elapsedMs < options.minutes * MINUTE) return undefined;
    if (!keepsRising || last < first * options.growth) return undefined;
    const share = ratio(last, heapBytesOf(jvm));
    return {
      cause: 'memory-leak',
      severity: mildest([grade(share, options.liveShare), 'severe']),
      summary: `The live set grew from ${formatBytes(first)} to ${formatBytes(last)} in ${formatDuration(elapsedMs)}, and never shrank.`,
      evidence: [
        fact('Live', trend.map(formatBytes).join(' > ')),
        fact('Of the heap', share, 'share'),
      ],
      advice:
        'Unless the load grew at the same rate, this is a memory leak, and a larger heap only delays the failure. Take a heap dump. The JVM is paused while the dump is written.',
      statements: ['jmap -dump:live,format=b,file=heap.hprof PID'],
    };
  },
});
