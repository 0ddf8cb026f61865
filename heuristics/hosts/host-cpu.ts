import { fact, formatPercent, meanLoad, threshold } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const CPU_STRAIN: Strain = {
  id: 'host-cpu',
  layer: 'CPU',
  title: "A host's CPUs are saturated",
  meaning: 'Adds up user, system and stolen time over all cores.',
  remedy:
    'Running more tasks at once will not help. Reduce the work for each row (vectorised execution, ORC, Snappy in place of gzip, cheaper UDFs), or add nodes.',
  limit: threshold(0.9, 'Share of all CPU time in use'),
  measure: ({ cpu }) => cpu,
  describe: (_, mean) => `the CPUs were ${formatPercent(mean)} busy`,
  evidence: (strained) =>
    fact(
      'System time',
      meanLoad(strained, ({ system }) => system),
      'share',
    ),
};
export const hostCpu = ruleForStrain(CPU_STRAIN);
