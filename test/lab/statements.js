// Gives real Hive every statement that the table rules print, and checks that a copy has the rows
// of its table. Usage: node scripts/build.js && node test/lab/statements.js
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyze, memorySource } from '../../dist/index.js';
import { hive } from './hive.js';

const COLUMNS = '(id int, `timestamp` timestamp, k int)';
const ROWS = 'select id, `timestamp`, k from seed';
const THREE_FILES = (table) => `insert into ${table} ${ROWS} distribute by id;`;
const IN_PARTITIONS = (table, columns, values) =>
  `insert into ${table} partition (${columns}) select id, \`timestamp\`, k, ${values} from seed distribute by id;`;

/** Each table: the statements that make it, and the rules that must speak of it. */
const TABLES = {
  plain_text: [
    `create table plain_text ${COLUMNS}; ${THREE_FILES('plain_text')}`,
    ['table-format', 'table-small-files', 'table-unpartitioned'],
  ],
  daily_text: [
    `create table daily_text ${COLUMNS} partitioned by (\`date\` string);
     ${IN_PARTITIONS('daily_text', '`date`', "concat('d:', k % 3)")}`,
    ['table-format', 'table-tiny-partitions'],
  ],
  hourly_rc: [
    `create table hourly_rc ${COLUMNS} partitioned by (d string, h int) stored as rcfile;
     ${IN_PARTITIONS('hourly_rc', 'd, h', "'it\\'s 12:00', k % 2")}`,
    ['table-small-files', 'table-tiny-partitions'],
  ],
  plain_parquet: [
    `create table plain_parquet ${COLUMNS} stored as parquet; ${THREE_FILES('plain_parquet')}`,
    ['table-compression'],
  ],
  gzip_parquet: [
    `create table gzip_parquet ${COLUMNS} stored as parquet tblproperties ('parquet.compression'='GZIP');
     ${THREE_FILES('gzip_parquet')}`,
    ['table-small-files'],
  ],
  bare_orc: [
    `create table bare_orc ${COLUMNS} stored as orc tblproperties ('orc.compress'='NONE');
     insert into bare_orc ${ROWS};`,
    ['table-compression'],
  ],
  sorted_buckets: [
    `create table sorted_buckets ${COLUMNS} clustered by (k) sorted by (id desc) into 4 buckets;
     set mapreduce.job.reduces=-1; insert into sorted_buckets ${ROWS}; set mapreduce.job.reduces=3;`,
    ['table-buckets', 'table-format'],
  ],
  false_buckets: [
    `create table false_buckets ${COLUMNS} stored as rcfile; ${THREE_FILES('false_buckets')}
     alter table false_buckets clustered by (k) into 2 buckets;`,
    ['table-buckets', 'table-small-files'],
  ],
  uncounted: [
    `set hive.stats.autogather=false; create table uncounted ${COLUMNS} stored as rcfile;
     insert into uncounted ${ROWS}; set hive.stats.autogather=true;`,
    ['table-statistics'],
  ],
};

const ANY = [1, 1e15, 1e15, 1e15];
const config = {
  cluster: { hiveVersion: '2.3' },
  rules: {
    'table-format': { bytes: ANY },
    'table-compression': { uncompressedBytes: ANY },
    'table-small-files': { spareFiles: ANY },
    'table-unpartitioned': { bytes: ANY },
    'table-tiny-partitions': { partitions: ANY },
    'table-buckets': { tinyBuckets: ANY },
    'table-statistics': { bytes: ANY },
  },
};

/** The lab's jars cannot gather column statistics. */
const CANNOT_RUN = /FOR COLUMNS/;

const work = mkdtempSync(join(tmpdir(), 'hive-doctor-statements-'));
const warehouse = join(work, 'warehouse');
const run = (sql) => hive({ sql, warehouse, out: join(work, 'out') });
const checksum = (table) => `select 'sum', count(*), sum(hash(id, k)) from ${table};`;

/** What `hdfs dfs -ls -R` would print. */
function listing() {
  const root = join(warehouse, 'fs');
  return readdirSync(root, { recursive: true })
    .map((path) => ({ path, stats: statSync(join(root, path)) }))
    .filter(({ path, stats }) => path.startsWith('user/hive/warehouse/') && stats.isFile())
    .map(({ path, stats }) => `-rw-r--r--   1 lab lab ${stats.size} 2024-01-01 00:00 /${path}`)
    .join('\n');
}

async function check() {
  const described = await run(`
    set hive.exec.dynamic.partition.mode=nonstrict;
    set mapreduce.job.reduces=3;
    create table seed as select n as id, cast(n * 86400000L as timestamp) as \`timestamp\`, n % 7 as k
    from (select posexplode(split(space(99), ' ')) as (n, blank)) numbers;
    ${Object.entries(TABLES)
      .map(([name, [setup]]) => `${setup}\ndescribe formatted ${name};`)
      .join('\n')}`);
  const inputs = [memorySource('describe.txt', described), memorySource('ls.txt', listing())];
  const { tables } = await analyze(inputs, { config });

  const script = [];
  let statementCount = 0;
  for (const [name, [, rules]] of Object.entries(TABLES)) {
    const { findings } = tables.find((table) => table.name === `default.${name}`);
    const silent = rules.filter((id) => !findings.some((f) => f.rule === id && f.statements[0]));
    if (silent.length > 0) throw new Error(`${silent} printed no statement for ${name}`);
    for (const { statements } of findings) {
      const runnable = statements.filter((statement) => !CANNOT_RUN.test(statement));
      const copy = /^CREATE TABLE (\S+)/m.exec(runnable.join('\n'))?.[1];
      statementCount += runnable.length;
      script.push(checksum(name), ...runnable, checksum(copy ?? name));
      script.push(...(copy ? [`drop table ${copy};`] : []), 'reset;');
    }
  }
  const sums = (await run(script.join('\n'))).match(/^sum\t.*/gm);
  const changed = sums.filter((sum, index) => index % 2 === 1 && sum !== sums[index - 1]);
  if (changed.length > 0) throw new Error(`${changed.length} remedies changed the rows`);
  console.log(
    `Hive accepted ${statementCount} statements; ${sums.length / 2} remedies kept the rows.`,
  );
}

await check().finally(() => rmSync(work, { recursive: true, force: true }));
