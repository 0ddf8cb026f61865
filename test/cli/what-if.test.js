import { expect, test } from 'vitest';
import { GIB, MINUTE } from '../../src/index.js';
import { job, stage } from '../support/builders.js';
import { run } from '../support/cli.js';

const stages = [
  stage('map', 8, { counters: { HDFS_BYTES_READ: 256_000_000 } }),
  stage('reduce', 1, {
    startOffsetMs: 2 * MINUTE,
    runtimeMs: 10 * MINUTE,
    counters: { REDUCE_SHUFFLE_BYTES: GIB },
  }),
];
const input = JSON.stringify({ modelVersion: 1, queries: [{ id: 'q', jobs: [job(stages)] }] });
const whatIf = (...args) => run(['what-if', ...args], { input });

test('the JSON holds the predicted jobs', () => {
  const { status, stdout } = whatIf('--set', 'set mapred.reduce.tasks = 10;', '--format', 'json');
  const { schemaVersion, queries } = JSON.parse(stdout);
  expect([status, schemaVersion, queries[0].id]).toEqual([0, 1, 'q']);
  const [predicted] = queries[0].jobs;
  expect(predicted).toMatchObject({
    status: 'succeeded',
    counters: {},
    stages: [{ tasks: 8 }, { kind: 'reduce', tasks: 10 }],
  });
  expect(predicted.durationMs).toBeLessThan(4 * MINUTE);
});

test('the text says what changes and what it cannot tell, without the value of an unknown key', () => {
  const { stdout } = whatIf(
    '--set',
    'mapreduce.job.reduces=10',
    'hive.map.aggr=false',
    '--set',
    'my.password=hunter2',
    '--set',
    'tez.grouping.min-size=1',
  );
  expect(stdout).toMatch(/reduce +1 -> 10 tasks/);
  expect(stdout).toContain('Cannot tell from one run what hive.map.aggr changes');
  expect(stdout).toContain('tez.grouping.min-size has no effect on this engine');
  expect(stdout).not.toContain('hunter2');
});

test.each([
  ['reducers', 'KEY=VALUE'],
  ['hive.exec.reducers.bytes.per.reducer=256MB', 'plain whole number'],
  ['hive.exec.reducers.max=0', 'must be above 0'],
  ['mapreduce.input.fileinputformat.split.minsize.per.node=1000', 'must not exceed'],
])('--set %s is refused', (assignment, cause) => {
  const { status, stdout, stderr } = whatIf('--set', assignment);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
});

test.each([
  [
    ['mapreduce.map.memory.mb=2048', 'mapreduce.map.java.opts=-Xmx3g'],
    'can grow larger than the container',
  ],
  [['mapreduce.map.memory.mb=1536'], 'rounds 1536 MB up to 2048'],
])('%s: %s', (changes, note) => {
  const { stdout } = whatIf(...changes.flatMap((change) => ['--set', change]), '--format', 'json');
  expect(stdout).toContain(note);
});
