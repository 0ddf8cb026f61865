import { groupBy, type Jvm, type JvmPoint, MIB, MINUTE } from '../../model/index.js';
import { maxOf, minOf, ratio } from '../distribution.js';

/** The length of the stretch that `Jvm.worstSpell` covers. */
const SPELL_MS = 5 * MINUTE;
const SLICES = 6;

/** A heap for a busy HiveServer2, where nothing tells the size that it has or needs. */
export const USUAL_SERVER_HEAP_MB = 8192;

/** `-Xmx`, or else the largest size that the heap was seen at. */
export function heapBytesOf(jvm: Jvm): number | undefined {
  return jvm.maxHeapBytes ?? jvm.committedBytes;
}

/** The share of the run spent in these pauses. A single pause does not show how long the run was. */
export function shareOfRun(jvm: Jvm, ms: number | undefined): number | undefined {
  const share = (jvm.pauses ?? 0) > 1 && !jvm.fromMonitor ? ratio(ms, jvm.elapsedMs) : undefined;
  return share && Math.min(1, share);
}

/** The share of its worst five minutes, or of a shorter run, that lack of heap cost the JVM. */
export function forcedShareOf({ worstSpell, elapsedMs, fromMonitor }: Jvm): number | undefined {
  // The monitor is silent between pauses, so its lines do not tell how long the run was.
  const spellMs = elapsedMs && (fromMonitor ? SPELL_MS : Math.min(elapsedMs, SPELL_MS));
  const share = ratio(worstSpell?.ms, spellMs);
  return share && Math.min(1, share);
}

export interface LiveSet {
  bytes: number;
  /** No full collection measured it, so it includes some garbage. */
  isUpperBound: boolean;
}

/** The most memory that the JVM's live objects took. */
export function liveSetOf(jvm: Jvm): LiveSet | undefined {
  const swept = maxOf([jvm.peakLiveBytes, ...liveTrendOf(jvm)]);
  const floors = lowestPerSlice(jvm, ({ afterBytes }) => afterBytes);
  // A full collection at start-up says nothing about the load that came later.
  const lastSweepMs = jvm.timeline?.findLast(({ liveBytes }) => liveBytes !== undefined)?.atMs;
  const isStale = (lastSweepMs ?? 0) < (jvm.timeline?.at(-1)?.atMs ?? 0) / 2;
  const bytes = swept === undefined || isStale ? maxOf([swept, ...floors]) : swept;
  return bytes ? { bytes, isUpperBound: bytes !== jvm.peakLiveBytes } : undefined;
}

/** The live set in each sixth of the run in which the old generation was collected. */
export function liveTrendOf(jvm: Jvm): number[] {
  return lowestPerSlice(jvm, ({ liveBytes }) => liveBytes);
}

function lowestPerSlice(jvm: Jvm, measure: (point: JvmPoint) => number | undefined): number[] {
  const points = jvm.timeline ?? [];
  const sliceMs = ((points.at(-1)?.atMs ?? 0) + 1) / SLICES;
  const slices = groupBy(points, ({ atMs }) => Math.floor(atMs / sliceMs));
  return [...slices.values()].flatMap((slice) => minOf(slice.map(measure)) ?? []);
}

/** Up to a size that people would type. */
export function roundHeapMb(bytes: number): number {
  const stepMb = bytes > 2048 * MIB ? 1024 : 256;
  return Math.ceil(bytes / MIB / stepMb) * stepMb;
}
