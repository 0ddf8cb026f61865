import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { load } from '../../../src/analyze.js';
import { LEARN_AFTER_BYTES } from '../../../src/readers/mapreduce/jhist/shapes.js';
import { folderWith } from '../../support/cli.js';
import { binaryHistory, eventsOf, textHistory } from './jhist.js';
import { byName, hiveJob } from './jobs.js';
import { read, summarise } from './reading.js';
import { bytesOf, confXml } from './writers.js';

const JOB = hiveJob({ maps: 5, reduces: 2 });
const jobid = 'job_1_0001';
const taskid = 'task_1_0001_m_000000';
const attempt = (number) => ({ taskid, attemptId: `attempt_1_0001_m_000000_${number}` });
const counted = (value) => [['Mine', 'ROWS', 'Rows', value]];
const started = (number, startTime, more) => [
  'MAP_ATTEMPT_STARTED',
  { ...attempt(number), startTime, ...more },
];
const finished = (number, finishTime, more) => [
  'MAP_ATTEMPT_FINISHED',
  { ...attempt(number), finishTime, counters: counted(number + 1), ...more },
];
const ended = (status, number, finishTime, more) => [
  `MAP_ATTEMPT_${status}`,
  { ...attempt(number), finishTime, status, error: 'why', ...more },
];
const DONE = ['JOB_FINISHED', { jobid, finishTime: 99 }];

/** Its events are read through shapes, as those of a large history or a batch are. */
function longTextHistory(events, options) {
  const [header, ...lines] = textHistory(events, options);
  const filler = { type: 'NOTE', event: { Note: { text: 'x'.repeat(LEARN_AFTER_BYTES) } } };
  return [header, `${JSON.stringify(filler)}\n`, ...lines];
}

