import {
  defineHeuristic,
  distribution,
  fact,
  formatBytes,
  formatDuration,
  grade,
  MIB,
  MINUTE,
  mildest,
  ratio,
  SECOND,
  stageFacts,
  steps,
} from '../../src/diagnosis/api.js';

/** Below this share of its run time on a CPU, a task is mostly waiting. */
const BUSY_SHARE = 0.5;

export const mapperSpeed = defineHeuristic({
  id: 'mapper-speed',
  scope: 'stage',
  title: 'Long-running mappers that read slowly',
  explanation:
    'Compares the read speed of the median mapper with the speed of a disk, counting bytes from every file system. Compressed and columnar data is normally slow by this measure, so only long-running mappers are judged, and the finding is at most severe. CPU time shows whether the cause is expensive row processing or slow storage.',
  remedy:
    'No setting helps. If the tasks are busy, look for costly UDFs, regular expressions and SerDes; if they wait, look at the storage and at calls to other services.',
  needs: ['total-time', 'input-size'],
  options: {
    mibPerSecond: steps([50, 25, 12.5, 3.125], 'Input read by the median mapper'),
    minutes: steps([5, 10, 15, 30], 'Working time of the median mapper'),
  },
  appliesTo: ({ stage }) => stage.kind === 'map' && stage.taskCount !== 0 && !stage.recorded.llap,
  judge({ stage }, options) {
    const workMs = stage.work?.median ?? stage.meanRuntimeMs;
    const ofTasks = distribution(stage.tasks.map((task) => ratio(task.inputBytes, task.workMs)));
    const bytesPerMs = ofTasks?.median ?? ratio(stage.inputBytes, stage.containerMs);
    if (workMs === undefined || bytesPerMs === undefined) return undefined;
    const severity = mildest([
      grade((bytesPerMs * SECOND) / MIB, options.mibPerSecond),
      grade(workMs / MINUTE, options.minutes),
      'severe',
    ]);
    if (severity === 'none') return undefined;
    const speed = `${formatBytes(bytesPerMs * SECOND)}/s`;
    const busyShare = ratio(stage.counters.CPU_MILLISECONDS, stage.containerMs);
    return {
      cause: 'slow-mappers',
      severity,
      summary: `The median mapper worked for ${formatDuration(workMs)} and read only ${speed}.`,
      evidence: [
        stageFacts.tasks(stage),
        stageFacts.input(stage),
        fact('CPU time as a share of run time', busyShare, 'share'),
      ],
      advice:
        (busyShare ?? 1) >= BUSY_SHARE
          ? 'Look for what makes each row costly: a UDF, a regular expression, a JSON or XML SerDe, or a map join that multiplies rows.'
          : 'The tasks mostly wait. Look at the storage, at reads across the network, and at UDFs that call other services.',
    };
  },
});
