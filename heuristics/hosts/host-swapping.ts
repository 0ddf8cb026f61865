import { fact, formatBytes, MIB, meanLoad, threshold } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const SWAPPING_STRAIN: Strain = {
  id: 'host-swapping',
  layer: 'memory',
  title: 'A host swaps',
  meaning: 'Counts pages moved to and from swap. Pages that only stay in swap do no harm.',
  remedy:
    "The processes on the host are allowed more memory than the host has. Lower yarn.nodemanager.resource.memory-mb, or the other services' heaps, and set vm.swappiness=1.",
  limit: threshold(1, 'MiB swapped in and out per second'),
  measure: ({ swapBytesPerSecond: rate }) => rate && rate / MIB,
  describe: (_, mean) => `it swapped ${formatBytes(mean * MIB)} per second`,
  evidence: (strained) =>
    fact(
      'Memory used',
      meanLoad(strained, ({ memory }) => memory),
      'share',
    ),
  explains: ['host-disk', 'host-io-wait'],
};
export const hostSwapping = ruleForStrain(SWAPPING_STRAIN);
