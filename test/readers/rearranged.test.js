import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isDataTable } from '../../src/readers/data-table.js';
import { recorded, textOf } from '../support/recorded-runs.js';
import { RESULT_FORMS } from '../support/result-forms.js';
import { loadText } from '../support/tables.js';

const SHOWN = textOf(recorded('transactions/hive4-show-tsv2'))
  .split(/^0: jdbc.*\n/m)
  .slice(1)
  .map((text) =>
    text
      .split('\n')
      .filter((line) => line.includes('\t'))
      .map((line) => line.split('\t')),
  );
const ORDERS = {
  reversed: (row) => row.toReversed(),
  'odd ones first': (row) => [1, 0].flatMap((rest) => row.filter((_, at) => at % 2 === rest)),
};

describe.each(['compactions', 'transactions', 'locks'].map((name, at) => [name, SHOWN[at]]))(
  'SHOW %s',
  (name, rows) => {
    describe.each(Object.keys(ORDERS))('with its columns %s', (order) => {
      test.each(['table', 'tsv2', 'csv2', 'CSV with quotes'])(
        'reads the same as %s',
        async (form) => {
          const { metastore } = (await loadText(RESULT_FORMS.tsv2(rows))).model;
          for (const echo of ['', `0: jdbc:hive2://lab> show ${name};\n`]) {
            const { model } = await loadText(echo + RESULT_FORMS[form](rows.map(ORDERS[order])));
            expect(model.queries).toEqual([]);
            expect(model.metastore).toEqual(metastore);
          }
        },
      );
    });
  },
);

describe('a query history', () => {
  const ID = 'hive_20270103140551_f04a9926-4380-4dcf-9fa5-32373bbd74c9';

  test.each(['Query Id,Query State,Failure Reason', 'QUERY ID,QUERY STATE,FAILURE REASON'])(
    'is read under %s',
    async (header) => {
      const { model } = await loadText(`${header}\n${ID},ERROR,Vertex failed, vertexName=Map 1\n`);
      expect(model.queries).toMatchObject([{ id: ID, status: 'failed' }]);
    },
  );

  describe.each([
    'query_id,query_state,total_time_ms,sql',
    'query_id,sql,query_state,total_time_ms',
  ])('with the columns %s', (header) => {
    const lineOf = (row) => header.replace(/\w+/g, (name) => row[name] ?? '');
    const row = { query_id: ID, query_state: 'FINISHED', total_time_ms: 10550, sql: 'select 1' };
    const read = (...rows) => loadText([header, ...rows.map(lineOf)].join('\n'));
    const expected = [{ id: ID, text: 'select 1', durationMs: 10_550 }];

    test.each(['Total', 'Grand Total'])('skips a row of sums, %s', async (label) => {
      const { model, inputs } = await read(row, { query_id: label, total_time_ms: 10550 });
      expect([model.queries, inputs[0].problems]).toMatchObject([expected, []]);
    });

    test.each(['１０５５０', '10550.0', '10.550', '1.0550E+04'])('reads %s', async (cell) => {
      expect((await read({ ...row, total_time_ms: cell })).model.queries).toMatchObject(expected);
    });

    test('loses no row with a bad number in silence', async () => {
      const bad = { ...row, query_id: `${ID.slice(0, -1)}0`, total_time_ms: '#VALUE!' };
      const { model, inputs } = await read(row, bad);
      expect(model.queries).toMatchObject(expected);
      const cause = header.endsWith('sql') ? 'line 3, total_time_ms is #VALUE!' : 'line 3';
      expect(inputs).toMatchObject([
        { outcome: 'damaged', problems: [expect.stringContaining(cause)] },
      ]);
    });
  });

  test('with unknown headings is refused, and is no failed query', async () => {
    const table =
      'Run,Owner,Why\n7,ann,"Vertex failed, vertexName=Map 1, java.lang.OutOfMemoryError: Java heap space"\n';
    const { model, inputs } = await loadText(table);
    expect(model.queries).toEqual([]);
    expect(inputs).toMatchObject([
      { outcome: 'rejected', problems: [expect.stringMatching(/columns are not known/)] },
    ]);
  });
});

