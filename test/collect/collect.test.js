import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { serve } from '../sources/servers.js';
import { CLI } from '../support/cli.js';
import { bytesOf, recorded, textOf } from '../support/recorded-runs.js';
import { beeline, FAIL, HANG, hadoopFs, inBase64, JUNK, standIns } from '../support/stand-ins.js';

vi.setConfig({ testTimeout: 120_000 });

const RUN = 'hive4/map-join';
const [APP] = JSON.parse(textOf(recorded(`${RUN}/applications.json`))).apps.app;
const QUERY = APP.applicationTags.split(',').find((tag) => tag.startsWith('hive_'));
const NUMBERS = APP.id.replace('application_', '');
const DAY = `date=${new Date(APP.startedTime).toISOString().slice(0, 10)}`;
const SECRET = 'open-sesame-42';
const CONNECT = 'beeline -u jdbc:hive2://example.com:10000';

const PLAN = `STAGE DEPENDENCIES:
  Stage-0 is a root stage

STAGE PLANS:
  Stage: Stage-0
    Fetch Operator
      limit: -1
      Processor Tree:
        TableScan
          alias: sales
          filterExpr: (state <> 'failed
twice') (type: boolean)
          ListSink`;
const DESCRIPTION = `col_name\tdata_type\tcomment
id\tint\t
# Detailed Table Information\tNULL\tNULL
Database:\tdefault\tNULL
LastAccessTime:\tUNKNOWN\tNULL
Location:\thdfs://nn/warehouse/NAME\tNULL
Table Parameters:\tNULL\tNULL
\thive.sql.dbcp.password\ttable-sesame
# Storage Information\tNULL\tNULL
InputFormat:\torg.apache.hadoop.hive.ql.io.orc.OrcInputFormat\tNULL`;

function yarn({ args: [verb], data, fs }) {
  const isEarly = data.isLate && !fs.existsSync(`${process.env.PATH}/asked`);
  if (verb === 'application') console.log('\tApplication-Type : TEZ\n\tState : FINISHED');
  else if (!isEarly) process.stdout.write(data.logs);
  else {
    fs.writeFileSync(`${process.env.PATH}/asked`, '');
    console.error('Log aggregation has not completed or is not enabled.');
    process.exitCode = 255;
  }
}

const inHistory = (folder, start) => bytesOf(recorded(`${RUN}/history/${folder}/${start}`));
const DATA = {
  plan: PLAN,
  dependency:
    '{"input_tables":[{"tablename":"_dummy_database@_dummy_table"}],"input_partitions":[]}',
  description: DESCRIPTION,
  settings: [
    'hive.execution.engine=tez',
    'hive.tez.container.size=7777',
    'tez.history.logging.proto-base-dir=/sys',
    'hive.hook.proto.base-directory=/sys/query_data',
    'javax.jdo.option.ConnectionPassword=metastore-sesame',
    'my.own.key=unknown-sesame',
    'env:KEY=env-sesame',
  ].join('\n'),
  logs: textOf(recorded(`${RUN}/application_`)).replace(
    /(LogType:launch_container\.sh[\s\S]*?LogContents:\n)/,
    '$1export ANY=launch-sesame\n',
  ),
  files: inBase64({
    [`/sys/dag_data/${DAY}/dag_${NUMBERS}_1_1`]: inHistory('dag_data', 'dag'),
    [`/sys/app_data/${DAY}/appattempt_${NUMBERS}_000001`]: inHistory('app_data', 'app'),
    [`/sys/query_data/${DAY}/a`]: inHistory('query_data', '*.gz'),
    [`/sys/query_data/${DAY}/b`]: inHistory('query_data', '*_46'),
    'hdfs://nn/warehouse/loans/000000_0': 'rows',
  }),
};

