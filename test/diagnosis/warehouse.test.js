import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { analyzeWithModel } from '../../src/analyze.js';
import { load, memorySource } from '../../src/index.js';
import { render } from '../../src/report/text/report.js';
import { folderWith } from '../support/cli.js';
import { loadText } from '../support/tables.js';

const description = (
  name,
  columns,
  { files = 1, bytes = 1000 } = {},
) => `# col_name\tdata_type\tcomment
${columns.map((column) => `${column.replace(' ', '\t')}\t`).join('\n')}
# Detailed Table Information
Database:\tsales
Location:\thdfs://nameservice1/warehouse/sales.db/${name}
Table Type:\tMANAGED_TABLE
Table Parameters:
\tnumFiles\t${files}
\ttotalSize\t${bytes}
# Storage Information
InputFormat:\torg.apache.hadoop.mapred.TextInputFormat
Num Buckets:\t-1
`;
const times = (length, make) => Array.from({ length }, (_, at) => make(at));

describe('a short report of many tables', () => {
  // Every severity comes more than ten times, and the worst tables are not the first.
  const warehouse = times(120, (at) =>
    description(`t${at}`, ['id int', 'sold date'], {
      files: 3 ** (at % 15),
      bytes: 10 ** (at % 8) * 1e6,
    }),
  ).join('');
  const reportOf = async (options) =>
    (await analyzeWithModel([memorySource('tables.txt', warehouse)], options)).report;

  test.each([
    ['critical', undefined],
    ['low', undefined],
    ['never', undefined],
    ['severe', ['table-unpartitioned']],
  ])('reads as that of the whole diagnosis: gate %s, rules %s', async (failOn, rules) => {
    const textOf = async (showsFew) =>
      [...render(await reportOf({ showsFew, rules }), { width: 100, failOn })].join('');
    const text = await textOf(true);
    expect(text).toContain('CREATE TABLE');
    expect(text).toContain('More findings in');
    expect(text).toBe(await textOf(false));
  });

  test('has statements for only ten tables of a severity', async () => {
    const { tables } = await reportOf({ showsFew: true });
    const severe = tables.filter(({ severity }) => severity === 'severe');
    expect(severe.length).toBeGreaterThan(10);
    expect(severe.filter(({ findings }) => findings[0].statements[0])).toEqual(severe.slice(0, 10));
  });
});

describe('columns', () => {
  const columnsOf = async (text) => (await loadText(text)).model.tables[0].columns;

  test('keep their constraints, and names that hold a line break', async () => {
    expect(await columnsOf('CREATE TABLE t (a int NOT NULL, b map<string,int>, c);')).toEqual([
      { name: 'a', type: 'int', isNotNull: true },
      { name: 'b', type: 'map<string,int>' },
      { name: 'c' },
    ]);
    expect(await columnsOf('CREATE TABLE t (`a\nb` int, c date);')).toEqual([
      { name: 'a\nb', type: 'int' },
      { name: 'c', type: 'date' },
    ]);
  });

  test('lose a secret, but not the type that follows a telling name', async () => {
    const columns = ['password int', 'AKIAIOSFODNN7EXAMPLE string', 'api_key decimal(7,2)'];
    expect(await columnsOf(description('t', columns))).toEqual([
      { name: 'password', type: 'int' },
      { name: '***', type: 'string' },
      { name: 'api_key', type: 'decimal(7,2)' },
    ]);
  });

  test('are whole in a file that is read in many chunks', async () => {
    const namesOf = (table) => times(500, (at) => `column_${at}_of_table_${table}`);
    const tables = times(200, (at) => 1000 + at);
    const text = tables.map((at) =>
      description(
        `t${at}`,
        namesOf(at).map((name) => `${name} string`),
      ),
    );
    const { model } = await load([join(folderWith({ 'all.txt': text.join('') }), 'all.txt')]);
    expect(model.tables.map(({ columns }) => columns.map(({ name }) => name))).toEqual(
      tables.map(namesOf),
    );
  });
});
