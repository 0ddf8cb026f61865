import { fact, formatPercent, meanLoad, threshold, usualDevice } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const DISK_STRAIN: Strain = {
  id: 'host-disk',
  layer: 'disk',
  title: 'A disk is busy all the time',
  meaning:
    'Takes the busiest disk of each snapshot. An SSD or an array can be always busy and still have room, so see whether I/O wait comes with it.',
  remedy:
    'Spread yarn.nodemanager.local-dirs and dfs.datanode.data.dir over all disks, and check that disk for faults. Compress intermediate data and cut spills.',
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
