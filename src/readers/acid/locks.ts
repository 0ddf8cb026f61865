import type { Lock } from '../../model/metastore.js';
import type { Row } from '../results/rows.js';
import { LOCK_ID, oneOf, TIME, WHOLE_NUMBER } from './cells.js';
import { idOf, type Output, placeOf, timeOf } from './output.js';
import { LOCK_ROW, PLAIN_LOCK_ROW, REORDERED_LOCK_ROW } from './signs.js';

const WHERE = ['lockid', 'database', 'table', 'partition', 'state'];
const WHO = ['type', 'transactionid', 'lastheartbeat', 'acquiredat', 'user', 'hostname'];

export const LOCKS: Output<Lock> = {
  columns: ['lockid', 'database', 'state', 'type'],
  aliases: { lockstate: 'state', locktype: 'type', lasthearbeat: 'lastheartbeat' },
  layouts: [
    [...WHERE, ...WHO],
    // An empty `Blocked By` is lost where tabs have become spaces.
    [...WHERE, ...WHO, 'agentinfo'],
    [...WHERE, 'blockedby', ...WHO, 'agentinfo'],
  ],
  freeText: 'agentinfo',
  sign: new RegExp(`${LOCK_ROW.source}|${REORDERED_LOCK_ROW}`),
  cells: {
    lockid: LOCK_ID,
    state: oneOf('ACQUIRED|WAITING'),
    blockedby: LOCK_ID,
    type: oneOf('SHARED_READ|SHARED_WRITE|EXCL_WRITE|EXCLUSIVE'),
    transactionid: WHOLE_NUMBER,
    lastheartbeat: TIME,
    acquiredat: TIME,
  },
  fits: ({ lockid, database, state, type }) => !!(lockid && database && state && type),
  keyOf: ({ lockid, table, partition }) => `${lockid} ${table} ${partition}`,
  itemOf: lockOf,
  toModel: (locks) => ({ locks }),
};

function lockOf(row: Row): Lock {
  const { table, partition } = placeOf(row);
  return {
    table,
    partition,
    id: idOf(row.lockid),
    type: row.type ?? '',
    isWaiting: row.state === 'WAITING' || undefined,
    blockedBy: idOf(row.blockedby),
    transaction: idOf(row.transactionid),
    acquiredMs: timeOf(row.acquiredat),
    heartbeatMs: timeOf(row.lastheartbeat),
    user: row.user,
    host: row.hostname,
    queryId: row.agentinfo,
  };
}

export const PLAIN_LOCKS: Output<Lock> = {
  columns: ['tabname', 'mode'],
  layouts: [['tabname', 'mode']],
  sign: PLAIN_LOCK_ROW,
  cells: { mode: oneOf('SHARED|EXCLUSIVE') },
  fits: ({ tabname, mode }) => !!(tabname && mode),
  itemOf({ tabname = '', mode = '' }) {
    const [database, table, partition] = tabname.split('@');
    return { ...placeOf({ database, table, partition }), type: mode };
  },
  toModel: (locks) => ({ locks }),
};
