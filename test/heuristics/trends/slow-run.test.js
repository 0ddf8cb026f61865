import { expect, test } from 'vitest';
import { GIB, HOUR, MINUTE } from '../../../src/index.js';
import { runOf } from '../../cli/support.js';
import { findingOf, reportOf, START, severityOf, stage } from '../../support/builders.js';

const USUAL = [30, 31, 29, 30, 30];

/** Each run is its minutes, or the options of `runOf` with the GiB that it read. */
async function diagnoseRuns(runs, options) {
  const queries = runs.map((run, index) => {
    const { gib = 1, ...rest } = typeof run === 'number' ? { minutes: run } : run;
    const maps = stage('map', 1, { counters: { HDFS_BYTES_READ: gib * GIB } });
    return runOf(index, { stages: [maps], ...rest });
  });
  return (await reportOf({ queries }, options)).queries;
}

test.each([
  [44, 'none'],
  [45, 'low'],
  [59, 'low'],
  [60, 'moderate'],
  [119, 'moderate'],
  [120, 'severe'],
  [299, 'severe'],
  [300, 'critical'],
])('%i minutes against a usual 30 is %s', async (minutes, severity) => {
  const queries = await diagnoseRuns([...USUAL, minutes]);
  expect(queries.map((query) => severityOf(query, 'slow-run'))).toEqual([
    ...USUAL.map(() => 'none'),
    severity,
  ]);
});

test.each([
  [4, { cause: 'larger-input', severity: 'low' }],
  [2, { cause: 'slower-than-usual', severity: 'moderate', gain: { ms: 60 * MINUTE } }],
])('four times as long on %i times the input', async (gib, expected) => {
  const queries = await diagnoseRuns([...USUAL, { minutes: 120, gib }]);
  expect(findingOf(queries.at(-1), 'slow-run')).toMatchObject(expected);
});

test('a query that always varies has to stand out from that', async () => {
  const severityAt = async (minutes) =>
    severityOf((await diagnoseRuns([10, 50, 30, 15, 60, minutes])).at(-1), 'slow-run');
  expect(await severityAt(100)).toBe('none');
  expect(await severityAt(130)).toBe('severe');
});

test('failed runs and other queries say nothing about what is usual', async () => {
  const others = [{ status: 'failed' }, { status: 'failed' }, { table: 'b' }, { table: 'b' }];
  const last = (await diagnoseRuns([...others, 30, 30, 300])).at(-1);
  expect(severityOf(last, 'slow-run')).toBe('none');
  expect(last.checks.missing.map(({ rule }) => rule)).toContain('slow-run');
});

test('a lasting change becomes the usual', async () => {
  const queries = await diagnoseRuns([...Array(20).fill(30), ...Array(12).fill(90)]);
  expect(severityOf(queries[20], 'slow-run')).toBe('moderate');
  expect(severityOf(queries.at(-1), 'slow-run')).toBe('none');
});

test('runs that a filter leaves out still count as the usual', async () => {
  const queries = await diagnoseRuns([...USUAL, 120], { sinceMs: START + 5 * HOUR });
  expect(queries.map((query) => severityOf(query, 'slow-run'))).toEqual(['severe']);
});
