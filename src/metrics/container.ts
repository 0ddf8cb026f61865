import { type Engine, MIB, type SettingValues, type StageKind, toBytes } from '../model/index.js';

/** The heap's share of its container, as Hadoop 3 and Tez derive it. */
export const HEAP_SHARE = 0.8;
const DEFAULT_CONTAINER_MB = 1024;

export interface Container {
  /** As requested; YARN may round it up. */
  mb: number;
  heapMb: number;
  /** The JVM flags in force, where the settings hold them. */
  flags?: string;
  /** Nothing in the input gives the size, so this is the engine's default. */
  isAssumed: boolean;
}

/** What was seen of the container itself. It outranks the settings. */
export interface SeenContainer {
  containerMb?: number;
  heapMb?: number;
}

export function containerOf(
  settings: SettingValues,
  engine: Engine | undefined,
  kind: StageKind,
  seen: SeenContainer = {},
): Container {
  const positive = (name: string): number | undefined =>
    Number(settings[name]) > 0 ? Number(settings[name]) : undefined;
  // Tez sizes every task by its own key or, failing that, as a mapper.
  const tezMb = engine === 'tez' ? positive('hive.tez.container.size') : undefined;
  const side = engine === 'tez' ? 'map' : kind;
  const flags = tezMb
    ? settings['hive.tez.java.opts']
    : settings[`mapreduce.${side}.java.opts`] || settings['mapred.child.java.opts'];
  const flagHeapMb = heapFlagMb(flags);
  const share = (engine !== 'tez' && positive('mapreduce.job.heap.memory-mb.ratio')) || HEAP_SHARE;
  const derivesFromHeap = engine !== 'tez' && settings[`mapreduce.${side}.memory.mb`] === '-1';
  const derivedMb = derivesFromHeap && flagHeapMb ? Math.ceil(flagHeapMb / share) : undefined;
  const knownMb = seen.containerMb ?? tezMb ?? positive(`mapreduce.${side}.memory.mb`) ?? derivedMb;
  const mb = knownMb ?? DEFAULT_CONTAINER_MB;
  return {
    mb,
    heapMb: seen.heapMb ?? flagHeapMb ?? Math.floor(mb * share),
    flags,
    isAssumed: knownMb === undefined && !derivesFromHeap,
  };
}

/** The size in a JVM flag such as `-Xmx3g`. With several, the last wins. */
export function heapFlagMb(flags: string | undefined, flag = '-Xmx'): number | undefined {
  const last = [...(flags ?? '').matchAll(new RegExp(`${flag}(\\d+)([kmgt]?)`, 'gi'))].at(-1);
  return last && (Math.floor(toBytes(Number(last[1]), last[2]) / MIB) || undefined);
}