const site = (values) =>
  `<configuration>${Object.entries(values)
    .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`)
    .join('')}</configuration>`;
const cluster = (programs, data, files) =>
  standIns({ beeline, yarn, hadoop: hadoopFs, ...programs }, { ...DATA, ...data }, files);
const collect = (programs, target, ...more) =>
  programs.run(['collect', target, '--beeline', CONNECT, '-o', 'out', ...more]);
const saved = ({ cwd }) =>
  readdirSync(join(cwd, 'out'))
    .map((name) => readFileSync(join(cwd, 'out', name), 'utf8'))
    .join('\n');
const modelOf = async (programs) => JSON.parse((await programs.run(['inspect', 'out'])).stdout);

async function withManager(appAt, programs, data) {
  const { origin, requests } = await serve(({ pathname }) =>
    pathname.endsWith('/apps') ? { apps: { app: [APP] } } : { app: appAt(requests.length) },
  );
  const address = { 'yarn.resourcemanager.webapp.address.b': new URL(origin).host };
  const pair = {
    'yarn.resourcemanager.ha.enabled': true,
    'yarn.resourcemanager.ha.rm-ids': 'a, b',
  };
  return {
    requests,
    programs: cluster(programs, data, { 'yarn-site.xml': site({ ...pair, ...address }) }),
  };
}

describe('an id', () => {
  test.each([QUERY, APP.id, `dag_${NUMBERS}_1`])('%s leads to the whole run', async (id) => {
    const { programs } = await withManager(() => APP);
    const { stdout } = await collect(programs, id, '--format', 'json');
    expect(stdout).toBe((await programs.run(['out', '--format', 'json'])).stdout);
    const { queries, tables } = await modelOf(programs);
    expect(queries).toMatchObject([
      { id: QUERY, status: 'succeeded', user: 'etl', hiveVersion: '4.0.1' },
    ]);
    expect(queries[0].jobs[0].stages[0].tasks[0].counters.CPU_MILLISECONDS).toBeGreaterThan(0);
    expect(tables.find(({ name }) => name.endsWith('.loans')).listing.files).toBe(1);
    expect(readdirSync(programs.temporary)).toEqual([]);
  });

  test('leaves no check asking for what cannot help', async () => {
    const { stdout } = await collect(cluster(), APP.id, '--format', 'json');
    const { queries, sites } = JSON.parse(stdout);
    const short = [...queries, ...sites].flatMap(({ checks }) => checks.missing);
    expect(short.filter(({ rule }) => /^(?:site-|full-scan|shuffle-sort)/.test(rule))).toEqual([]);
  });

  test("keeps only known keys, as the site's and not the run's", async () => {
    const programs = cluster();
    await collect(programs, APP.id);
    const { queries, sites } = await modelOf(programs);
    expect(sites[0].properties).toContainEqual(expect.objectContaining({ value: '7777' }));
    expect(queries[0].settings['hive.tez.container.size']).toBe('1024');
    expect(saved(programs)).not.toMatch(/sesame|my\.own\.key/);
  });

  test('waits until the ResourceManager says that the logs are gathered', async () => {
    const { programs, requests } = await withManager((count) => ({
      ...APP,
      logAggregationStatus: count < 3 ? 'RUNNING' : 'SUCCEEDED',
    }));
    const env = { HIVE_DOCTOR_TOKEN: SECRET };
    const { stderr } = await programs.run(['collect', APP.id, '-o', 'out'], env);
    expect(stderr).toMatch(/Log aggregation of \w+: done[\s\S]*Logs of \w+: done/);
    expect(requests.map(({ headers }) => headers.authorization).filter(Boolean)).toEqual([]);
  });

  test.each([
    ["Hive's record", QUERY, /query_data\/.*\/b$/],
    ['the history', APP.id, /dag_data/],
  ])('fetches %s again if the query ends meanwhile', async (_, id, late) => {
    const pick = (isLate) =>
      Object.fromEntries(Object.entries(DATA.files).filter(([path]) => late.test(path) === isLate));
    // The query ends when the first logs are fetched, which stop before the DAG's end.
    const ending = ({ data, fs }) => {
      const mark = `${process.env.PATH}/ended`;
      const isCut = data.cutsLogs && !fs.existsSync(mark);
      process.stdout.write(isCut ? data.logs.replace(/^.*Event:DAG_FINISHED.*$/gm, '') : data.logs);
      fs.writeFileSync(mark, '');
    };
    const hadoop = `(call) => (${hadoopFs})(call.fs.existsSync(process.env.PATH + '/ended') ? call : { ...call, data: { files: call.data.early } })`;
    const { programs } = await withManager(
      () => APP,
      { yarn: ending, hadoop },
      { early: pick(false), cutsLogs: id === APP.id },
    );
    const { stdout, stderr } = await collect(programs, id, '--format', 'json');
    expect(JSON.parse(stdout).queries).toMatchObject([
      { status: 'succeeded', jobs: [{ status: 'succeeded' }] },
    ]);
    expect(stderr).not.toMatch(/no end|incomplete/);
  });

  test('asks again while yarn says that they are not', async () => {
    expect((await collect(cluster({}, { isLate: true }), APP.id)).stderr).toMatch(
      /Logs of \w+: done/,
    );
  });

  test.each([
    '--help-me',
    'application_1_2; rm x',
    "hive_20270101000000_' or 1=1 --",
    'nothing.txt',
  ])('%s is refused before anything runs', async (id) => {
    const programs = cluster();
    const { status, stderr } = await programs.run(['collect', '--', id]);
    expect([status, programs.calls()]).toEqual([2, []]);
    expect(stderr).toMatch(/is neither a file nor the id/);
  });
});

describe.each([
  ['hangs', HANG, /did not finish in \ds \(--timeout\)/],
  ['fails', FAIL, /ended with code 1: Error: Permission denied: user=ann$/m],
  ['prints junk', JUNK, /printed nothing of use/],
  ['is missing', undefined, /cannot start \w+: it is not installed, or not on the PATH/],
])('a program that %s', (name, broken, message) => {
  const limit = name === 'hangs' ? ['--timeout', '6'] : [];
  const only = (programs) =>
    Object.fromEntries(Object.entries(programs).filter(([, program]) => program));

  test.each(['beeline', 'yarn', 'hadoop'])('is named, and the rest goes on: %s', async (tool) => {
    const programs = standIns(only({ beeline, yarn, hadoop: hadoopFs, [tool]: broken }), DATA);
    const { stdout, stderr } = await collect(programs, APP.id, '--format', 'json', ...limit);
    expect(stderr).toMatch(new RegExp(`FAILED: (cannot start )?${tool}`));
    expect(stderr).toMatch(message);
    expect(JSON.parse(stdout).queries).toMatchObject([{ id: QUERY, status: 'succeeded' }]);
    for (const { pid } of programs.calls()) expect(() => process.kill(pid, 0)).toThrow();
    if (name === 'hangs') expect(programs.calls(tool)).toHaveLength(1);
  });

  test('ends with a message and no folder, if all are so', async () => {
    const programs = standIns(only({ beeline: broken, yarn: broken, hadoop: broken }));
    const { status, stderr } = await collect(
      programs,
      APP.id,
      ...(limit.length ? ['--timeout', '1'] : []),
    );
    expect(stderr).toMatch(message);
    expect(stderr).toMatch(/found nothing of application_\w+: .*\n$/);
    expect(stderr).not.toMatch(/\n\s+at |[^\P{Cc}\n]/u);
    expect([status, readdirSync(programs.cwd)]).toEqual([2, []]);
  });
});

describe('a password', () => {
  test.each([
    `${CONNECT} -n ann -p ${SECRET}`,
    `${CONNECT} -p${SECRET}`,
    `${CONNECT}/;user=ann;password=${SECRET}`,
    `beeline '-ujdbc:hive2://example.com/;password=${SECRET}'`,
    `beeline -u "jdbc:hive2://example.com/;ssl=true;trustStorePassword=${SECRET}" -p "$PASSWORD"`,
  ])('in %s reaches Beeline, and shows nowhere', async (command) => {
    const programs = cluster();
    const args = ['collect', APP.id, '--beeline', command, '-o', 'out'];
    const runs = [
      await programs.run([...args, '--dry-run'], { PASSWORD: SECRET }),
      await programs.run(args, { PASSWORD: SECRET }),
    ];
    expect(saved(programs)).toContain('tez.queue.name=***');
    expect(JSON.stringify([runs, programs.calls(), saved(programs)])).not.toContain(SECRET);
  });

  test.skipIf(process.platform !== 'linux')(
    'leaves our own arguments; Ctrl-C leaves nothing behind',
    async () => {
      const programs = cluster({ beeline: HANG });
      const args = [CLI, 'collect', APP.id, '--beeline', `${CONNECT} -p ${SECRET}`];
      const child = spawn(process.execPath, args, programs);
      await vi.waitUntil(() => programs.calls().length > 0, { timeout: 60_000 });
      expect(readFileSync(`/proc/${child.pid}/cmdline`, 'utf8')).not.toContain(SECRET);
      await new Promise((resolve) => child.on('close', resolve).kill('SIGINT'));
      expect(readdirSync(programs.temporary)).toEqual([]);
      const state = `/proc/${programs.calls()[0].pid}/stat`;
      await vi.waitUntil(() => !existsSync(state) || / Z /.test(readFileSync(state, 'utf8')), {
        timeout: 60_000,
      });
    },
  );
});

test.each([
  [`${CONNECT} -f etl.hql`, /must only connect/],
  [`${CONNECT} -e 'drop table t'`, /must only connect/],
  [`${CONNECT} -e'drop table t'`, /leave out -e and its value\n/],
  [`kinit && ${CONNECT}`, /not run by a shell/],
  [`${CONNECT} -p`, /-w FILE/],
  [`${CONNECT} --hiveconf fs.s3a.secret.key=${SECRET}`, /secret\.key=\*\*\*: leave it out/],
  [' ', /is empty/],
])('--beeline %s is refused', async (command, message) => {
  const programs = cluster();
  const { stderr } = await programs.run(['collect', APP.id, '--beeline', command]);
  expect([stderr, programs.calls()]).toEqual([expect.stringMatching(message), []]);
});

test('a program that prints without end is stopped and named', async () => {
  const flood = () => setInterval(() => process.stdout.write('junk\n'.repeat(20_000)), 10);
  const { stderr } = await collect(cluster({ yarn: flood }), APP.id);
  expect(stderr).toMatch(/State of \w+: FAILED: the output of yarn is larger than 1 MiB/);
});

test("a search that lacks the cluster's configuration says so, once", async () => {
  const { stderr } = await collect(cluster({ beeline: FAIL }), QUERY);
  expect(stderr.match(/names the ResourceManager: set HADOOP_CONF_DIR/g)).toHaveLength(1);
});

test('a Beeline without a server asks for --beeline', async () => {
  const programs = cluster({ beeline: () => console.error('No current connection') });
  const { stderr } = await programs.run(['collect', APP.id, '-o', 'out']);
  expect(stderr).toMatch(/FAILED: beeline has no server to connect to: give --beeline/);
  expect(programs.calls('beeline')).toHaveLength(1);
});

test("a query that only Hive 4.1's own table remembers is found there", async () => {
  function withTable({ script, data }) {
    console.log(
      script.startsWith('set -v')
        ? 'hive.query.history.enabled=true\nhive.execution.engine=tez'
        : data.rows,
    );
  }
  const rows = textOf(recorded('query-history/tsv2'));
  const programs = cluster({ beeline: withTable, yarn: FAIL, hadoop: FAIL }, { rows });
  await collect(programs, QUERY);
  expect(programs.calls('beeline')[1].script).toBe(
    `SELECT * FROM sys.query_history WHERE query_id = '${QUERY}';\n`,
  );
  expect((await modelOf(programs)).queries).toMatchObject([{ id: QUERY, durationMs: 10_550 }]);
});

test('--dry-run prints the commands, and runs, asks and writes nothing', async () => {
  const { programs, requests } = await withManager(() => APP);
  const { status, stdout } = await collect(programs, APP.id, '--dry-run');
  for (const command of [
    'set -v;',
    `yarn logs -applicationId ${APP.id}`,
    'GET http',
    'EXPLAIN SELECT',
    'hadoop fs -ls -R',
  ])
    expect(stdout).toContain(command);
  expect([status, programs.calls(), requests, readdirSync(programs.cwd)]).toEqual([0, [], [], []]);
});

test("a folder is written again, but never one with the user's own files", async () => {
  const programs = cluster();
  await collect(programs, APP.id);
  const first = saved(programs);
  await collect(programs, APP.id);
  expect(saved(programs)).toBe(first);
  writeFileSync(join(programs.cwd, 'out/notes.txt'), 'mine');
  expect((await collect(programs, APP.id)).stderr).toMatch(/already holds notes\.txt/);
});

describe('a file', () => {
  async function statementsFor(text, ...more) {
    const programs = cluster();
    writeFileSync(join(programs.cwd, 'given.txt'), text);
    const { stderr } = await collect(programs, 'given.txt', ...more);
    const lines = programs.calls('beeline').flatMap(({ script }) => script.trim().split('\n'));
    for (const line of lines) expect(line).toMatch(/^(?:set|USE|EXPLAIN|DESCRIBE) [^;]*;$/);
    return {
      programs,
      stderr,
      lines: lines.filter((line) => !/^set (?:hd\.|-v|hive\.lock)|DEPENDENCY/.test(line)),
    };
  }

  test('does not wait long for a lock, and says what it met', async () => {
    const { programs, stderr } = await statementsFor('select * from locked;');
    const [, ...later] = programs.calls('beeline').map(({ script }) => script);
    expect(later).toEqual([
      expect.stringMatching(/set hive\.lock\.numretries=2;.*EXPLAIN/s),
      expect.stringMatching(/set hive\.lock\.numretries=2;.*DESCRIBE/s),
    ]);
    expect(stderr).toMatch(/Description of locked: FAILED: another statement holds the table/);
  });

  test('does not ask for a table that is yet to be created', async () => {
    const { lines } = await statementsFor('create table made as select * from sales;');
    expect(lines.filter((line) => /^DESCRIBE/.test(line))).toEqual(['DESCRIBE FORMATTED `sales`;']);
  });

  test('with a console leads to its run', async () => {
    const { programs } = await statementsFor(textOf(recorded(`${RUN}/console`)));
    const { queries } = await modelOf(programs);
    expect(queries.find(({ id }) => id === QUERY).jobs[0].stages[0].tasks).not.toEqual([]);
  });

  test('may be piped in', async () => {
    const programs = cluster();
    const input = textOf(recorded(`${RUN}/console`));
    const { stdout } = spawnSync(process.execPath, [CLI, 'collect', '-', '--dry-run'], {
      ...programs,
      input,
    });
    expect(String(stdout)).toContain(`yarn logs -applicationId ${APP.id}`);
  });

  test('takes the version and the engine as the report does', async () => {
    const programs = cluster({ beeline: () => {} });
    writeFileSync(join(programs.cwd, 'a.hql'), 'select count(*) from loans;');
    const flags = ['--hive-version', '3.1', '--engine', 'mr', '--format', 'json'];
    const { stdout } = await collect(programs, 'a.hql', ...flags);
    expect(JSON.parse(stdout).queries).toMatchObject([{ hiveVersion: '3.1', engine: 'mr' }]);
  });

  test('with a script gets plans under its own database, settings and variables', async () => {
    const script = `drop table old; use shop;
