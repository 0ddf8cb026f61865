import { describe, expect, test } from 'vitest';
import { verdictOf } from '../../src/diagnosis/gate.js';
import { diagnosePaste, reportOn } from '../support/pastes.js';

const ID = 'etl_20240301080000_0a1b2c3d-0000-4000-8000-000000000001';
const COMPILING = `INFO  : Compiling command(queryId=${ID}): SELECT * FROM a JOIN b ON a.k = b.k`;
const COMPILED = `INFO  : Completed compiling command(queryId=${ID}); Time taken: 0.4 seconds`;
const LAUNCHING = [`Query ID = ${ID}`, 'Total jobs = 1', 'Launching Job 1 out of 1'];
const NO_REDUCERS = "Number of reduce tasks is set to 0 since there's no reduce operator";

const table = (seconds, ...rows) => [
  rows.map(([name, ...figures]) => `${name} .. container ${figures.join(' ')}`),
  `VERTICES: 00/02  [>>--] 0%  ELAPSED TIME: ${seconds} s`,
];
const MAPPED = ['Map 1', 'SUCCEEDED', 40, 40, 0, 0, 0, 0];
const LAST_REDUCER = ['Reducer 2', 'RUNNING', 200, 199, 1, 0, 0, 0];

const progress = (...lines) =>
  lines.map(
    ([minute, map, reduce, cpu]) =>
      `2024-03-01 08:${String(minute).padStart(2, '0')}:00,000 Stage-1 map = ${map}%,  reduce = ${reduce}%${cpu ? `, Cumulative CPU ${cpu} sec` : ''}`,
  );

describe('the line at which a console stops', () => {
  test.for([
    ['slow-compile', /compile lock/, 'hive> SELECT * FROM a;'],
    ['slow-compile', /metastore/, COMPILING],
    ['lock-wait', /parallel\.compilation/, 'INFO  : Waiting to acquire compile lock.'],
    ['lock-wait', /SHOW LOCKS/, COMPILING, COMPILED],
    ['lock-wait', /SHOW LOCKS/, 'conflicting lock present for shop@orders mode EXCLUSIVE'],
    ['yarn-unreachable', /ResourceManager is running/, LAUNCHING, NO_REDUCERS],
    [
      'yarn-unreachable',
      /0\.0\.0\.0/,
      '24/03/01 08:00:00 INFO ipc.Client: Retrying connect to server: 0.0.0.0/0.0.0.0:8032. Already tried 3 time(s)',
    ],
    ['queue-wait', /pool of HiveServer2/, LAUNCHING],
    [
      'queue-wait',
      /ACCEPTED.*NodeManager/,
      "INFO  : Tez session hasn't been created yet. Opening session",
    ],
    [
      'queue-wait',
      /ACCEPTED/,
      LAUNCHING,
      'Starting Job = job_1700000000000_0001, Tracking URL = x',
    ],
    [
      'oversized-broadcast',
      /heap/,
      LAUNCHING,
      'Starting to launch local task to process map join;',
    ],
    ['slow-split-generation', /partition columns/, 'Map 1: -/-\tReducer 2: 0/1'],
    ['queue-wait', /no container/, 'Map 1: 0/4\tMap 3: -/-\tReducer 2: 0/1'],
    ['queue-wait', /no container/, progress([0, 0, 0])],
    ['few-slots', /about 20 more waves/, 'Map 1: 8(+2)/50\tReducer 2: 0/1'],
    ['early-reducers', /after the last mapper/, 'Map 1: 45/50\tReducer 2: 0(+8)/20'],
    ['early-reducers', /slowstart/, progress([0, 80, 20, 500], [5, 80, 20, 503])],
    ['task-retries', /yarn logs/, 'Map 1: 0(+2,-5)/8'],
    ['busy-tasks', /not skew.*jstack/, 'Map 1: 700/700\tReducer 2: 0(+300)/300'],
    ['busy-tasks', /not skew/, progress([0, 100, 70, 500], [5, 100, 70, 9500])],
    [
      'busy-tasks',
      /not skew/,
      'Hadoop job information for Stage-1: number of mappers: 9; number of reducers: 50',
      progress([0, 100, 99, 500], [5, 100, 99, 12_500]),
    ],
    ['slow-shuffle', /failed fetches/, progress([0, 100, 16, 500], [5, 100, 16, 503])],
    ['key-skew', /about one reducer/, progress([0, 100, 80, 500], [5, 100, 80, 820])],
    ['key-skew', /one key/, progress([0, 100, 99], [5, 100, 99])],
    ['key-skew', /one key/, 'Map 1: 9/9\tReducer 2: 98(+2)/100\tReducer 3: 0(+1)/1'],
    ['mapper-skew', /cannot be split/, 'Map 1: 99(+1)/100\tReducer 2: 0(+5)/5'],
    [
      'slow-fetch',
      /incremental/,
      COMPILING,
      'INFO  : Status: DAG finished successfully in 9.00 seconds',
    ],
    ['task-retries', /yarn logs/, 'Map 1: 8/8\tReducer 2: 0(+1,-2)/1'],
    ['slow-commit', /object store/, 'Map 1: 9/9', 'Loading data to table shop.orders'],
    [
      'slow-statistics',
      /autogather/,
      COMPILING,
      'INFO  : Starting task [Stage-3:STATS] in serial mode',
    ],
  ])('gives %s and %s', async ([cause, advice, ...paste]) => {
    const report = await reportOn(paste);
    const [{ findings }] = report.queries;
    expect(findings).toMatchObject([
      { cause, severity: 'moderate', advice: expect.stringMatching(advice) },
    ]);
    expect(verdictOf(report, 'critical')).toBe('unknown');
  });

  test('is of no interest once the query has ended', async () => {
    const ended = [
      LAUNCHING,
      'Map 1: 0(+9)/9',
      'Loading data to table a',
      'OK',
      'Time taken: 9 seconds',
    ];
    expect(await diagnosePaste(ended)).toMatchObject({ status: 'succeeded', findings: [] });
  });

  test('gives way to a known failure', async () => {
    const { findings } = await diagnosePaste([
      'Map 1: 0(+9)/9',
      'FAILED: Execution Error, return code 2. java.lang.OutOfMemoryError: Java heap space',
    ]);
    expect(findings.map(({ rule }) => rule)).toEqual(['failure']);
  });
});