describe.each([
  ['text', textHistory],
  ['long text', longTextHistory],
  ['binary', binaryHistory],
])('a %s history', (_, write) => {
  const whole = bytesOf(write(eventsOf(JOB)));
  const readEvents = (...events) =>
    read(bytesOf(write([['JOB_INITED', { jobid, launchTime: 1, totalMaps: 1 }], ...events])));

  test('gives the query, the job and its tasks', async () => {
    const { query, job, map, reduce, problems } = await read(whole);
    expect(problems).toEqual([]);
    expect(query).toMatchObject({ id: JOB.queryId, text: JOB.sql });
    expect(job).toMatchObject({
      id: JOB.id,
      engine: 'mr',
      status: 'succeeded',
      hive: true,
      queue: 'nightly',
      planStage: 'Stage-1',
      childStages: ['Stage-0'],
      startMs: JOB.launchMs,
      finishMs: JOB.finishMs,
      counters: byName(JOB.totals),
    });
    expect([map.taskCount, reduce.taskCount]).toEqual([5, 2]);
    expect(
      [...map.tasks, ...reduce.tasks].map(
        ({ attemptId, startMs, finishMs, shuffleFinishMs, host, counters }) => [
          attemptId,
          startMs,
          finishMs,
          shuffleFinishMs,
          host,
          counters,
        ],
      ),
    ).toEqual(
      JOB.tasks.map(({ best, counters }) => [
        best.id,
        best.startMs,
        best.finishMs,
        best.shuffleMs,
        best.host,
        byName(counters()),
      ]),
    );
    expect(map.tasks[1].otherAttempts).toMatchObject([
      { status: 'failed', error: JOB.tasks[1].attempts[0].error },
    ]);
  });

  test('does not depend on the order of fields', async () => {
    expect(await read(bytesOf(write(eventsOf(JOB), { reversed: true })))).toEqual(
      await read(whole),
    );
  });

  test('is the same from a file of many chunks', async () => {
    const large = bytesOf(write(eventsOf(hiveJob({ maps: 300 }))));
    expect(summarise(await load([folderWith({ large })]))).toEqual(await read(large));
  });

  test('is damaged wherever it is cut off', async () => {
    const betweenEvents = bytesOf([...write(eventsOf(JOB))].slice(0, -1)).length;
    for (const length of [20, 3000, whole.length >> 1, betweenEvents, whole.length - 4])
      expect((await read(whole.subarray(0, length))).outcomes).toEqual(['damaged']);
    const { job, map } = await read(whole.subarray(0, betweenEvents));
    expect([job.status, map.tasks.length]).toEqual(['incomplete', 5]);
  });

  test('is damaged when events are missing from its middle', async () => {
    const events = [...eventsOf(JOB)];
    for (const type of ['MAP_ATTEMPT_STARTED', 'MAP_ATTEMPT_FINISHED']) {
      const lost = events.findIndex(([each]) => each === type);
      const { outcomes, problems } = await read(bytesOf(write(events.toSpliced(lost, 1))));
      expect([outcomes, problems]).toEqual([
        ['damaged'],
        [expect.stringContaining(JOB.tasks[0].id)],
      ]);
    }
  });

  test.each([
    ['a whole task', ([, { taskid }]) => taskid === JOB.tasks[0].id],
    ['the end of a task', ([type, { taskid }]) => taskid === JOB.tasks[0].id && /FINI/.test(type)],
    ['its submission', ([type]) => type === 'JOB_SUBMITTED'],
  ])('is damaged when it has lost %s', async (_, isLost) => {
    const events = [...eventsOf(JOB)].filter((event) => !isLost(event));
    expect((await read(bytesOf(write(events)))).problems).toEqual([
      expect.stringMatching(/^events of \w+ are missing$/),
    ]);
  });

  test('counts a doubled event once', async () => {
    const events = [...eventsOf(JOB)].flatMap((event) => [event, event]);
    expect(await read(bytesOf(write(events)))).toEqual(await read(whole));
  });

  test('can be piped in with others, and with their configurations', async () => {
    const files = [JOB, hiveJob({ number: 2 })].flatMap((job, index) => [
      bytesOf(write(eventsOf(job), { reversed: index === 1 })),
      confXml(job.properties),
    ]);
    const together = await read(bytesOf(files));
    expect(together.queries).toEqual((await read(...files)).queries);
    expect(together.problems).toEqual([]);
  });

  test('counts once a map that finished, was lost and ran again', async () => {
    const taskFinished = (number) => [
      'TASK_FINISHED',
      { taskid, status: 'SUCCEEDED', successfulAttemptId: attempt(number).attemptId },
    ];
    const { map } = await readEvents(
      started(0, 10),
      finished(0, 20),
      taskFinished(0),
      ended('FAILED', 0, 20),
      started(1, 30),
      finished(1, 45),
      taskFinished(1),
      DONE,
    );
    expect(map.tasks).toMatchObject([
      { startMs: 30, counters: { ROWS: 2 }, otherAttempts: [{ status: 'failed', startMs: 10 }] },
    ]);
  });

  test('keeps a speculative attempt, and one that never started', async () => {
    const { map } = await readEvents(
      started(0, 10),
      started(1, 15, { avataar: 'SPECULATIVE' }),
      finished(0, 20),
      ended('KILLED', 1, 21),
      ended('KILLED', 2, 0, { hostname: 'UNKNOWN' }),
      DONE,
    );
    const [speculative, unborn] = map.tasks[0].otherAttempts;
    expect(speculative).toMatchObject({ status: 'killed', speculative: true });
    expect([unborn.startMs, unborn.finishMs, unborn.host]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  test('tells a failed task from a killed one', async () => {
    const { job, map } = await readEvents(
      started(0, 10),
      ended('FAILED', 0, 20),
      started(1, 15),
      ended('KILLED', 1, 21),
      ['TASK_FAILED', { taskid, status: 'FAILED' }],
      ['TASK_FAILED', { taskid: 'task_1_0001_m_000001', status: 'KILLED' }],
      ['TASK_STARTED', { taskid: 'task_1_0001_m_000002' }],
      ['JOB_FAILED', { jobid, finishTime: 30, diagnostics: 'Task failed' }],
    );
    expect(job).toMatchObject({ status: 'failed', error: 'Task failed' });
    expect(map.tasks.map(({ status }) => status)).toEqual(['failed', 'killed', 'killed']);
  });

  test('follows a change of queue and a restart of the application master', async () => {
    const masters = ['a', 'b', 'a'].map((applicationAttemptId) => [
      'AM_STARTED',
      { applicationAttemptId },
    ]);
    const { job } = await readEvents(
      ...masters,
      ['JOB_QUEUE_CHANGED', { jobid, jobQueueName: 'root.b' }],
      ['JOB_KILLED', { jobid }],
    );
    expect(job).toMatchObject({ status: 'killed', queue: 'root.b', applicationMasterAttempts: 2 });
  });

  test('reads counters of any name, sign and size, each time they come', async () => {
    const counters = [
      ['A', 'größe "x"', '', -7],
      ['B', 'größe "x"', '', 2 ** 51 + 1],
    ];
    const events = [
      started(0, 10),
      finished(0, 20, { counters, state: 'hdfs://a/b:0+12 > sort', physMemKbytes: [1, 9, 3] }),
      DONE,
    ];
    for (let round = 0; round < 2; round++)
      expect((await readEvents(...events)).map.tasks[0]).toMatchObject({
        counters: { 'größe "x"': -7, 'B.größe "x"': 2 ** 51 + 1 },
        split: 'hdfs://a/b:0+12',
        peakMemoryBytes: 9216,
      });
  });

  test('does not take the counters of one task for those of a similar one', async () => {
    for (const [name, value] of [
      ['ROWS_A', 1],
      ['ROWS_B', -2],
      ['ROWS_A', 3],
    ]) {
      const { map } = await readEvents(
        started(0, 10),
        finished(0, 20, { counters: [['G', name, '', value]] }),
        DONE,
      );
      expect(map.tasks[0].counters).toEqual({ [name]: value });
    }
  });

  test("is not Hive's only where its counters show that", async () => {
    const counters = [['Framework', 'MAP_INPUT_RECORDS', '', 5]];
    expect((await readEvents(started(0, 10), finished(0, 20, { counters }), DONE)).job.hive).toBe(
      false,
    );
    expect((await readEvents(['JOB_KILLED', { jobid }])).job.hive).toBeUndefined();
  });

  test.each([
    ['', (text) => text],
    ['.gz', gzipSync],
  ])('finds _conf.xml%s beside it', async (suffix, pack) => {
    const folder = folderWith({
      renamed: whole,
      [`${JOB.id}_conf.xml${suffix}`]: pack(confXml(JOB.properties)),
    });
    for (const input of [folder, join(folder, 'renamed')]) {
      const { jobs, outcomes } = summarise(await load([input]));
      expect(jobs).toMatchObject([
        { status: 'succeeded', settings: { 'mapreduce.map.memory.mb': '4096' } },
      ]);
      expect(outcomes).toEqual(['read', 'read']);
    }
  });
});

describe.each([
  ['short', textHistory],
  ['long', longTextHistory],
])('the text encoding of a %s history', (_, write) => {
  const text = bytesOf(write(eventsOf(JOB))).toString();

  test.each([
    ['CRLF and a byte-order mark', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['a prompt above and below', `$ hdfs dfs -cat job.jhist\n${text}$ `],
    ['indentation and trailing blanks', text.replace(/^.+$/gm, '  $& \t')],
    ['spaces between tokens', text.replaceAll('":', '" : ')],
    ['unions without their wrapper', text.replace(/\{"string":("(?:[^"\\]|\\.)*")\}/g, '$1')],
    ['pretty-printing', bytesOf(textHistory(eventsOf(JOB), { indent: 2 }))],
  ])('is the same with %s', async (_, variant) => {
    expect(await read(variant)).toEqual(await read(text));
  });

  test('names a damaged line and reads on', async () => {
    const lines = text.split('\n');
    const index = lines.findLastIndex((line) => line.startsWith('{"type":"MAP_ATTEMPT_FINISHED"'));
    const { job, problems } = await read(
      lines.with(index, lines[index].replace('"value":', '"value"')).join('\n'),
    );
    expect(problems[0]).toBe(`line ${index + 1} is not a whole event`);
    expect(job.status).toBe('succeeded');
  });
});

test('a damaged binary event is named by its place', async () => {
  const [header, first] = binaryHistory(eventsOf(JOB));
  const { problems } = await read(bytesOf([header, first, Buffer.alloc(40, 0x7e)]));
  expect(problems).toEqual([
    `the event at byte ${header.length + first.length} is damaged: a value is not in the schema`,
  ]);
});

test.each([
  ['{"type":"record","fields":[{"name":"type"}]}', 'it uses a type that it does not define'],
  ['{"type":', 'it is not valid JSON'],
  ['{"type":"array","items":"null"}', 'a list has items of no size'],
])('the schema %s is refused', async (schema, reason) => {
  const { problems } = await read(`Avro-Binary\n${schema}\n~~~~`);
  expect(problems).toEqual([expect.stringContaining(`is damaged: ${reason}`)]);
});