set hive.execution.engine=mr; set hive.exec.driver.run.hooks=Hook; set hivevar:n=3;
select * from sales where day = '\${day}' limit \${hivevar:n};
reset;
select * from secret where a = \${other};
select id from sales;`;
    const { programs, stderr, lines } = await statementsFor(
      script,
      '--beeline',
      `${CONNECT} --hivevar day=7`,
    );
    expect(lines).toEqual([
      'set hive.explain.user=false;',
      'USE `shop`;',
      'set hive.execution.engine=mr;',
      "EXPLAIN select * from sales where day = '7' limit 3;",
      'USE `shop`;',
      'set hive.execution.engine=tez;',
      'EXPLAIN select id from sales;',
      'DESCRIBE FORMATTED `shop`.`sales`;',
      'DESCRIBE FORMATTED `shop`.`secret`;',
    ]);
    expect(stderr).toMatch(/Plan of line 5: FAILED: \$\{other\} has no value/);
    expect(stderr).toMatch(/Description of shop\.secret: FAILED: Error: Permission denied/);
    expect((await modelOf(programs)).queries.map(({ plan }) => !!plan)).toEqual([
      true,
      false,
      true,
    ]);
  });

  test.each([
    'select 1 from sales; DROP TABLE sales',
    'select `a; DROP TABLE sales; ` from sales',
    'select /*+ ; DROP TABLE sales; */ 1 from sales',
    "select 'a\\\\'; DROP TABLE sales; --' from sales",
    'DROP TABLE sales',
  ])('whose log hides a second statement sends none of it: %s', async (text) => {
    const id = 'hive_20270101000000_00000000-0000-0000-0000-000000000000';
    const { lines, stderr } = await statementsFor(
      `INFO  : Compiling command(queryId=${id}): ${text}\nINFO  : Semantic Analysis Completed\nERROR : FAILED: Execution Error, return code 2\n`,
    );
    expect(lines.join()).not.toMatch(/DROP|EXPLAIN/);
    expect(stderr).toMatch(/Plan of \S+ FAILED/);
  });
});

test('a report that lacks data gives the command that gets it', async () => {
  const programs = cluster();
  const { stdout } = await programs.run([recorded(`${RUN}/console`)]);
  expect(stdout).toMatch(
    /^ +hive-doctor collect (?:hive|dag)_\S+ --beeline 'beeline -u URL' -o evidence$/m,
  );
  expect((await collect(programs, APP.id)).stdout).not.toContain('hive-doctor collect');
});

test('a report does not blame the history for tasks that never finished', async () => {
  const { stdout } = await cluster().run([recorded('hive4/failed/application_'), '--verbose']);
  expect(stdout).toContain('CPU and GC time: a stage has no finished task');
});

test('a query that still runs is not asked for the end of its console', async () => {
  const programs = cluster();
  const live = { applicationId: APP.id, state: 'running' };
  const queries = [{ id: QUERY, status: 'incomplete', live, jobs: [] }];
  writeFileSync(join(programs.cwd, 'run.json'), JSON.stringify({ modelVersion: 1, queries }));
  const { stdout } = await programs.run(['run.json', '--verbose']);
  expect(stdout).toContain('how the query ended: it has not ended yet');
});

describe('a query of which no history knows', () => {
  const [HOLDER, WAITER, OTHER] = [1, 2, 3].map((n) => `${QUERY.slice(0, -3)}00${n}`);
  const shown = {
    'SHOW LOCKS;': `lockid\tdatabase\ttable\tpartition\tlock_state\tblocked_by\tlock_type\ttransaction_id\tlast_heartbeat\tacquired_at\tuser\thostname\tagent_info
