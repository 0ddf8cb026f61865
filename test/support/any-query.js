import fc from 'fast-check';
import { HIVE_RELEASES } from '../../src/diagnosis/api.js';
import { GIB, HOUR, MIB } from '../../src/index.js';
import { job, stage } from './builders.js';

/** Spread over orders of magnitude, so that every rule meets values on both of its sides. */
export const magnitude = (low, high) =>
  fc.integer({ min: 0, max: 100 }).map((step) => Math.round(low * (high / low) ** (step / 100)));

const TEXTS = [
  undefined,
  'select k, sum(v) from t group by k',
  'insert overwrite table r select * from a join b on a.k = b.k',
  'select count(distinct v) from t',
  'select * from t order by k',
];
const ERRORS = [
  'Error: Java heap space',
  'Too many counters: 121 max=120',
  'is running beyond physical memory limits. Current usage: 2.1 GB of 2 GB physical memory used; 3 GB of 4.2 GB virtual memory used',
  '[Error 20004]: Fatal error occurred when node tried to create too many dynamic partitions. Maximum was set to: 100',
  'Shuffle$ShuffleError: error in shuffle in fetcher#1\nCaused by: java.lang.OutOfMemoryError: Java heap space',
  'No space left on device',
];

const shape = fc.record({
  count: magnitude(1, 1200),
  runtimeMs: magnitude(1000, 3 * HOUR),
  bytes: magnitude(1000, 20 * GIB),
  rows: magnitude(10, 1e8),
  skew: fc.constantFrom(1, 1, 30),
  gc: fc.constantFrom(0, 0.4),
  writes: fc.constantFrom(1, 3),
  peak: magnitude(200 * MIB, 4 * GIB),
});

function stageOf(kind, { count, runtimeMs, bytes, rows, skew, gc, writes, peak }, startOffsetMs) {
  const skewed = (value) => (index) => (index ? value : value * skew);
  const own =
    kind === 'map'
      ? {
          HDFS_BYTES_READ: skewed(bytes),
          HDFS_READ_OPS: rows % 5000,
          RECORDS_IN: rows,
          MAP_OUTPUT_RECORDS: rows,
          MAP_OUTPUT_BYTES: bytes,
          MAP_OUTPUT_MATERIALIZED_BYTES: bytes,
          SPILLED_RECORDS: rows * writes,
        }
      : {
          REDUCE_SHUFFLE_BYTES: skewed(bytes),
          REDUCE_INPUT_GROUPS: 100,
          CREATED_FILES: 1,
          HDFS_BYTES_WRITTEN: bytes,
          'RECORDS_OUT_1_db.r': rows,
        };
  const counters = {
    ...own,
    CPU_MILLISECONDS: runtimeMs,
    GC_TIME_MILLIS: runtimeMs * gc,
    PHYSICAL_MEMORY_BYTES: peak,
  };
  return stage(kind, count, { runtimeMs: skewed(runtimeMs), startOffsetMs, counters });
}

export const anyQuery = fc
  .record({
    maps: shape,
    reducers: shape,
    startsEarly: fc.boolean(),
    engine: fc.constantFrom('mr', 'tez'),
    text: fc.constantFrom(...TEXTS),
    hiveVersion: fc.constantFrom(undefined, ...HIVE_RELEASES),
    error: fc.constantFrom(...ERRORS, ...ERRORS.map(() => undefined)),
    settings: fc.record(
      {
        'mapreduce.map.memory.mb': fc.constant('4096'),
        'mapreduce.reduce.memory.mb': fc.constant('4096'),
        'mapreduce.map.java.opts': fc.constant('-Dx=y -Xmx3g'),
        'hive.tez.container.size': fc.constant('8192'),
        'mapreduce.task.io.sort.mb': fc.constantFrom('10', '2000'),
        'mapreduce.job.reduces': fc.constant('40'),
        'hive.map.aggr': fc.constant('false'),
        'hive.auto.convert.join': fc.constant('false'),
      },
      { requiredKeys: [] },
    ),
  })
  .map(({ maps, reducers, startsEarly, text, hiveVersion, error, ...fields }) => {
    const stages = [
      stageOf('map', maps, 0),
      stageOf('reduce', reducers, startsEarly ? 0 : maps.runtimeMs * maps.skew),
    ];
    return {
      id: 'q',
      text,
      hiveVersion,
      jobs: [job(stages, { ...fields, error, status: error ? 'failed' : 'succeeded' })],
    };
  });
