import { formatPercent, threshold } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const IO_WAIT_STRAIN: Strain = {
  id: 'host-io-wait',
  layer: 'disk',
  title: "A host's CPUs wait for I/O",
  meaning: 'Measures the time in which cores were idle and waited for a disk request.',
  remedy:
    'Read and write less data: use ORC with Snappy, filter on partitions, compress intermediate data and reduce spills. Otherwise add disks.',
  limit: threshold(0.2, 'Share of all CPU time spent waiting'),
  measure: ({ ioWait }) => ioWait,
  describe: (_, mean) => `the CPUs waited for I/O ${formatPercent(mean)} of the time`,
};
export const hostIoWait = ruleForStrain(IO_WAIT_STRAIN);
