import assert from 'node:assert/strict';
import { join } from 'node:path';
import { check, connect, doctor, OUT, startBeeline, until } from './support.js';

const TABLE = 'collect_lab.events';
const CREATE = `create database if not exists collect_lab;
drop table if exists ${TABLE};
create table ${TABLE} (id int) stored as orc tblproperties ('transactional'='true');
insert into ${TABLE} values (1);
insert into ${TABLE} values (2);
insert into ${TABLE} values (3);`;
const READ = `select transform(id) using 'sleep 600' as holding from ${TABLE};`;

async function collected(version, name, target) {
  const options = ['--beeline', connect(version), '-o', join(OUT, `${name}${version}`)];
  const { stdout, stderr } = await doctor(['collect', target, ...options, '--format', 'json']);
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

function assertNamesHolder({ queries, metastore }) {
  const evidence = [...queries, metastore].flatMap((each) => each?.findings ?? []);
  assert.match(JSON.stringify(evidence), /Holder's statement.{0,100}as holding/);
}

/** A transactional table: by itself, and while its DROP waits behind a reader. */
export async function run(version) {
  await startBeeline(version, 'events', CREATE).ended;
  await check('  a table by its name', async () => {
    const { tables } = await collected(version, 'table', TABLE);
    assert.deepEqual(
      tables.map(({ name }) => name),
      [TABLE],
    );
    assert.match(JSON.stringify(tables[0].facts), /Files/);
  });
  const reader = startBeeline(version, 'holding', READ);
  await until(() => /application_\d+/.test(reader.output()));
  const drop = startBeeline(version, 'dropping', `drop table ${TABLE};`);
  try {
    const id = await until(() => /queryId=(\S+)\): drop/.exec(drop.output())?.[1]);
    await check('  a statement that waits for a lock names the one that holds it', async () =>
      assertNamesHolder(await collected(version, 'blocked', id)),
    );
    await check('  so does its table', async () =>
      assertNamesHolder(await collected(version, 'locked', TABLE)),
    );
  } finally {
    for (const session of [drop, reader]) session.stop();
    await Promise.all([drop.ended, reader.ended]);
  }
}
