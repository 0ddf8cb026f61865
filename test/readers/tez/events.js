export const START = 1_700_000_000_000;
const MIB = 1024 * 1024;
const HIVE = 'org.apache.hadoop.hive.ql.exec.tez';
const LIBRARY = 'org.apache.tez.runtime.library.output';
const OUTPUTS = { SCATTER_GATHER: 'OrderedPartitionedKVOutput', BROADCAST: 'UnorderedKVOutput' };

export const APP = '1700000000000_0007';
export const QUERY_ID = 'hive_20231114221320_5d0c3a52-7f1e-4b6a-9c47-2e8f61b0d3a9';
export const QUERY_TEXT =
  'select s.region, sum(o.amount) from orders o join stores s on o.store_id = s.id group by s.region';

/** Counters as a task of this size reports them. */
function usualCounters(kind, index, bytes = 200 * MIB) {
  const rows = Math.round(bytes / 100) + index;
  const shared = {
    CPU_MILLISECONDS: 38_000 + (index % 900),
    GC_TIME_MILLIS: 400 + (index % 70),
    PHYSICAL_MEMORY_BYTES: 1500 * MIB,
    VIRTUAL_MEMORY_BYTES: 3700 * MIB + index,
    COMMITTED_HEAP_BYTES: 1500 * MIB,
    FILE_BYTES_READ: 900 + index,
    FILE_BYTES_WRITTEN: 5000 + index,
    WALL_CLOCK_MILLISECONDS: 39_000 + (index % 800),
    NUM_SHUFFLED_INPUTS: 1,
    FIRST_EVENT_RECEIVED: 20 + (index % 30),
    LAST_EVENT_RECEIVED: 60 + (index % 30),
  };
  if (kind === 'reduce') {
    return {
      ...shared,
      REDUCE_INPUT_GROUPS: 12,
      REDUCE_INPUT_RECORDS: rows,
      SHUFFLE_BYTES: bytes,
      SHUFFLE_BYTES_DECOMPRESSED: bytes,
      SHUFFLE_PHASE_TIME: 900,
      MERGE_PHASE_TIME: 950,
      HDFS_BYTES_WRITTEN: 400,
    };
  }
  return {
    ...shared,
    DATA_LOCAL_TASKS: 1,
    HDFS_BYTES_READ: bytes + index,
    HDFS_READ_OPS: 4,
    HDFS_OP_OPEN: 2,
    SHUFFLE_BYTES: 540,
    SHUFFLE_BYTES_TO_MEM: 540,
    RECORDS_OUT_OPERATOR_TS_0: rows,
    RECORDS_OUT_OPERATOR_MAPJOIN_17: rows,
    RECORDS_OUT_OPERATOR_GBY_11: 12,
    RECORDS_OUT_OPERATOR_RS_12: 12,
    INPUT_SPLIT_LENGTH_BYTES: bytes,
    INPUT_RECORDS_PROCESSED: rows,
    SPILLED_RECORDS: 12,
    OUTPUT_RECORDS: 12,
    OUTPUT_BYTES: 480,
    OUTPUT_BYTES_WITH_OVERHEAD: 510,
    OUTPUT_BYTES_PHYSICAL: 540,
    SHUFFLE_CHUNK_COUNT: 1,
  };
}

/** A map join that feeds a group by. */
export function joinVertices(mappers = 3, reducers = 1) {
  return [
    { name: 'Map 3', table: 's', tasks: 1, runMs: 4000, bytes: 50_000 },
    { name: 'Map 1', table: 'o', tasks: mappers, from: { 'Map 3': 'BROADCAST' } },
    {
      name: 'Reducer 2',
      tasks: reducers,
      runMs: 3000,
      bytes: 1500,
      from: { 'Map 1': 'SCATTER_GATHER' },
    },
  ];
}

export function sessionEvent(config = { 'hive.tez.container.size': '2048' }) {
  return event('APP_LAUNCHED', `tez_application_${APP}`, START, { user: 'etl', config });
}