30.1\tdefault\tpayments\tdt=1\tACQUIRED\t \tSHARED_READ\t45\t0\t1799051406551\thive\tlab\t${HOLDER}
31.1\tdefault\tpayments\tdt=1\tWAITING\t30.1\tEXCLUSIVE\t46\t0\tNULL\thive\tlab\t${WAITER}`,
  };
  const settings = `${DATA.settings}\nhive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager`;
  // Another query's DAG has just started.
  const files = { [`/sys/dag_data/${DAY}/dag_${NUMBERS}_1_1`]: '' };
  const locked = () => cluster({}, { settings, shown, files });

  test('is found among the locks, with the holder that it waits for', async () => {
    const { stdout, stderr } = await collect(locked(), WAITER, '--format', 'json');
    const { queries, metastore } = JSON.parse(stdout);
    expect(queries).toMatchObject([
      { id: WAITER, status: 'incomplete', findings: [{ rule: 'stuck', cause: 'lock-wait' }] },
    ]);
    expect(queries[0].findings[0].evidence[0]).toMatchObject({ label: 'Holder', value: HOLDER });
    expect(metastore.findings[0].statements[0]).toContain('ABORT TRANSACTIONS 45;');
    expect(stderr).toMatch(/DAGs of \S+: none/);
  });

  test("gets the holder's statement and sender from Hive's record", async () => {
    const locks = shown['SHOW LOCKS;'].replace(HOLDER, QUERY);
    const programs = cluster({}, { settings, shown: { 'SHOW LOCKS;': locks } });
    const { queries, metastore } = JSON.parse(
      (await collect(programs, WAITER, '--format', 'json')).stdout,
    );
    expect(queries.map(({ id }) => id)).toEqual([WAITER]);
    for (const { findings } of [queries[0], metastore])
      expect(findings[0].evidence.slice(0, 2)).toMatchObject([
        { label: 'Holder', value: QUERY },
        { label: "Holder's statement", value: expect.stringMatching(/^select .* loans/i) },
      ]);
    expect(metastore.findings[0].summary).toContain('waits for etl on lab');
  });

  test("without a lock, is to be looked for in HiveServer2's log", async () => {
    const programs = locked();
    const { stderr } = await collect(programs, OTHER);
    expect(stderr).toContain(`hive-doctor hiveserver2.log --query ${OTHER}`);
    expect(readdirSync(programs.cwd)).toEqual([]);
  });

  test('is the only kind, beside one that runs, for which locks are asked', async () => {
    const programs = cluster({}, { settings, shown });
    await collect(programs, APP.id);
    expect(JSON.stringify(programs.calls('beeline'))).not.toContain('SHOW LOCKS');
  });
});

describe('a table', () => {
  const table = (...rows) => rows.map((row) => row.replaceAll(';', '\t')).join('\n');
  const START = 1799051406551;
  const shown = {
    'SHOW COMPACTIONS;': table(
      'dbname;tabname;partname;type;state;workerid;starttime',
      ...['loans', 'loans', 'books'].map(
        (name, at) => `default;${name};NULL;MAJOR;failed;w;${START + at}`,
      ),
    ),
    'SHOW LOCKS;': table(
      'lockid;database;table;partition;lock_state;blocked_by;lock_type;transaction_id;last_heartbeat;acquired_at;user;hostname;agent_info',
      `30.1;default;books;NULL;ACQUIRED; ;SHARED_READ;45;0;${START};hive;lab;${QUERY}`,
      '31.1;default;books;NULL;WAITING;30.1;EXCLUSIVE;46;0;NULL;hive;lab;rename',
      '31.2;default;locked;NULL;WAITING; ;EXCLUSIVE;46;0;NULL;hive;lab;rename',
      '32.1;default;locked;NULL;WAITING;31.2;SHARED_READ;47;0;NULL;hive;lab;read',
      `33.1;other;loans;NULL;ACQUIRED; ;SHARED_READ;48;0;${START};hive;lab;report`,
    ),
    'SHOW TRANSACTIONS;': table('txnid;state;startedtime;lastheartbeattime;user;host'),
  };
  const settings = `${DATA.settings}\nhive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager`;
  const withAcid = () => cluster({}, { settings, shown });
  const statementsOf = (programs) =>
    programs
      .calls('beeline')
      .flatMap(({ script }) => script.trim().split('\n'))
      .filter((line) => !line.startsWith('set '));

  test('gets its description, its files, and its own compactions and locks', async () => {
    const programs = withAcid();
    const { stdout, stderr } = await collect(programs, 'Default.Loans', '--format', 'json');
    expect(stderr).not.toContain('FAILED');
    expect(statementsOf(programs)).toEqual([
      'SHOW LOCKS;',
      'SHOW TRANSACTIONS;',
      'SHOW COMPACTIONS;',
      'DESCRIBE FORMATTED `default`.`loans`;',
    ]);
    expect(await modelOf(programs)).toMatchObject({
      queries: [],
      tables: [{ name: 'default.loans', listing: { files: 1 } }],
      metastore: {
        compactions: [{ table: 'default.loans' }, { table: 'default.loans' }],
        locks: [],
      },
    });
    expect(JSON.parse(stdout).metastore.findings).toMatchObject([{ rule: 'failed-compaction' }]);
    expect(saved(programs)).not.toContain('sesame');
  });

  test('that is locked leads to the holder, also on another table', async () => {
    const { stdout, stderr } = await collect(withAcid(), 'default.locked', '--format', 'json');
    expect(stderr).toMatch(/Description of default\.locked: FAILED: another statement holds/);
    const [{ summary, evidence }] = JSON.parse(stdout).metastore.findings;
    expect(summary).toMatch(/^2 statements wait for etl on lab, .* on default\.books/);
    expect(evidence[1].label).toBe("Holder's statement");
  });

  test('needs no transaction manager, and names the folder', async () => {
    const programs = cluster();
    expect((await programs.run(['collect', '`app`.`log`'])).status).toBe(0);
    expect(statementsOf(programs)).toEqual(['DESCRIBE FORMATTED `app`.`log`;']);
    expect(readdirSync(programs.cwd)).toEqual(['evidence-app.log']);
  });

  test('that Hive does not show ends with the reason, and no folder', async () => {
    const programs = withAcid();
    const { status, stderr } = await collect(programs, 'default.secret');
    expect(stderr).toMatch(/Permission denied[\s\S]*found nothing of default\.secret/);
    expect([status, readdirSync(programs.cwd)]).toEqual([2, []]);
  });

  test('runs and writes nothing with --dry-run', async () => {
    const programs = withAcid();
    const { status, stdout } = await collect(programs, 'default.loans', '--dry-run');
    expect(stdout).toMatch(/SHOW COMPACTIONS;.*DESCRIBE FORMATTED.*hadoop fs -ls -R/s);
    expect([status, programs.calls(), readdirSync(programs.cwd)]).toEqual([0, [], []]);
  });

  test.each(['loans', 'app.log', 'db.t; DROP TABLE t', 'db.`t`; --`', 'db.t\nx', 'a.b.c'])(
    'is not named by %j',
    async (name) => {
      const programs = cluster();
      const { status, stderr } = await collect(programs, name);
      expect([status, programs.calls()]).toEqual([2, []]);
      expect(stderr).toContain('For a table, give db.table');
    },
  );
});