test("a table is Hive's own by its headings, and not by its first word", async () => {
  const own = [
    '| VERTICES | MODE | STATUS | TOTAL | COMPLETED | RUNNING | PENDING | FAILED | KILLED |',
    '| Map 1 | container | RUNNING | 9 | 1 | 8 | 0 | 0 | 0 |',
  ];
  const other = 'VERTICES,EDGES,NOTE\n7,9,java.lang.OutOfMemoryError: Java heap space';
  expect([own.join('\n'), other].map(isDataTable)).toEqual([false, true]);
});

test('an error after the rows of a result is still a failure', async () => {
  const text =
    'id\tname\tcity\n1\tann\tRome\nFAILED: SemanticException [Error 10001]: Table not found sales\n';
  expect((await loadText(text)).model.queries).toMatchObject([{ status: 'failed' }]);
});

describe.each([
  [
    'Tez',
    [
      ['TOTAL_LAUNCHED_TASKS', '12'],
      ['CPU_MILLISECONDS', '90000'],
      ['GC_TIME_MILLIS', '400'],
    ],
  ],
  [
    'MapReduce',
    [
      ['Map input records', '5\t0\t5'],
      ['Map output records', '7\t0\t7'],
      ['CPU time spent (ms)', '1\t2\t3'],
    ],
  ],
])('counters of %s', (engine, rows) => {
  test.each(['\t', '\n'])('are refused if the values come first (case %#)', async (gap) => {
    const read = (order) => loadText(rows.map((row) => order(row).join(gap)).join('\n'));
    expect((await read((row) => row)).inputs).toMatchObject([{ outcome: 'read' }]);
    const { model, inputs } = await read(ORDERS.reversed);
    expect(model.queries).toEqual([]);
    // Before MapReduce's names on the same line, the values are removed as another program's prefix.
    const cause = engine === 'MapReduce' && gap === '\t' ? /not a format/ : /value before the name/;
    expect(inputs[0].problems).toEqual([expect.stringMatching(cause)]);
  });

  const table = [['Name', 'Value'], ...rows].map((row) => row.join('\t').split('\t'));
  const jobsOf = async (text) => (await loadText(text)).model.queries[0].jobs;

  test.each(['csv2', 'CSV with quotes', 'CSV with semicolons', 'TSV with quotes'])(
    'are the same as %s',
    async (form) => {
      const copied = await jobsOf(RESULT_FORMS.tsv2(table));
      const grouped = table.map((row) => ['Some group', ...row]);
      for (const cells of [table, grouped])
        expect(await jobsOf(RESULT_FORMS[form](cells))).toEqual(copied);
    },
  );

  test.each([
    ['"123,456,789,012"', 123_456_789_012, []],
    ['１２', 12, []],
    ['1.23457E+11', 123_457_000_000, [expect.stringContaining('rounded')]],
  ])('as CSV of names and totals read %s', async (cell, value, problems) => {
    const lines = rows.map(([name]) => `${name},${name.startsWith('CPU') ? cell : 5}`);
    const { model, inputs } = await loadText(lines.join('\n'));
    expect(model.queries).toMatchObject([{ jobs: [{ counters: { CPU_MILLISECONDS: value } }] }]);
    expect(inputs[0].problems).toEqual(problems);
  });
});

test.each([(cell) => cell, (cell) => `"${cell.replaceAll('"', '""')}"`])(
  "Iceberg's files are read with a space after each comma (case %#)",
  async (write) => {
    const [, ...lines] = readFileSync('fixtures/iceberg/healthy-files.txt', 'utf8')
      .trimEnd()
      .split('\n');
    const { tables } = (await loadText(lines.join('\n'))).model;
    const csv = lines.map((line) => line.split('\t').map(write).join(', '));
    for (const rows of [csv, csv.slice(1)])
      expect((await loadText(rows.join('\n'))).model.tables).toEqual(tables);
  },
);
