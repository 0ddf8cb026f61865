import type { StageKind } from '../model/index.js';
import { type Engine, MAP_JOIN_LIMIT, type MemoryKeys } from './engine.js';

const TASK_KEYS: Record<StageKind, MemoryKeys> = {
  map: { container: 'mapreduce.map.memory.mb', flags: 'mapreduce.map.java.opts' },
  reduce: { container: 'mapreduce.reduce.memory.mb', flags: 'mapreduce.reduce.java.opts' },
};

export const mr: Engine = {
  title: 'MapReduce',
  files: { history: "the job's .jhist file", configuration: "the job's _conf.xml" },
  job: 'map-reduce',
  plansFrom: 'files',
  ownKeys: {},

  poolOf: (kind) => kind,
  taskKeys: (side) => TASK_KEYS[side],
  // JobConf.getMemoryRequired and getTaskJavaOpts.
  taskSizing(values, side) {
    const keys = TASK_KEYS[side];
    const heapShare = Number(values['mapreduce.job.heap.memory-mb.ratio']);
    return {
      keys,
      flags: values[keys.flags] || values['mapred.child.java.opts'],
      heapShare: heapShare > 0 ? heapShare : undefined,
      followsHeap: values[keys.container] === '-1',
    };
  },
  masterKeys: {
    container: 'yarn.app.mapreduce.am.resource.mb',
    flags: 'yarn.app.mapreduce.am.command-opts',
  },
  taskCoresKeys: (side) => [`mapreduce.${side}.cpu.vcores`],
  masterCoresKey: 'yarn.app.mapreduce.am.resource.cpu-vcores',
  peakMemory: 'physical memory',
  sharesOutHeap: false,
  sortBufferFor: (grantedMb) => grantedMb,

  mapperInput: 'split',
  mapperInputKey: 'mapreduce.input.fileinputformat.split.maxsize',
  mergesReducers: false,
  slowStartKeys: ['mapreduce.job.reduce.slowstart.completedmaps'],
  reducersDelayMappers: true,
  containerReuseKey: undefined,

  mergeKey: (kind) => (kind === 'map' ? 'hive.merge.mapfiles' : 'hive.merge.mapredfiles'),
  // ConditionalResolverCommonJoin tries again at run time, with a limit of its own.
  mapJoinLimitKeys: [MAP_JOIN_LIMIT, 'hive.mapjoin.smalltable.filesize'],
  // Each row is kept as Java objects.
  hashTableRowBytes: 200,
};
