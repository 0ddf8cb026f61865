import type { Transaction } from '../../model/metastore.js';
import type { Row } from '../results/rows.js';
import { oneOf, TIME, WHOLE_NUMBER } from './cells.js';
import { type Output, timeOf } from './output.js';
import { REORDERED_TRANSACTION_ROW } from './signs.js';

/** Aborted transactions are only counted. */
export const TRANSACTIONS: Output<Transaction | undefined> = {
  columns: ['txnid', 'state', 'user'],
  aliases: {
    transactionid: 'txnid',
    transactionstate: 'state',
    hostname: 'host',
  },
  // Before Hive 2.2 there are no times. Such a row could be anything, so it needs its header.
  layouts: [['txnid', 'state', 'startedtime', 'lastheartbeattime', 'user', 'host']],
  // Also an id that a spreadsheet has rewritten, so that its row is named as damaged.
  sign: new RegExp(
    String.raw`^[ |'"]{0,40}\d[\d.,E+]{0,24}[\s|,;'"]{1,300}(?:OPEN|ABORTED)\b|${REORDERED_TRANSACTION_ROW}`,
  ),
  cells: {
    txnid: WHOLE_NUMBER,
    state: oneOf('OPEN|ABORTED'),
    startedtime: TIME,
    lastheartbeattime: TIME,
  },
  fits: ({ txnid = '', state }) => /^\d{1,15}$/.test(txnid) && !!state,
  keyOf: ({ txnid }) => txnid,
  itemOf: (row) => (row.state === 'OPEN' ? transactionOf(row) : undefined),
  toModel(all) {
    const open = all.filter((each) => each !== undefined);
    return { openTransactions: open, abortedTransactions: all.length - open.length };
  },
};

function transactionOf({ txnid, startedtime, lastheartbeattime, user, host }: Row): Transaction {
  return {
    id: Number(txnid),
    startMs: timeOf(startedtime),
    heartbeatMs: timeOf(lastheartbeattime),
    user,
    host,
  };
}