/** The events of one successful DAG whose vertices run in turn, `slots` tasks at a time. */
export function* dagEvents({
  number = 1,
  queryId = QUERY_ID,
  vertices = joinVertices(),
  slots = 500,
} = {}) {
  const key = `${APP}_${number}`;
  const id = `dag_${key}`;
  const startTime = START + number * 3_600_000;
  const caller = { callerId: queryId, callerType: 'HIVE_QUERY_ID' };
  yield event('DAG_SUBMITTED', id, startTime - 100, { dagPlan: planOf(vertices), ...caller });
  yield event('DAG_STARTED', id, startTime);
  const totals = {};
  let now = startTime;
  for (const [index, vertex] of vertices.entries()) {
    const done = yield* vertexEvents(vertex, `${key}_${pad(index, 2)}`, now, slots);
    addTo(totals, done.totals);
    now = done.endTime;
  }
  yield event('DAG_FINISHED', id, now + 200, { startTime, ...ended(startTime, now + 200, totals) });
}

function* vertexEvents({ name, tasks, runMs = 40_000, bytes }, key, now, slots) {
  const kind = name.startsWith('Map') ? 'map' : 'reduce';
  const initTime = now + 500;
  yield event('VERTEX_INITIALIZED', `vertex_${key}`, initTime, {
    vertexName: name,
    initRequestedTime: now,
    initTime,
    numTasks: tasks,
    processorClassName: processorOf(name),
  });
  const totals = {};
  let endTime = 0;
  for (let index = 0; index < tasks; index++) {
    const task = `${key}_${pad(index, 6)}`;
    const attempt = `attempt_${task}_0`;
    const startTime = initTime + 1000 + Math.floor(index / slots) * runMs;
    const counters = usualCounters(kind, index, bytes);
    endTime = startTime + runMs;
    addTo(totals, counters);
    yield event('TASK_STARTED', `task_${task}`, initTime, { scheduledTime: initTime });
    yield event('TASK_ATTEMPT_STARTED', attempt, startTime, {
      containerId: `container_${APP}_01_${pad(2 + (index % slots), 6)}`,
      nodeId: `worker${index % 40}.example.com:8041`,
    });
    const end = { startTime, ...ended(startTime, endTime, counters) };
    const asked = { creationTime: initTime, allocationTime: startTime - 100 };
    yield event('TASK_ATTEMPT_FINISHED', attempt, endTime, { ...asked, ...end });
    yield event('TASK_FINISHED', `task_${task}`, endTime, { successfulAttemptId: attempt, ...end });
  }
  yield event('VERTEX_FINISHED', `vertex_${key}`, endTime, {
    ...ended(initTime, endTime, totals),
    numSucceededTasks: tasks,
    stats: {
      firstTaskStartTime: initTime + 1000,
      lastTaskFinishTime: endTime,
      maxTaskDuration: runMs,
      avgTaskDuration: runMs,
    },
  });
  return { totals, endTime };
}

function planOf(vertices) {
  return {
    dagName: 'select s.region, sum(o.amount) ...s.region (Stage-1)',
    dagContext: { context: 'HIVE', description: QUERY_TEXT },
    vertices: vertices.map(({ name, table }) => ({
      vertexName: name,
      processorClass: processorOf(name),
      additionalInputs: table && [{ name: table, initializer: `${HIVE}.HiveSplitGenerator` }],
    })),
    edges: vertices.flatMap(({ name, from = {} }) =>
      Object.entries(from).map(([producer, movement]) => ({
        inputVertexName: producer,
        outputVertexName: name,
        dataMovementType: movement,
        edgeSourceClass: `${LIBRARY}.${OUTPUTS[movement]}`,
      })),
    ),
  };
}

export function event(type, id, timeMs, info = {}) {
  return { type, id, timeMs, info };
}

export function counterGroups(
  counters,
  counterGroupName = 'org.apache.tez.common.counters.TaskCounter',
) {
  const list = Object.entries(counters).map(([counterName, counterValue]) => ({
    counterName,
    counterValue,
  }));
  return { counterGroups: [{ counterGroupName, counters: list }] };
}

function ended(startTime, endTime, counters) {
  const timeTaken = endTime - startTime;
  return {
    endTime,
    timeTaken,
    status: 'SUCCEEDED',
    diagnostics: '',
    counters: counterGroups(counters),
  };
}

function addTo(totals, counters) {
  for (const name in counters) totals[name] = (totals[name] ?? 0) + counters[name];
}

const processorOf = (name) => `${HIVE}.${name.startsWith('Map') ? 'Map' : 'Reduce'}TezProcessor`;
const pad = (number, digits) => String(number).padStart(digits, '0');
