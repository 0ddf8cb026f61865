import * as z from 'zod/mini';
import {
  costOf,
  type JobMetrics,
  type QueryMetrics,
  ratio,
  type StageMetrics,
  stagesOf,
} from '../../diagnosis/api.js';
import { identify } from '../../diagnosis/diagnose-query.js';
import { hostSchema } from '../../model/host.js';
import { jvmSchema } from '../../model/jvm.js';
import { tableSchema } from '../../model/table.js';
import type { YamlScope } from './schema.js';

/** The fields of one variable: each with its CEL type and the way to read it. */
export type Fields<Subject = never> = Record<string, [string, (subject: Subject) => unknown]>;

const COUNTERS = 'map<string, double>';

const stage: Fields<StageMetrics> = {
  name: ['string', (stage) => stage.name],
  kind: ['string', (stage) => stage.kind],
  tasks: ['double', (stage) => stage.taskCount],
  durationMs: ['double', (stage) => stage.durationMs],
  containerMs: ['double', (stage) => stage.containerMs],
  meanTaskMs: ['double', (stage) => stage.meanRuntimeMs],
  medianTaskMs: ['double', (stage) => stage.runtime?.median],
  maxTaskMs: ['double', (stage) => stage.runtime?.max ?? stage.recorded.maxTaskMs],
  inputBytes: ['double', (stage) => stage.inputBytes],
  meanTaskBytes: ['double', (stage) => ratio(stage.inputBytes, stage.taskCount)],
  maxTaskBytes: ['double', (stage) => stage.input?.max],
  inputRecords: ['double', (stage) => stage.inputRecords],
  outputRecords: ['double', (stage) => stage.outputRecords],
  containerMb: ['double', ({ container }) => (container.isAssumed ? undefined : container.mb)],
  heapMb: ['double', ({ container }) => (container.isAssumed ? undefined : container.heapMb)],
  peakMemoryBytes: ['double', (stage) => stage.peakMemoryBytes],
  gbHours: ['double', (stage) => costOf([stage])?.gbHours],
  counters: [COUNTERS, (stage) => stage.counters],
};

const job: Fields<JobMetrics> = {
  id: ['string', (job) => job.recorded.id],
  name: ['string', (job) => job.recorded.name],
  engine: ['string', (job) => job.engine],
  status: ['string', (job) => job.status],
  stages: ['double', (job) => job.stages.length],
  durationMs: ['double', (job) => job.durationMs],
  containerMs: ['double', (job) => job.containerMs],
  gbHours: ['double', (job) => costOf(job.stages)?.gbHours],
  counters: [COUNTERS, (job) => job.counters],
};

const query: Fields<QueryMetrics> = {
  id: ['string', (query) => query.id],
  name: ['string', (query) => identify(query.recorded).name],
  text: ['string', (query) => query.text],
  user: ['string', (query) => identify(query.recorded).user],
  queue: ['string', (query) => identify(query.recorded).queue],
  engine: ['string', (query) => query.engine],
  status: ['string', (query) => query.status],
  jobs: ['double', (query) => query.jobs.length],
  durationMs: ['double', (query) => query.durationMs],
  gbHours: ['double', (query) => costOf(stagesOf(query))?.gbHours],
  wastedGbHours: ['double', (query) => costOf(stagesOf(query))?.wastedGbHours],
};

const CEL_TYPES: Record<string, string> = {
  string: 'string',
  enum: 'string',
  number: 'double',
  boolean: 'bool',
};

/** The plain fields of a part of the model, as `inspect` prints them. */
function recorded({ shape }: z.ZodMiniObject): Fields<Record<string, unknown>> {
  const fields: Fields<Record<string, unknown>> = {};
  for (const [name, schema] of Object.entries(shape)) {
    const type =
      CEL_TYPES[
        (schema instanceof z.ZodMiniOptional ? schema.def.innerType : schema)._zod.def.type
      ];
    if (type) fields[name] = [type, (subject) => subject[name]];
  }
  return fields;
}

/** What the expressions of each scope can name, beside `settings`. */
export const VARIABLES: Record<YamlScope, Record<string, Fields>> = {
  stage: { stage, job, query },
  job: { job, query },
  query: { query },
  jvm: { jvm: recorded(jvmSchema) },
  host: { host: recorded(hostSchema) },
  table: { table: recorded(tableSchema) },
};
