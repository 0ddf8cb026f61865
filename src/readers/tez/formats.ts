import type { Format } from '../format.js';

const SIMPLE_HISTORY = /^\{"entity(Id)?":"[^"]+","entityType":"TEZ_/i;
const ENTITY_LOG = /^\{"entityType":"TEZ_.*\}[ \t\r]*\n[ \t]*\{"entityType"/i;
const ENTITY_TYPE = /"entityType(Name)?"\s*:\s*"(TEZ_|HIVE_QUERY_ID)|"entityTypeName"/i;
/** The access lists beside entity logs, and the last page of a REST query. */
const NO_ENTITIES = /^\{\s*"(id"\s*:\s*"Tez_ATS_|entities"\s*:\s*\[\s*\])/;

/** A counter on a web page or in CSV. A log has a colon or an equals sign before the value. */
const COUNTER_CELLS =
  /(?:CPU_MILLISECONDS|GC_TIME_MILLIS|SPILLED_RECORDS|TOTAL_LAUNCHED_TASKS)(?:[\s|,;"]|<[^<>]{1,200}>){1,200}\d/;
const TEZ_COUNTER =
  /tez\.common\.counters|TOTAL_LAUNCHED_TASKS|ADDITIONAL_SPILL|_(?:Map|Reducer)_\d/;

export const TEZ_FORMATS: Format[] = [
  {
    name: 'tez-proto-history',
    recognises: ({ bytes }) =>
      bytes.toString('latin1', 0, 3) === 'SEQ' &&
      bytes.subarray(0, 256).includes('ProtoMessageWritable'),
    load: () => import('./proto/read.js'),
  },
  {
    name: 'yarn-logs',
    recognises: ({ text }) => /^[ \t]*LogType:/m.test(text) && /^[ \t]*Log ?Contents:/m.test(text),
    load: () => import('./log/yarn-logs.js'),
  },
  {
    name: 'tez-simple-history',
    recognises: ({ json }) => SIMPLE_HISTORY.test(json),
    load: async () => (await import('./record-lines.js')).simpleHistory,
  },
  {
    name: 'tez-entity-log',
    recognises: ({ json }) => ENTITY_LOG.test(json),
    load: async () => (await import('./record-lines.js')).entityLog,
  },
  {
    name: 'tez-timeline',
    recognises: ({ json }) =>
      ENTITY_TYPE.test(json) ||
      NO_ENTITIES.test(json) ||
      // Some servers write the type last, after a plan that is longer than the head.
      (/"otherInfo"\s*:/i.test(json) && /"dagPlan"|queryText|"tezVersion"/.test(json)),
    load: () => import('./timeline.js'),
  },
  {
    name: 'hue-query',
    recognises: ({ json }) =>
      /^\{\s*"query(Details)?"\s*:\s*\{/.test(json) && /"(hiveQ|q)ueryId"/.test(json),
    load: () => import('./timeline.js'),
  },
  {
    name: 'tez-graph',
    recognises: ({ text }) => text.startsWith('digraph ') && /(Tez|dataMovement=)/.test(text),
    load: () => import('./log/graph.js'),
  },
  {
    name: 'tez-counters',
    recognises: ({ text }) => COUNTER_CELLS.test(text) && TEZ_COUNTER.test(text),
    loadLines: () => import('./counter-page.js'),
  },
  {
    name: 'tez-am-log',
    recognises: ({ text }) => /\[HISTORY\]\[DAG:|[ |]app\.DAGAppMaster[|:]/.test(text),
    loadLines: () => import('./log/am-log.js'),
  },
];
