import { groupBy, type Model, type Query, type StageKind } from '../model/index.js';
import { maxOf } from './distribution.js';
import { ranOutOfMemory } from './failure/index.js';
import { runKeys } from './identity.js';
import { memoise } from './memoise.js';
import { measureQuery, stagesOf } from './query.js';

/** What all given runs of one query show of its need for memory. */
export interface MemoryOverRuns {
  peakBytes: Partial<Record<StageKind, number>>;
  ranOutOfMemory: boolean;
}

/** Undefined unless the query ran more than once. */
export function memoryOverRuns(id: string, model: Model): MemoryOverRuns | undefined {
  const runs = model.queries.length > 1 ? runsById(model).get(id) : undefined;
  return runs && runs.length > 1 ? memoryOf(runs) : undefined;
}

const runsById = memoise((model: Model): Map<string, Query[]> => {
  const keys = runKeys(model.queries);
  const groups = [...groupBy(model.queries, (query) => keys.get(query))];
  return new Map(groups.flatMap(([key, runs]) => (key ? runs.map(({ id }) => [id, runs]) : [])));
});

const memoryOf = memoise((runs: Query[]): MemoryOverRuns => {
  const seen: MemoryOverRuns = { peakBytes: {}, ranOutOfMemory: false };
  for (const run of runs) {
    const query = measureQuery(run);
    seen.ranOutOfMemory ||= ranOutOfMemory(query);
    for (const { kind, peakMemoryBytes } of stagesOf(query))
      seen.peakBytes[kind] = maxOf([seen.peakBytes[kind], peakMemoryBytes]);
  }
  return seen;
});
