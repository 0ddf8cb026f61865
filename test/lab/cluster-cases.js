// What each scenario of the cluster lab must be told, and how its cure is measured.
const stagesOf = (query) => query.jobs.flatMap((job) => job.stages);
const total = (counter) => (query) =>
  stagesOf(query).reduce((sum, { counters }) => sum + (counters[counter] ?? 0), 0);
const largest = (measure) => (query) =>
  Math.max(...stagesOf(query).map((stage) => measure(stage) ?? 0));

/** Lower is better for each. The lab's clock is noisy, so counters are used where they can be. */
export const MEASURES = {
  failed: (query) => Number(query.status !== 'succeeded'),
  tries: (query) => query.jobs.length,
  tasks: (query) => stagesOf(query).reduce((sum, { tasks = 0 }) => sum + tasks, 0),
  'CPU ms': total('CPU_MILLISECONDS'),
  'GC ms': total('GC_TIME_MILLIS'),
  'shuffle bytes': total('SHUFFLE_BYTES'),
  'spilled bytes': total('ADDITIONAL_SPILLS_BYTES_WRITTEN'),
  'container MB': largest(({ containerMb }) => containerMb),
  'ms of a task': largest(({ containerMs, tasks, kind }) =>
    kind === 'map' ? containerMs / tasks : 0,
  ),
  'reducer bytes': largest(
    ({ inputBytes, tasks, kind }) => (kind === 'reduce' && inputBytes / tasks) || 0,
  ),
};

/** `cause` is absent for a sound run, and `measure` where no setting can cure it. */
export const CASES = {
  healthy: {},
  'acid-deltas': {},
  'fail-bad-row': { cause: 'not-a-tuning-problem' },
  'fail-container-killed': { cause: 'container-physical-memory', measure: 'failed' },
  'fail-container-too-large': { cause: 'container-too-large', measure: 'failed' },
  'fail-map-join-heap': { cause: 'map-join-oom', measure: 'failed' },
  'fail-sort-buffer': { cause: 'sort-buffer-too-large', measure: 'failed' },
  'fail-too-many-partitions': {
    cause: 'dynamic-partition-limit',
    measure: 'failed',
    versions: ['4'],
  },
  'fail-strict-partitions': { cause: 'dynamic-partition-limit', measure: 'failed' },
  'fail-partitions-in-query': { cause: 'dynamic-partition-limit', measure: 'failed' },
  'fail-file-writers': { cause: 'partition-writer-memory', measure: 'failed', versions: ['4'] },
  'fail-master-heap': { cause: 'am-memory', measure: 'failed' },
  'fail-metaspace': { cause: 'metaspace', measure: 'failed' },
  'mr-fail-container-killed': { cause: 'container-physical-memory', measure: 'failed' },
  'mr-fail-sort-buffer': { cause: 'sort-buffer-too-large', measure: 'failed' },
  'mixed-bucket-versions': {
    cause: 'lost-join-rows',
    measure: 'tasks',
    versions: ['3'],
    losesRows: true,
  },
  'gc-pressure': { cause: 'gc-pressure', measure: 'GC ms' },
  'mr-oversized-containers': { cause: 'container-too-large', measure: 'container MB' },
  'oversized-containers': { cause: 'container-too-large', measure: 'container MB' },
  'no-container-reuse': { cause: 'container-reuse-off', measure: 'CPU ms' },
  'no-map-aggregation': { cause: 'map-aggregation-off', measure: 'shuffle bytes' },
  'no-vectorization': { cause: 'vectorisation-off', measure: 'CPU ms' },
  'one-mapper': { cause: 'too-few-mappers', measure: 'ms of a task' },
  'one-reducer': { cause: 'too-few-reducers', measure: 'reducer bytes' },
  're-executed': { cause: 'sort-buffer-too-large', measure: 'tries' },
  'shuffle-join': { cause: 'missed-map-join', measure: 'shuffle bytes' },
  'skewed-join': { cause: 'missed-map-join', measure: 'shuffle bytes' },
  'sort-spill': { cause: 'sort-spill', measure: 'spilled bytes' },
  'tiny-reducers': { cause: 'too-many-reducers', measure: 'tasks' },
  'tiny-splits': { cause: 'too-many-splits', measure: 'tasks' },
};
