import type { Remedy } from '../../src/diagnosis/api.js';
import {
  defineHeuristic,
  engineOf,
  fact,
  formatBytes,
  formatNumber,
  grade,
  MAX_SORT_BUFFER_MB,
  MERGE_FACTOR,
  MIB,
  mildest,
  ranOutOfMemory,
  SECOND,
  SORT_BUFFER,
  SORT_BUFFER_SHARE,
  SPILL_SHARE,
  type Subjects,
  set,
  sortedOutputMb,
  stageFacts,
  steps,
  threshold,
  USUAL_SORT_BUFFER_MB,
  workedSpanOf,
  writesPerRecord,
} from '../../src/diagnosis/api.js';

const WIDE_MERGE = 100;

export const mapperSpill = defineHeuristic({
  id: 'mapper-spill',
  scope: 'stage',
  title: 'Sorted output is written to disk more than once',
  explanation:
    'Output that does not fit in the sort buffer is spilled in pieces, and is written again when the pieces are merged. Every record is written at least once. Only the tasks that sort are judged: reducers add to the same counter, so two writes per record are normal for a whole job. On Tez, reducer vertices that sort their output are judged too. One run does not show what spilling costs in time, so severity follows the number of records rewritten, and is at most severe.',
  remedy:
    'Make the sort buffer (mapreduce.task.io.sort.mb, or tez.runtime.io.sort.mb on Tez) large enough for the output of the largest task. If the heap is too small for that, merge more files at once and use smaller splits.',
  needs: ['spills'],
  options: {
    writes: steps([1.2, 1.9, 2.5, 4], 'Times that each record is written'),
    rewrittenRecords: steps(
      [1e7, 1e8, 2e9, 5e10],
      'Records written beyond the first time',
      [1e4, 1e5, 2e9, 5e10],
    ),
    stageSeconds: threshold(
      120,
      'In a stage that worked for less time, spilling is a low finding',
      0,
    ),
    headroom: threshold(1.1, "The buffer is sized for this many times the largest task's output"),
  },
  appliesTo: ({ stage, job, query }) =>
    !ranOutOfMemory(query) &&
    stage.taskCount !== 0 &&
    stage.outputRecords !== 0 &&
    (stage.kind === 'map' || engineOf(job).job === 'dag'),
  judge(subject, options) {
    const { stage, settings } = subject;
    const writes = writesPerRecord(stage);
    if (writes === undefined || grade(writes, options.writes) === 'none') return undefined;
    const rewritten = (writes - 1) * (stage.outputRecords ?? 0);
    const outputMb = sortedOutputMb(stage);
    const { advice, proposals = [] } = remedy(subject, outputMb && outputMb * options.headroom);
    const isHopeless = proposals.length === 0 && writes <= 2;
    const isBrief =
      (workedSpanOf(stage) ?? Number.POSITIVE_INFINITY) < options.stageSeconds * SECOND;
    return {
      cause: 'sort-spill',
      severity: mildest([
        grade(writes, options.writes),
        grade(rewritten, options.rewrittenRecords),
        isHopeless || (isBrief && writes <= 2) ? 'low' : 'severe',
      ]),
      summary: `Each output record was written to local disk ${formatNumber(writes)} times. Once is enough.`,
      evidence: [
        stageFacts.tasks(stage),
        fact('Records rewritten', rewritten),
        fact('Largest output of a task', outputMb && outputMb * MIB, 'bytes'),
        fact(
          'Sort buffer',
          (settings.number(SORT_BUFFER) ?? 0) * MIB,
          'bytes',
          settings.isAssumed(SORT_BUFFER),
        ),
      ],
      advice,
      proposals,
      explains: ['mapper-speed'],
    };
  },
});

function remedy({ stage, settings }: Subjects['stage'], outputMb?: number): Remedy {
  const bufferMb = settings.number(SORT_BUFFER) ?? 0;
  const roomMb = Math.min(
    MAX_SORT_BUFFER_MB,
    Math.floor(stage.container.heapMb * SORT_BUFFER_SHARE),
  );
  const { sortBufferFor } = engineOf(settings);
  const neededMb =
    outputMb &&
    Math.ceil(
      sortBufferFor(outputMb / SPILL_SHARE, stage.container.heapMb, stage.kind === 'reduce'),
    );
  if (neededMb && neededMb <= bufferMb) {
    return {
      advice:
        'The configured sort buffer is large enough for the output, so the tasks must have run with a smaller one. Either the query set a lower size, or Tez reduced the buffer to fit the heap.',
    };
  }
  if (neededMb && neededMb <= roomMb) {
    const mb = Math.max(neededMb, Math.min(roomMb, USUAL_SORT_BUFFER_MB));
    return {
      advice: `Raise the sort buffer to ${formatBytes(mb * MIB)}, so that it holds the whole output of a task.`,
      proposals: [{ kind: 'sort-buffer', mb }],
    };
  }
  if (!neededMb && bufferMb < roomMb) {
    return {
      advice: 'Make the sort buffer as large as the heap allows.',
      proposals: [{ kind: 'sort-buffer', mb: roomMb }],
    };
  }
  // With more spills than are merged at once, the merge itself takes several passes.
  const takesPasses =
    (writesPerRecord(stage) ?? 0) > 2 && (settings.number(MERGE_FACTOR) ?? 0) < WIDE_MERGE;
  return {
    advice: `The heap is too small for a sort buffer that holds the whole output. Use ${stage.kind === 'map' ? 'smaller splits' : 'more reducers'} to avoid the spills${takesPasses ? ', or merge more files at once so that each record is written only twice' : ''}.`,
    proposals: takesPasses
      ? [
          { kind: 'sort-buffer', mb: Math.max(bufferMb, roomMb) },
          { ...set({ [MERGE_FACTOR]: WIDE_MERGE }), dependsOn: [MERGE_FACTOR] },
        ]
      : [],
  };
}
