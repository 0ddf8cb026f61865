// Runs each kind of printed table copy on Hive 3 and 4. A copy must keep the rows, the kind of table,
// the codec, the bucketing version and the partitions, and have each row in the right bucket.
// Usage: node scripts/build.js && node test/lab/table-copies.js [3] [4]
import assert from 'node:assert/strict';
import { analyze, load, memorySource } from '../../dist/index.js';
import { beeline, lab } from './cluster.js';

const COLUMNS = '(id int, `timestamp` timestamp, k string, s struct<`date`:int,b:array<string>>)';
const ROWS = "id, `timestamp`, k, named_struct('date', id, 'b', array(k))";
const ACID = "'transactional'='true'";
const VERSION_1 = "'bucketing_version'='1'";
const BUCKETS = 'clustered by (k) into 4 buckets';

const fill = (table) => `insert into ${table} select ${ROWS} from seed distribute by id;`;
const fillPartitions = (table, names, values) =>
  `insert into ${table} partition (${names}) select ${ROWS}, ${values} from seed distribute by id;`;

/** Each table: how it is made, the rules that must print a copy, and what runs after the insert. */
const TABLES = {
  external_text: {
    create: `external table $ ${COLUMNS} partitioned by (\`date\` string)`,
    insert: fillPartitions('$', '`date`', "concat('d:', id % 3)").repeat(2),
    rules: ['table-format', 'table-small-files', 'table-tiny-partitions'],
  },
  external_parquet: {
    create: `external table $ ${COLUMNS} stored as parquet tblproperties ('parquet.compression'='GZIP')`,
    rules: ['table-small-files', 'table-unpartitioned'],
  },
  external_avro: {
    create: `external table $ ${COLUMNS} stored as avro tblproperties ('avro.output.codec'='deflate')`,
    rules: ['table-small-files'],
  },
  // Managed on Hive 3. Hive 4 makes it external, with files that DROP TABLE deletes.
  plain_sequence: { create: `table $ ${COLUMNS} stored as sequencefile`, rules: ['table-format'] },
  full_acid: {
    create: `table $ ${COLUMNS} ${BUCKETS} stored as orc tblproperties (${ACID}, 'orc.compress'='SNAPPY')`,
    after: 'delete from $ where id = 7;',
    rules: ['table-buckets', 'table-unpartitioned'],
  },
  insert_only: {
    create: `table $ ${COLUMNS} partitioned by (d string, h int) tblproperties (${ACID}, 'transactional_properties'='insert_only')`,
    insert: fillPartitions('$', 'd, h', "'it\\'s 12:00', id % 2"),
    rules: ['table-format', 'table-tiny-partitions'],
  },
  old_buckets: {
    create: `external table $ ${COLUMNS} stored as orc tblproperties (${VERSION_1})`,
    after: `alter table $ ${BUCKETS};`,
    rules: ['table-buckets', 'table-unpartitioned'],
  },
  sorted_buckets: {
    create: `external table $ ${COLUMNS} clustered by (k) sorted by (id desc) into 4 buckets`,
    rules: ['table-format', 'table-buckets'],
  },
};

const ANY = [1, 1e15, 1e15, 1e15];
const RULES = {
  'table-format': { bytes: ANY },
  'table-small-files': { spareFiles: ANY },
  'table-unpartitioned': { bytes: ANY },
  'table-tiny-partitions': { partitions: ANY },
  'table-buckets': { tinyBuckets: ANY },
};

const SEED = `create table seed stored as orc as select n as id, cast(date_add(date '2024-01-01', n) as timestamp) as \`timestamp\`,
  if(n = 5, null, concat('key ', n % 37)) as k from (select posexplode(split(space(79), ' ')) as (n, blank)) numbers;`;

function makeTables(version) {
  const made = Object.entries(TABLES).map(([name, { create, insert = fill('$'), after = '' }]) =>
    [`create ${create};`, insert, after, 'describe formatted $;'].join('\n').replaceAll('$', name),
  );
  const database = `copies_${Date.now()}`;
  const setUp = `create database ${database}; use ${database};
    set hive.exec.dynamic.partition.mode=nonstrict;
    set hive.stats.column.autogather=false; ${SEED}\nset mapreduce.job.reduces=3;`;
  return { database, described: beeline(version, [setUp, ...made].join('\n')) };
}

