import { fact, formatPercent, meanLoad, threshold, usualDevice } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const DISK_STRAIN: Strain = {
  id: 'host-disk',
  layer: 'disk',
  title: 'A disk is busy all the time',
  meaning:
    'Takes the busiest disk of each snapshot. An SSD or a disk array can be busy all the time and still have spare capacity, so check whether I/O wait is high too.',
  remedy:
    'Spread yarn.nodemanager.local-dirs and dfs.datanode.data.dir over all disks, and check the busy disk for faults. Compress intermediate data and reduce spills.',
  limit: threshold(0.85, 'Share of the time that the disk is busy'),
  measure: ({ diskBusy }) => diskBusy,
  describe: (strained, mean) =>
    `disk ${usualDevice(strained, 'disk')} was ${formatPercent(mean)} busy`,
  evidence: (strained) =>
    fact(
      'I/O wait',
      meanLoad(strained, ({ ioWait }) => ioWait),
      'share',
    ),
  explains: ['host-io-wait'],
};
export const hostDisk = ruleForStrain(DISK_STRAIN);
