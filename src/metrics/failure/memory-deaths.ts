import { groupBy } from '../../model/index.js';
import { memoise } from '../memoise.js';
import { stagesOf } from '../query.js';
import type { QueryMetrics, StageMetrics } from '../types.js';
import { isMemoryError } from './memory-errors.js';

export const memoryDeathsOf = memoise(({ attempts }: StageMetrics): number => {
  const failed = attempts.filter(({ status }) => status === 'failed');
  // Attempts mostly fail alike, so each text is searched once.
  const byError = groupBy(failed, ({ error = '' }) => error);
  return [...byError].filter(([error]) => isMemoryError(error)).flatMap(([, same]) => same).length;
});

/** Something in the run died for lack of memory, whether or not the query recovered. */
export const ranOutOfMemory = memoise((query: QueryMetrics): boolean => {
  const stages = stagesOf(query);
  const errors = [...query.jobs, ...stages].flatMap(({ recorded }) => recorded.error ?? []);
  return (
    stages.some((stage) => memoryDeathsOf(stage) > 0) ||
    [...errors, ...(query.recorded.errors ?? [])].some(isMemoryError)
  );
});