/** A sample reads one bucket's files and keeps the rows that belong there, so misplaced rows go missing. */
function rowsOf(table, columns, buckets = 0) {
  const samples = Array.from(
    { length: buckets },
    (_, at) => ` tablesample (bucket ${at + 1} out of ${buckets} on k)`,
  );
  const row = `concat_ws('~', 'row', ${columns.map((name) => `nvl(cast(${name} as string), '-')`)})`;
  return (buckets > 1 ? samples : ['']).map(
    (sample) => `select ${row} as r from ${table}${sample} t;`,
  );
}

async function check(version) {
  const { database, described } = makeTables(version);
  const inputs = [memorySource('describe.txt', described)];
  const { tables } = await analyze(inputs, { config: { rules: RULES } });
  const { model } = await load(inputs);
  const script = [];
  const copies = [];
  for (const [short, { rules }] of Object.entries(TABLES)) {
    const name = `${database}.${short}`;
    const table = model.tables.find((each) => each.name === name);
    const partitions = table.partitionColumns.map((column) => `\`${column.name}\``);
    const columns = ['id', '`timestamp`', 'k', 's.`date`', 's.b[0]', ...partitions];
    for (const rule of rules) {
      const finding = tables
        .find((each) => each.name === name)
        .findings.find((each) => each.rule === rule);
      const [create = ''] = finding?.statements ?? [];
      const copy = /^CREATE (?:EXTERNAL )?TABLE (\S+)/.exec(create)?.[1];
      assert(copy, `${rule} printed no copy of ${short}`);
      const buckets = Number(/\(`k`\).* INTO (\d+) BUCKETS/.exec(create)?.[1] ?? 0);
      copies.push({ table, rule });
      const kept = `${database}.copy_${copies.length}`;
      script.push(...finding.statements, `alter table ${copy} rename to ${kept};`);
      script.push("select 'source' as mark;", ...rowsOf(name, columns));
      script.push("select 'copy' as mark;", ...rowsOf(kept, columns, buckets));
      // A renamed external table keeps its folder, which the next copy of that name would share.
      script.push(
        `describe formatted ${kept};`,
        `alter table ${kept} set tblproperties ('external.table.purge'='true');`,
      );
      script.push(`drop table ${kept};`, 'reset;');
    }
  }
  const output = beeline(version, script.join('\n'));
  const made = (await load([memorySource('copies.txt', output)])).model.tables;
  const rows = output
    .split(/^\| (?:source|copy) +\|/m)
    .slice(1)
    .map((part) => part.match(/(?<=^\| )row~.*?(?= +\|)/gm).sort());
  copies.forEach(({ table, rule }, at) => {
    const label = `Hive ${version}, ${rule} on ${table.name}`;
    assert.deepEqual(rows[2 * at + 1], rows[2 * at], label);
    assert.deepEqual(
      kindOf(
        made.find(({ name }) => name.endsWith(`.copy_${at + 1}`)),
        table,
        rule,
      ),
      kindOf(table, table, rule),
      label,
    );
  });
  beeline(version, `drop database ${database} cascade;`);
  console.log(`Hive ${version}: ${copies.length} copies kept the rows and the kind of table.`);
}

/** Without what the rule sets out to change. */
function kindOf(table, source, rule) {
  const { isExternal, isPurged, transactional, bucketingVersion, format, compression } = table;
  const { partitionColumns, partitions, bucketColumns, sortColumns } = table;
  return {
    ...{ isExternal, isPurged, transactional, bucketingVersion, sortColumns },
    ...(source.bucketCount > 0 && { bucketColumns }),
    ...(!['text', 'sequence'].includes(source.format) && { format, compression }),
    ...(!rule.includes('partition') && { partitionColumns, partitions }),
  };
}

const versions = process.argv.length > 2 ? process.argv.slice(2) : ['3', '4'];
assert.equal(lab(['start', ...versions]).status, 0, 'the lab did not start');
for (const version of versions) await check(version);
