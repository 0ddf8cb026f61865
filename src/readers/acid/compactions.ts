import type { Compaction } from '../../model/metastore.js';
import type { Row } from '../results/rows.js';
import { amountOf } from '../values.js';
import { oneOf, TIME, WHOLE_NUMBER } from './cells.js';
import { idOf, type Output, placeOf, timeOf } from './output.js';
import { COMPACTION_STATES, COMPACTION_TYPES, RETYPED_COMPACTION_ROW } from './signs.js';

const WHAT = ['database', 'table', 'partition', 'type', 'state'];
const RUN = ['starttime', 'duration', 'hadoopjobid'];
const OF_HIVE_4 = [
  'initiatorhost',
  'initiator',
  'poolname',
  'txnid',
  'nexttxnid',
  'committime',
  'writeid',
];

export const COMPACTIONS: Output<Compaction> = {
  columns: ['database', 'table', 'type', 'state', 'starttime'],
  aliases: { dbname: 'database', tabname: 'table', partname: 'partition', durationms: 'duration' },
  layouts: [
    [...WHAT, 'worker', 'starttime'],
    [...WHAT, 'worker', ...RUN],
    ['compactionid', ...WHAT, 'worker', ...RUN],
    ['compactionid', ...WHAT, 'workerhost', 'worker', ...RUN],
    [
      'compactionid',
      ...WHAT,
      'workerhost',
      'worker',
      'enqueuetime',
      ...RUN,
      'errormessage',
      ...OF_HIVE_4,
    ],
  ],
  freeText: 'errormessage',
  sign: RETYPED_COMPACTION_ROW,
  cells: {
    compactionid: WHOLE_NUMBER,
    type: oneOf(COMPACTION_TYPES),
    state: oneOf(COMPACTION_STATES),
    enqueuetime: TIME,
    starttime: TIME,
    duration: WHOLE_NUMBER,
    nexttxnid: WHOLE_NUMBER,
    committime: TIME,
  },
  fits: ({ table, type, state }) => !!(table && type && state),
  keyOf: ({ compactionid }) => compactionid,
  itemOf: compactionOf,
  toModel: (compactions) => ({ compactions }),
};

function compactionOf(row: Row): Compaction {
  const [startMs, durationMs] = [timeOf(row.starttime), amountOf(row.duration)];
  const { table, partition } = placeOf(row);
  return {
    table,
    partition,
    id: idOf(row.compactionid),
    type: row.type?.toLowerCase() ?? '',
    state: row.state ?? '',
    enqueueMs: timeOf(row.enqueuetime),
    startMs,
    finishMs:
      timeOf(row.committime) ??
      (startMs && durationMs ? timeOf(`${startMs + durationMs}`) : undefined),
    jobId: /^job_\d+_\d+$/.exec(row.hadoopjobid ?? '')?.[0],
    error: row.errormessage,
    nextTransaction: idOf(row.nexttxnid),
  };
}
