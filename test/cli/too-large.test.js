import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { binaryHistory, eventsOf } from '../readers/mapreduce/jhist.js';
import { hiveJob } from '../readers/mapreduce/jobs.js';
import { bytesOf } from '../readers/mapreduce/writers.js';
import { folderWith, run } from '../support/cli.js';

const lines = (count, lineAt) => Array.from({ length: count }, (_, at) => lineAt(at)).join('\n');
const columns = lines(60, (at) => `column_${at}\tstring\t`);

const INPUTS = {
  descriptions: () =>
    lines(
      40_000,
      (at) =>
        `# col_name\tdata_type\tcomment\n${columns}\n# Detailed Table Information\nDatabase:\tsales\nLocation:\t/sales.db/t${at}\nInputFormat:\torc`,
    ),
  'one JSON value': () =>
    `{"modelVersion":1,"queries":[{"id":"q","warnings":[${lines(2e6, (at) => `"warning ${at}",`)}""]}]}`,
};

test.each(Object.keys(INPUTS))(
  'input that is too large for the heap ends with one line: %s',
  (name) => {
    const cwd = folderWith({ input: INPUTS[name]() });
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=64' };
    expect(run(['input', '-o', 'report'], { cwd, env })).toEqual({
      status: 2,
      stdout: '',
      stderr:
        'hive-doctor: the input is too large for a heap of 64 MiB: give less at a time, or set NODE_OPTIONS=--max-old-space-size=128\n',
    });
    expect(readdirSync(cwd)).toEqual(['input']);
  },
  120_000,
);

test('so do histories that two threads read', () => {
  const histories = folderWith(
    Object.fromEntries(
      [1, 2].map((number) => {
        const job = hiveJob({ number, maps: 22_000 });
        return [`${job.id}.jhist`, bytesOf(binaryHistory(eventsOf(job)))];
      }),
    ),
  );
  const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=36' };
  const { status, stderr } = run([histories, '--threads', '2'], { env });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^[^\n]*too large for a heap.*\n$/)]);
}, 120_000);

test('a statement past the limit is named, and does not pass', () => {
  const input = `select 1 from t;\nselect a from t where b = '${'x '.repeat(500_000)}';\n`;
  const { status, stderr } = run(['long.hql'], { cwd: folderWith({ 'long.hql': input }) });
  expect(status).toBe(2);
  expect(stderr).toMatch(/^[^\n]*line 2: the statement is longer than 1,000,000 characters.*\n$/);
}, 120_000);

test('a statement that is nested too deep is named, and does not pass', () => {
  const runNested = (depth) =>
    run([], { input: `select a from t where a = ${'('.repeat(depth)}1${')'.repeat(depth)};\n` });
  const { status, stderr } = runNested(201);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^[^\n]*line 1: the statement's brackets are nested over 200 deep.*\n$/);
  expect(runNested(200).status).toBe(0);
}, 120_000);
