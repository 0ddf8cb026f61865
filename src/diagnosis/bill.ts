import { engineOf } from '../engines/index.js';
import {
  billedMb,
  type Cost,
  costOf,
  hasOwnContainers,
  type JobMetrics,
  ratio,
  type StageMetrics,
  sumOf,
} from '../metrics/index.js';
import { gbHours, HOUR } from '../model/index.js';
import { type Cluster, Settings } from '../tuning/index.js';

const GRAIN = 2 ** -32;

/** What a run held of the cluster. `gbHours` is the memory of its tasks. */
export interface Bill extends Cost {
  /** The memory of its application masters, for as long as its jobs ran. */
  masterGbHours?: number;
  /** The cores of its tasks and masters, times their run time. */
  vcoreHours?: number;
}

/** Absent when the input does not show how long the tasks ran. */
export function billOf(jobs: readonly JobMetrics[], cluster: Cluster): Bill | undefined {
  const cost = costOf(jobs.flatMap(({ stages }) => stages));
  // The tasks of an uber job run in its master.
  if (!cost && !jobs.some(({ recorded, durationMs }) => recorded.uber && durationMs))
    return undefined;
  const used = jobs.map((job) => usedBy(job, Settings.ofJob(job, cluster)));
  return {
    gbHours: summable(cost?.gbHours) ?? 0,
    wastedGbHours: summable(cost?.wastedGbHours),
    isAssumed: cost?.isAssumed,
    masterGbHours: summable(sumOf(used.map(({ masterGbHours }) => masterGbHours))),
    vcoreHours: summable(sumOf(used.map(({ vcoreHours }) => vcoreHours))),
  };
}

/** Rounded to a multiple of a power of two. Such numbers add up exactly, in any order. */
export function summable(value?: number): number | undefined {
  return value && Math.round(value / GRAIN) * GRAIN;
}

function usedBy(job: JobMetrics, settings: Settings): Omit<Bill, 'gbHours'> {
  const { masterKeys, masterCoresKey } = engineOf(job);
  const { durationMs, stages } = job;
  const masterMb = billedMb(settings.number(masterKeys.container) ?? 0, settings.values);
  const ofTasks = stages
    .filter(hasOwnContainers)
    .map((stage) => coresOf(stage, settings) * (stage.containerMs ?? 0));
  const ofMaster = (settings.number(masterCoresKey) || 1) * (durationMs ?? 0);
  return {
    masterGbHours: durationMs && gbHours(masterMb, durationMs),
    vcoreHours: ratio(sumOf([...ofTasks, ofMaster]), HOUR),
  };
}

function coresOf({ job, kind }: StageMetrics, settings: Settings): number {
  const { counters } = job;
  const counted =
    kind === 'map'
      ? ratio(counters.VCORES_MILLIS_MAPS, counters.MILLIS_MAPS)
      : ratio(counters.VCORES_MILLIS_REDUCES, counters.MILLIS_REDUCES);
  if (counted) return counted;
  const asked = engineOf(job)
    .taskCoresKeys(kind)
    .map((key) => settings.number(key) ?? 0);
  return asked.find((cores) => cores > 0) ?? 1;
}
