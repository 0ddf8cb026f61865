import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RESULT_FORMS } from '../support/result-forms.js';
import { loadText } from '../support/tables.js';

const metastoreOf = async (files) => (await loadText(files)).model.metastore;
const rows = (...lines) => lines.map((line) => line.split(';'));
const [T0, T1] = [1767225600000, 1767229200000];

const FAILED = { table: 'db.t', partition: 'd=1', type: 'major', state: 'failed', startMs: T0 };
const CLEANING = { table: 'db.u', type: 'minor', state: 'ready for cleaning', startMs: T1 };
const WAITING = { id: 8, table: 'db.t', type: 'EXCLUSIVE', isWaiting: true, user: 'bo' };
const HELD = { id: 7, table: 'db.t', type: 'SHARED_READ', transaction: 5, acquiredMs: T0 };

const LOCKS = rows(
  'lockid;database;table;partition;lock_state;blocked_by;lock_type;transaction_id;last_heartbeat;acquired_at;user;hostname;agent_info',
  `7.1;db;t;NULL;ACQUIRED;            ;SHARED_READ;5;0;${T0};al;edge1;al_1`,
  '8.1;db;t;NULL;WAITING;7.1;EXCLUSIVE;6;0;NULL;bo;edge2;bo_1',
);

// The columns are those of each release's DDLTask or Show...Operation.
describe.each([
  [
    'compactions of Hive 1',
    rows(
      'dbname;tabname;partname;type;state;workerid;starttime',
      `db;t;d=1;MAJOR;failed;w-1;${T0}`,
      `db;u;NULL;MINOR;ready for cleaning;w-1;${T1}`,
    ),
    { compactions: [FAILED, CLEANING] },
  ],
  [
    'compactions of Hive 2',
    rows(
      'dbname;tabname;partname;type;state;workerid;starttime;duration;hadoopjobid',
      'Database;Table;Partition;Type;State;Worker;Start Time;Duration(ms);HadoopJobId',
      `db;t;d=1;MAJOR;failed; --- ;${T0};900;job_1_0002`,
      `db;u; --- ;MINOR;ready for cleaning; --- ;${T1}; --- ;None`,
    ),
    { compactions: [{ ...FAILED, jobId: 'job_1_0002', finishMs: T0 + 900 }, CLEANING] },
  ],
  [
    'compactions of Hive 4',
    rows(
      'compactionid;dbname;tabname;partname;type;state;workerhost;workerid;enqueuetime;starttime;duration;hadoopjobid;errormessage;initiatorhost;initiatorid;poolname;txnid;nexttxnid;committime;hightestwriteid',
      `1;db;t;d=1;MAJOR;failed; --- ; --- ;${T0};${T0};900;None;no space, on | disk;h;manual;default;3;0;0; --- `,
      `2;db;u; --- ;MINOR;ready for cleaning; --- ; --- ;${T0};${T1}; --- ;None; --- ;h;manual;default;4;9;${T1}; --- `,
    ),
    {
      compactions: [
        { ...FAILED, id: 1, error: expect.stringMatching(/^no space.* disk$/) },
        { ...CLEANING, id: 2, enqueueMs: T0, nextTransaction: 9 },
      ],
    },
  ],
  [
    'transactions',
    rows('txnid;state;startedtime;lastheartbeattime;user;host', `5;OPEN;${T0};${T1};al;edge1`),
    { seenMs: T1, openTransactions: [{ id: 5, startMs: T0, heartbeatMs: T1, user: 'al' }] },
  ],
  [
    'locks of Hive 1',
    rows(
      'lockid;database;table;partition;lock_state;lock_type;transaction_id;last_heartbeat;acquired_at;user;hostname',
      `7;db;t;NULL;ACQUIRED;SHARED_READ;5;0;${T0};al;edge1`,
      '8;db;t;NULL;WAITING;EXCLUSIVE;NULL;0;NULL;bo;edge2',
    ),
    { locks: [HELD, WAITING] },
  ],
  [
    'locks',
    LOCKS,
    {
      locks: [
        { ...HELD, queryId: 'al_1' },
        { ...WAITING, blockedBy: 7 },
      ],
    },
  ],
  [
    'locks in ZooKeeper',
    rows('tab_name;mode', 'db@t;SHARED', 'db@t@d=1;EXCLUSIVE'),
    {
      locks: [
        { table: 'db.t', type: 'SHARED' },
        { partition: 'd=1', type: 'EXCLUSIVE' },
      ],
    },
  ],
])('%s', (_, cells, expected) => {
  test.each(Object.keys(RESULT_FORMS))('as %s', async (form) => {
    const { model, inputs } = await loadText(RESULT_FORMS[form](cells));
    expect(inputs[0].problems).toEqual([]);
    expect(model.metastore).toMatchObject(expected);
  });
});

