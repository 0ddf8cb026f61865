import { ratio, type StageMetrics } from '../metrics/index.js';
import { MIB } from '../model/index.js';
import { type Evidence, fact } from './evidence.js';

type Row = Evidence | undefined;

/** Rows of evidence under the labels that Dr. Elephant's users know. */
export const stageFacts = {
  tasks: (stage: StageMetrics): Row => fact('Number of tasks', stage.taskCount),
  runtime: (stage: StageMetrics): Row => fact('Average runtime', stage.meanRuntimeMs, 'ms'),
  input: (stage: StageMetrics): Row =>
    fact('Average input size', ratio(stage.inputBytes, stage.taskCount), 'bytes'),
  container: ({ container }: StageMetrics): Row =>
    fact('Requested container memory', container.mb * MIB, 'bytes', container.isAssumed),
  heap: ({ container, recorded }: StageMetrics): Row =>
    recorded.heapMb
      ? fact('Usable heap', recorded.heapMb * MIB, 'bytes')
      : fact('Heap', container.heapMb * MIB, 'bytes', !container.flags && container.isAssumed),
};