describe('the time of the wait', () => {
  test('makes two hours at the last task critical', async () => {
    const { findings } = await diagnosePaste([COMPILING, table(7200, MAPPED, LAST_REDUCER)]);
    expect(findings).toMatchObject([
      {
        rule: 'last-tasks',
        cause: 'join-skew',
        severity: 'critical',
        summary: 'After 2h, Reducer 2 has finished 199 of 200 tasks, and runs 1.',
      },
    ]);
  });

  test('is not cut down to the seconds between two pasted tables', async () => {
    const { severity } = await diagnosePaste(
      [7200, 7205].map((s) => table(s, MAPPED, LAST_REDUCER)),
    );
    expect(severity).toBe('critical');
  });

  test('is measured where the input shows the wait begin', async () => {
    const before = ['Reducer 2', 'RUNNING', 200, 150, 50, 0, 0, 0];
    const { severity } = await diagnosePaste([
      table(7190, MAPPED, before),
      [7200, 7205].map((s) => table(s, MAPPED, LAST_REDUCER)),
    ]);
    expect(severity).toBe('moderate');
  });

  test('counts for a killed query too', async () => {
    const killed = ['Reducer 2', 'KILLED', 200, 199, 0, 1, 0, 1];
    const { findings } = await diagnosePaste([table(7200, MAPPED, killed), 'Status: Killed']);
    expect(findings[0]).toMatchObject({ rule: 'last-tasks', severity: 'critical' });
  });

  test('gives tasks that never got a container one critical finding', async () => {
    const { findings } = await diagnosePaste(table(2400, ['Map 1', 'INITED', 40, 0, 0, 40, 0, 0]));
    expect(findings).toMatchObject([
      { rule: 'queue-wait', severity: 'critical', advice: expect.stringMatching(/does not fit/) },
    ]);
  });

  test('keeps a console that is cut off early low', async () => {
    const { severity } = await diagnosePaste(table(20, ['Map 1', 'RUNNING', 40, 3, 10, 27, 0, 0]));
    expect(severity).toBe('low');
  });

  test('keeps a young job that still advances low', async () => {
    const severityAt = async (minute) =>
      (await diagnosePaste(progress([0, 0, 0], [1, 10, 0, 900], [minute, 60, 0, 9000]))).severity;
    expect([await severityAt(5), await severityAt(40)]).toEqual(['low', 'moderate']);
  });

  test("comes from the later lines of a server's log", async () => {
    const line = (time, text) => `2024-03-01T${time},000  INFO [Pool: Thread-7] ql.Driver: ${text}`;
    const { findings } = await diagnosePaste([
      line('08:00:00', COMPILING.slice(8)),
      line('08:20:00', 'Something else'),
    ]);
    expect(findings).toMatchObject([
      {
        rule: 'stuck',
        cause: 'slow-compile',
        severity: 'severe',
        summary: expect.stringContaining('lasted 20m'),
      },
    ]);
  });
});

test('a long job of tiny stages is told so, though no stage is timed', async () => {
  const done = (tasks) =>
    table(
      1500,
      ['Map 1', 'SUCCEEDED', tasks, tasks, 0, 0, 0, 0],
      ['Reducer 2', 'SUCCEEDED', 1, 1, 0, 0, 0, 0],
    );
  expect((await diagnosePaste(done(1))).findings).toMatchObject([{ cause: 'too-few-mappers' }]);
  expect((await diagnosePaste(done(80))).findings).toEqual([]);
});

test('prompts and the output behind them are not the statement', async () => {
  const prompt = '0: jdbc:hive2://server:10000/shop> ';
  const { text } = await diagnosePaste([
    `${prompt}No rows affected (0.03 seconds)`,
    `${prompt.repeat(4)}${COMPILING}`,
    COMPILED,
  ]);
  expect(text).toBe('SELECT * FROM a JOIN b ON a.k = b.k');
});

test('a console that stops at compiling waits for a lock, if SHOW LOCKS says so', async () => {
  const locks = [
    `7.1\tdb\ta\tNULL\tACQUIRED\t \tEXCLUSIVE\t5\t0\t1709280000000\tal\tedge1\tal_1`,
    `8.1\tdb\ta\tNULL\tWAITING\t7.1\tSHARED_READ\t6\t0\tNULL\tetl\tedge2\t${ID}`,
  ];
  const [{ cause, evidence }] = (await diagnosePaste([...locks, COMPILING])).findings;
  expect([cause, evidence[0]]).toMatchObject(['lock-wait', { label: 'Holder', value: 'al_1' }]);
});
