import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/index.js';
import { job, stage } from '../support/builders.js';
import { folderWith, run } from '../support/cli.js';
import { modelOf } from './support.js';

const QUERY = 'select k, count(*) from t group by k';
const CONFIG = `customRules:
  - id: mine
    scope: query
    when: query.durationMs > 0
    severity: severe
    message: Found.
    settings: { hive.map.aggr: true, hive.exec.parallel: true }
`;

function settingsFor(script, ...flags) {
  const ran = job([stage('map', 1, { runtimeMs: MINUTE })], {
    settings: { 'hive.map.aggr': 'false' },
  });
  const cwd = folderWith({
    'run.json': modelOf([{ id: 'q', text: QUERY, jobs: [ran] }]),
    'hive-doctor.yaml': CONFIG,
  });
  writeFileSync(join(cwd, 'my etl.hql'), script, 'latin1');
  const result = run(['settings', 'run.json', 'my etl.hql', '-o', 'out', ...flags], { cwd });
  return { ...result, output: result.status === 0 && readFileSync(join(cwd, 'out'), 'latin1') };
}

const patched = (script, ...flags) =>
  applyPatch(script, settingsFor(script, '--patch', ...flags).output);

test.each([
  [`-- load\nSET hive.map.aggr = false;\n${QUERY};\n`, 'my etl.hql:2'],
  [`set hive.map.aggr=true;\n\nreset;\n${QUERY};\n`, 'my etl.hql:3'],
])('a line of the script that would undo the advice is named', (script, place) => {
  const { output, stderr } = settingsFor(script);
  expect(output).toContain(
    `-- ${place} would undo the next line: change it there\nset hive.map.aggr=true;`,
  );
  expect(stderr).toContain(`${place} would undo hive.map.aggr`);
});

test('a line after the statement undoes nothing', () => {
  expect(settingsFor(`${QUERY};\nset hive.map.aggr=false;\n`).stderr).toBe('');
});

test.each([
  ['Unix lines', (text) => text],
  ['Windows lines', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text) => `\xef\xbb\xbf${text}`],
  ['a comment that is not UTF-8', (text) => `-- gr\xfc\xdf\n${text}`],
  ['no end of line', (text) => text.trimEnd()],
])('the patch changes the line itself and adds the others, with %s', (_, saved) => {
  expect(patched(saved(`use x; SET hive.map.aggr = false; -- old\n${QUERY};\n`))).toBe(
    saved(`use x; set hive.map.aggr=true; -- old\nset hive.exec.parallel=true;\n${QUERY};\n`),
  );
});

test('the other statements keep their settings', () => {
  const before = [
    'set hive.map.aggr=false;',
    'select * from a;',
    `${QUERY}; -- slow`,
    'select * from b;',
    '',
  ];
  expect(patched(before.join('\n'), '--hive-version', '4.0').split('\n')).toEqual([
    ...before.slice(0, 2),
    'set hive.map.aggr=true;',
    'set hive.exec.parallel=true;',
    before[2],
    'reset hive.exec.parallel;',
    'set hive.map.aggr=false;',
    ...before.slice(3),
  ]);
});

test('a setting that cannot be put back is not left in force for later queries', () => {
  const { status, stdout, stderr } = settingsFor(`${QUERY};\nselect * from b;\n`, '--patch');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain('set hive.exec.parallel;');
});

test('a script without the query is refused', () => {
  const { status, stderr } = settingsFor('select * from other;\n', '--patch');
  expect([status, stderr]).toEqual([2, expect.stringContaining('has advice is not in my etl.hql')]);
});
