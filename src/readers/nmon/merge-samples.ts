import type { HostSample } from '../../model/host.js';

const MEASURES = [
  'cpu',
  'system',
  'ioWait',
  'coreSystem',
  'memory',
  'swapBytesPerSecond',
  'diskBusy',
  'linkBytesPerSecond',
] as const;

const DEVICES = [
  ['core', 'coreSystem'],
  ['disk', 'diskBusy'],
  ['link', 'linkBytesPerSecond'],
] as const;

/** Means are weighted by time, and the device that bore the most load keeps its name. */
export function absorbSample(into: HostSample, later: HostSample): void {
  for (const [device, measure] of DEVICES) {
    if ((later[measure] ?? 0) * later.spanMs > (into[measure] ?? 0) * into.spanMs)
      into[device] = later[device];
  }
  const weight = later.spanMs / (into.spanMs + later.spanMs);
  for (const measure of MEASURES) {
    const [a, b] = [into[measure], later[measure]];
    into[measure] = a === undefined || b === undefined ? (a ?? b) : a + (b - a) * weight;
  }
  into.spanMs += later.spanMs;
}
