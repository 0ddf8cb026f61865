import type { EngineName } from '../model/index.js';
import type { Engine } from './engine.js';
import { mr } from './mr.js';
import { tez } from './tez.js';

export * from './engine.js';
export * from './hive-versions.js';

export const ENGINES: Record<EngineName, Engine> = { mr, tez };

/** It uses MapReduce's keys, which Tez falls back on, and claims nothing about how a job runs. */
const unknown: Engine = {
  ...mr,
  title: 'this engine',
  job: undefined,
  plansFrom: undefined,
  peakMemory: undefined,
};

/** The engine of a query, a job, a plan or their settings. */
export function engineOf({ engine }: { readonly engine?: EngineName }): Engine {
  return engine ? ENGINES[engine] : unknown;
}
