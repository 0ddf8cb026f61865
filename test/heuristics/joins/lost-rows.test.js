import { expect, test } from 'vitest';
import { findingOf, settingsOf } from '../../support/builders.js';
import { reportOfText } from '../../support/tables.js';

const described = (name, version) =>
  `CREATE TABLE ${name} (k int) STORED AS ORC TBLPROPERTIES ('bucketing_version'='${version}');\n`;

async function judged({
  tables = '',
  reducers = 7,
  hiveVersion = '3.1',
  from = 'a join b on a.k = b.k',
}) {
  const script = `set mapreduce.job.reduces=${reducers};\n${tables}select a.k from ${from};\n`;
  const { queries } = await reportOfText(script, { hiveVersion, engine: 'tez' });
  return { finding: findingOf(queries[0], 'lost-join-rows'), settings: settingsOf(queries[0]) };
}

test('tables that are known to differ make it critical', async () => {
  const { finding, settings } = await judged({ tables: described('a', 1) + described('b', 2) });
  expect(finding).toMatchObject({ severity: 'critical', statements: [] });
  expect(settings).toEqual({ 'mapred.reduce.tasks': '-1' });
});

test('a table of unknown version gets the statement that shows it', async () => {
  expect((await judged({ tables: described('a', 2) })).finding).toMatchObject({
    severity: 'moderate',
    statements: ["SHOW TBLPROPERTIES `b` ('bucketing_version');"],
  });
});

test.each([
  { tables: described('a', 2) + described('b', 2) },
  { reducers: 1 },
  { reducers: -1 },
  { hiveVersion: '4.0' },
  { hiveVersion: '2.3' },
  { from: 'a group by a.k' },
])('no row is at risk with %j', async (fields) => {
  expect((await judged(fields)).finding).toBeUndefined();
});
