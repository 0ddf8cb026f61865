import {
  defineHeuristic,
  fact,
  formatDuration,
  grade,
  type Jvm,
  type LongPause,
  plural,
  SECOND,
  steps,
} from '../../src/diagnosis/api.js';
import { isOneJvm, nameOf } from './lib/jvm.js';

export const pauseSeconds = steps([1, 5, 20, 120], 'Length of the longest pause');

export const longPauses = defineHeuristic({
  id: 'long-pauses',
  scope: 'jvm',
  title: 'A JVM stops for seconds at a time',
  explanation:
    "Judges the longest pause. Clients, ZooKeeper sessions and heartbeats time out while a JVM is paused. If no collection ran during a pause, or the collector's threads got little CPU, the rule names the host as the cause.",
  remedy:
    'For a stalled host, look for swapping, a blocked disk under the GC log, or an overcommitted virtual machine. For long full collections, use G1. More heap alone makes full collections longer.',
  needs: ['pauses'],
  options: { pauseSeconds },
  appliesTo: isOneJvm,
  judge({ jvm }, options) {
    const pauses = jvm.longPauses ?? [];
    const [longest] = pauses.toSorted((a, b) => b.ms - a.ms);
    if (!longest) return undefined;
    const isHost = longest.cause === 'host-stall' || longest.isStarved;
    const during = longest.isFull ? ' in a full collection' : '';
    const others =
      pauses.length > 1
        ? `, the longest of ${plural(pauses.length, 'pause')} of a second or more`
        : '';
    const ownCause =
      jvm.role === 'hiveserver2' && longest.isFull && !longest.cause
        ? 'hiveserver2-heap'
        : 'gc-pauses';
    return {
      cause: isHost ? 'host-stall' : ownCause,
      // No client waits for a reply from a task, so only a pause close to the task timeout matters.
      severity: grade(longest.ms / SECOND / (jvm.role === 'task' ? 4 : 1), options.pauseSeconds),
      summary: `${nameOf(jvm)} was paused for ${formatDuration(longest.ms)}${during}${others}.`,
      evidence: [fact('At', timeOf(longest, jvm))],
      advice: isHost ? hostAdvice(longest) : collectorAdvice(longest, jvm),
    };
  },
});

/** As the log itself would write it. */
function timeOf(
  { atMs }: LongPause,
  { startMs, utcOffsetMs = 0, elapsedMs }: Jvm,
): string | undefined {
  if (startMs !== undefined)
    return new Date(startMs + utcOffsetMs + atMs).toJSON()?.slice(0, 19).replace('T', ' ');
  return elapsedMs === undefined ? undefined : `${formatDuration(atMs)} into the log`;
}

function hostAdvice({ isStarved }: LongPause): string {
  const sign = isStarved
    ? 'The collector got little CPU in that time'
    : 'Garbage collection does not explain the pause';
  return `${sign}, so more heap will not help. Check the host for swapping, a blocked disk or stolen CPU.`;
}

function collectorAdvice(
  { isFull, cause }: LongPause,
  { collector, fromMonitor, role }: Jvm,
): string {
  if (cause === 'diagnostic') return 'A heap dump or histogram caused it. Take those at low load.';
  if (fromMonitor) {
    const heap = role === 'hiveserver2' ? 'HADOOP_HEAPSIZE' : '-Xmx';
    return `Add its GC log to tell whether the heap (${heap}) is too small.`;
  }
  if (collector === 'G1' || collector === 'ZGC' || collector === 'Shenandoah') {
    return isFull
      ? 'The collector did not free memory fast enough, so it paused all threads. Give it more heap or more threads (-XX:ConcGCThreads).'
      : 'Give the collector more threads (-XX:ParallelGCThreads), and remove any -Xmn.';
  }
  return 'Pauses of this collector grow with the heap. Use G1 (-XX:+UseG1GC), which works in shorter pauses.';
}
