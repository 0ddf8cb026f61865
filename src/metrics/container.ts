import { engineOf } from '../engines/index.js';
import {
  type EngineName,
  MIB,
  type SettingValues,
  type StageKind,
  toBytes,
} from '../model/index.js';

/** The heap's share of its container, as Hadoop 3 and Tez derive it. */
export const HEAP_SHARE = 0.8;
const DEFAULT_CONTAINER_MB = 1024;

export interface Container {
  /** As requested; YARN may round it up. */
  mb: number;
  /** What YARN makes of that, where the settings hold its smallest container. Otherwise as requested. */
  grantedMb: number;
  heapMb: number;
  /** The JVM flags in force, where the settings hold them. */
  flags?: string;
  /** Nothing in the input gives the size, so this is the engine's default. */
  isAssumed: boolean;
}

/** What was observed of the container itself. It overrides the settings. */
export interface SeenContainer {
  containerMb?: number;
  heapMb?: number;
}

export function containerOf(
  settings: SettingValues,
  engine: EngineName | undefined,
  kind: StageKind,
  seen: SeenContainer = {},
): Container {
  const sizing = engineOf({ engine }).taskSizing(settings, kind);
  const { keys, flags, heapShare: share = HEAP_SHARE, followsHeap } = sizing;
  const flagHeapMb = heapFlagMb(flags);
  const setMb = Number(settings[keys.container]);
  const derivedMb = followsHeap && flagHeapMb ? Math.ceil(flagHeapMb / share) : undefined;
  const knownMb = seen.containerMb ?? (setMb > 0 ? setMb : derivedMb);
  const mb = knownMb ?? DEFAULT_CONTAINER_MB;
  return {
    mb,
    grantedMb: billedMb(mb, settings),
    heapMb: seen.heapMb ?? flagHeapMb ?? Math.floor(mb * share),
    flags,
    isAssumed: knownMb === undefined && !followsHeap,
  };
}

/** The Capacity Scheduler rounds to its minimum; only the Fair Scheduler has a step of its own. */
export function roundedByYarn(requestMb: number, minimumMb: number, stepMb?: number): number {
  const step = stepMb || minimumMb;
  return Math.ceil(Math.max(requestMb, minimumMb) / step) * step;
}

/** The size that a request costs. */
export function billedMb(requestMb: number, settings: SettingValues): number {
  const minimumMb = Number(settings['yarn.scheduler.minimum-allocation-mb']);
  const stepMb = Number(settings['yarn.scheduler.increment-allocation-mb']);
  return minimumMb > 0 ? roundedByYarn(requestMb, minimumMb, stepMb) : requestMb;
}

const sizeAfter = (flag: string): RegExp => new RegExp(`^.*${flag}(\\d+)([kmgt]?)`, 'is');
const HEAP_FLAG = sizeAfter('-Xmx');

/** The size in a JVM flag such as `-Xmx3g`. With several, the last wins. */
export function heapFlagMb(flags: string | undefined, flag = '-Xmx'): number | undefined {
  const pattern = flag === '-Xmx' ? HEAP_FLAG : sizeAfter(flag);
  const [, digits, unit] = pattern.exec(flags ?? '') ?? [];
  return (digits && Math.floor(toBytes(Number(digits), unit) / MIB)) || undefined;
}