test('transactions without times are read under their header', async () => {
  const text =
    'Transaction ID\tTransaction State\tUser\tHostname\n5\tOPEN\tal\th\n6\tABORTED\tbo\th';
  expect(await metastoreOf(text)).toEqual({
    openTransactions: [{ id: 5, user: 'al', host: 'h' }],
    abortedTransactions: 1,
  });
});

describe('several outputs', () => {
  const shown = (statement, cells) =>
    `hive> ${statement};\nOK\n${RESULT_FORMS.tsv2(cells)}\nTime taken: 1 seconds\n`;
  const ofOtherTable = LOCKS.map((row) => row.map((cell) => (cell === 't' ? 'u' : cell)));

  test('a statement that is run again replaces its output, even with none', async () => {
    const text = shown('show locks', LOCKS) + shown('SHOW LOCKS', LOCKS.slice(0, 1));
    expect((await metastoreOf(text)).locks).toEqual([]);
  });

  test('the locks of different tables add up', async () => {
    const text = shown('show locks t', LOCKS) + shown('show locks u', ofOtherTable);
    expect((await metastoreOf(text)).locks).toHaveLength(4);
  });

  test('the header of locks is not taken for that of transactions', async () => {
    const header = rows('Lock ID;Database;Table;Partition;State;Type;Transaction ID;User');
    const text =
      shown('show transactions', rows(`5;OPEN;${T0};${T1};al;edge1`)) +
      shown('show locks', [...header, ...LOCKS.slice(1)]);
    expect((await metastoreOf(text)).openTransactions).toMatchObject([{ id: 5 }]);
  });

  test('the newer file wins', async () => {
    const files = { a: `5\tOPEN\t${T0}\t${T0}\tal\th`, b: `6\tOPEN\t${T1}\t${T1}\tal\th` };
    expect((await metastoreOf(files)).openTransactions).toMatchObject([{ id: 6 }]);
  });
});

test.each(['hive3-show-table', 'hive4-show-tsv2', 'hive4-show-cli'])(
  'all three outputs of the recorded %s are read',
  async (name) => {
    const text = readFileSync(`test/recorded/transactions/${name}.txt`, 'utf8');
    const { metastore, queries } = (await loadText(text)).model;
    const { compactions, openTransactions, locks } = metastore;
    expect(queries).toEqual([]);
    expect(compactions.map(({ state }) => state)).toEqual([
      'ready for cleaning',
      'failed',
      'failed',
    ]);
    expect(openTransactions.map(({ user }) => user)).toEqual(['analyst', 'hive', 'hive']);
    expect(locks.filter(({ isWaiting }) => isWaiting)).toHaveLength(2);
  },
);

test('an error below the recorded output is still a failed query', async () => {
  const shown = readFileSync('test/recorded/transactions/hive4-show-cli.txt', 'utf8');
  const error = "FAILED: SemanticException [Error 10001]: Line 1:14 Table not found 'gone'";
  const { queries } = (await loadText(`${shown}${error}\n`)).model;
  expect(queries).toMatchObject([{ status: 'failed', errors: [expect.stringContaining('gone')] }]);
});

test('a row that is cut off is damage', async () => {
  const { inputs } = await loadText(`${RESULT_FORMS.tsv2(LOCKS)}\nWAITING\t7.1\tEXCLUSIVE\t6`);
  expect(inputs[0]).toMatchObject({
    outcome: 'damaged',
    problems: [expect.stringContaining('line 4')],
  });
});

test.each([
  'id\tstatus\towner\tcity\n1\tOPEN\tal\tRome\n2\tCLOSED\tbo\tOslo',
  '2026-01-01T00:00:00,000 INFO compactor.Worker: type:MAJOR failed for db.t',
])('other text shows no transactions: %s', async (text) => {
  expect(await metastoreOf(text)).toBeUndefined();
});

test('a transaction whose id a spreadsheet has rewritten is not lost in silence', async () => {
  const { inputs } = await loadText(
    `txnid,state,startedtime,lastheartbeattime,user,host\n3.29E+05,OPEN,${T0},${T1},ann,h`,
  );
  expect(inputs).toMatchObject([
    { outcome: 'damaged', problems: [expect.stringContaining('line 2: txnid is "3.29E+05"')] },
  ]);
});

