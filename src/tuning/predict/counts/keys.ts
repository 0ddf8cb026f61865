export const FIXED = 'mapreduce.job.reduces';
export const BYTES_PER_REDUCER = 'hive.exec.reducers.bytes.per.reducer';
export const CAP = 'hive.exec.reducers.max';
export const AUTO = 'hive.tez.auto.reducer.parallelism';
export const MIN_FACTOR = 'hive.tez.min.partition.factor';
export const MAX_FACTOR = 'hive.tez.max.partition.factor';
