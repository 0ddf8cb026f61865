import { fact, formatPercent, meanLoad, threshold, usualDevice } from '../../src/diagnosis/api.js';
import { ruleForStrain, type Strain } from './lib/strain.js';

export const INTERRUPTS_STRAIN: Strain = {
  id: 'host-interrupts',
  layer: 'CPU',
  title: 'One core has most of the system time',
  meaning:
    "One core does the kernel's work and the other cores do little of it. On a Hadoop node, the usual cause is the network card's interrupts.",
  remedy:
    "Look in /proc/interrupts for the network card's queues on that core, and spread them: run irqbalance, or set /proc/irq/N/smp_affinity. A card with one queue needs receive packet steering (rps_cpus).",
  limit: threshold(0.5, "One core's system time above the mean of the others"),
  measure: ({ coreSystem, system }, { cpus = 0 }) => {
    if (coreSystem === undefined || system === undefined) return undefined;
    return cpus > 1 ? coreSystem - Math.max(0, system * cpus - coreSystem) / (cpus - 1) : 0;
  },
  describe: (strained) =>
    `${usualDevice(strained, 'core')} spent ${formatPercent(meanLoad(strained, ({ coreSystem }) => coreSystem) ?? 0)} of its time in the kernel`,
  evidence: (strained) =>
    fact(
      'All cores',
      meanLoad(strained, ({ system }) => system),
      'share',
    ),
};
export const hostInterrupts = ruleForStrain(INTERRUPTS_STRAIN);
