import {
  fact,
  formatPercent,
  linkShareOf,
  linkSpeedsOf,
  threshold,
  usualDevice,
} from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const NETWORK_STRAIN: Strain = {
  id: 'host-network',
  layer: 'network',
  title: 'A network interface is saturated',
  meaning:
    "Compares the busier direction of the busiest interface with its speed. Where the capture does not give the speed, it assumes the slowest of 1, 10, 25, 40, 100 and 400 Gbit/s that could carry the interface's peak.",
  remedy:
    'Send less data: compress the shuffle, aggregate on the map side, and use map joins for small tables. Otherwise bond or upgrade the links.',
  limit: threshold(0.85, "Share of the interface's speed in use"),
  measure: linkShareOf,
  describe: (strained, mean) =>
    `interface ${usualDevice(strained, 'link')} ran at ${formatPercent(Math.min(1, mean))} of its speed`,
  evidence(strained, host) {
    const speed = linkSpeedsOf(host).get(usualDevice(strained, 'link'));
    const gbits = speed && `${Number((speed.bytesPerSecond * 8e-9).toPrecision(2))} Gbit/s`;
    return fact('Speed', gbits, undefined, speed?.isAssumed);
  },
};
export const hostNetwork = ruleForStrain(NETWORK_STRAIN);