describe('a cell that was retyped', () => {
  const compactions = rows(
    'compactionid;dbname;tabname;partname;type;state;workerhost;workerid;enqueuetime;starttime;duration;hadoopjobid;errormessage;initiatorhost;initiatorid;poolname;txnid;nexttxnid;committime;hightestwriteid',
    `16;db;t;d=１;MAJOR;failed;h;3;${T0};${T0};1900;None;java.io.IOException: disk full;h;manual;default;3;338;${T1};7`,
  );
  const transactions = rows(
    'txnid;state;startedtime;lastheartbeattime;user;host',
    `329;OPEN;${T0};${T1};al;edge1`,
  );
  const OUTPUTS = { compactions, transactions, locks: LOCKS };
  function retyped(output, column, cell) {
    const [header, first, ...others] = OUTPUTS[output];
    return [header, first.with(header.indexOf(column), cell), ...others];
  }
  const FORMS = ['table', 'tsv2', 'CSV with quotes', 'TSV with quotes', 'vertical'];

  test.each([
    ['compactions', 'type', 'major'],
    ['compactions', 'type', ' Major. '],
    ['compactions', 'type', 'ＭＡＪＯＲ'],
    ['compactions', 'state', 'FAILED'],
    ['compactions', 'compactionid', '１６'],
    ['compactions', 'duration', '1,900'],
    ['compactions', 'nexttxnid', '３３８'],
    ['compactions', 'enqueuetime', '1767225600'],
    ['compactions', 'enqueuetime', '1767225600.000'],
    ['compactions', 'starttime', '1.767225600E+12'],
    ['compactions', 'starttime', '2026-01-01T01:00:00+01:00'],
    ['compactions', 'committime', `${T1}.0`],
    ['compactions', 'committime', '1,767,229,200,000.00'],
    ['compactions', 'committime', '1.767.229.200.000'],
    ['compactions', 'committime', '1\u202f767\u202f229\u202f200\u202f000'],
    ['transactions', 'txnid', '3.29E+02'],
    ['transactions', 'state', 'Open'],
    ['locks', 'lockid', '7,1'],
    ['locks', 'lock_type', 'Shared read'],
  ])('is read in %s: %s as %s', async (output, column, cell) => {
    const clean = await metastoreOf(RESULT_FORMS.tsv2(OUTPUTS[output]));
    for (const form of FORMS) {
      const { model, inputs } = await loadText(RESULT_FORMS[form](retyped(output, column, cell)));
      expect([inputs[0].problems, model.queries, model.metastore], form).toEqual([[], [], clean]);
    }
  });

  test.each([
    ['compactions', 'enqueuetime', '1.76723E+12', 1],
    ['compactions', 'starttime', '01/02/2026 10:00', 1],
    ['compactions', 'committime', '46023.04', 1],
    ['compactions', 'duration', '5.000', 1],
    ['compactions', 'nexttxnid', '#VALUE!', 1],
    ['compactions', 'type', 'mayor', 0],
    ['transactions', 'state', 'offen', 0],
    ['locks', 'lockid', '7,100', 1],
  ])('is named in %s: %s as %s', async (output, column, cell, kept) => {
    for (const form of FORMS) {
      const { model, inputs } = await loadText(RESULT_FORMS[form](retyped(output, column, cell)));
      expect(inputs[0], form).toMatchObject({
        outcome: 'damaged',
        problems: [expect.stringContaining(`${column} is "${cell}", not `)],
      });
      expect(model.metastore[output] ?? model.metastore.openTransactions).toHaveLength(kept);
    }
  });

  test('is read in a row without its header', async () => {
    const text = `db\tt\td=1\tMAJOR\tfailed\tw\t${T0}\ndb\tt\td=1\tMajor\tFailed\tw\t${T0}.0`;
    expect((await metastoreOf(text)).compactions).toEqual([FAILED, FAILED]);
  });

  test('is not looked for in a sentence below the rows', async () => {
    const text = `${RESULT_FORMS.tsv2(transactions)}\n2 of these look too old`;
    expect((await loadText(text)).inputs[0].problems).toEqual([]);
  });
});

test('the cells before the errors of many failed compactions are not taken for a prefix', async () => {
  const row = (id) =>
    `${id};db;t;d=1;MAJOR;failed;h;3;${T0};${T0};900;None;java.io.IOException: disk full;h;manual;default;3;0;0;7`;
  const text = RESULT_FORMS.tsv2(rows('', ...[1, 2, 3, 4, 5].map(row)));
  const { queries, metastore } = (await loadText(text)).model;
  expect([queries, metastore?.compactions.length]).toEqual([[], 5]);
});
