import { describe, expect, test } from 'vitest';
import { isUnread } from '../../src/diagnosis/gate.js';
import { analyze, load, memorySource } from '../../src/index.js';
import { binaryHistory, eventsOf } from '../readers/mapreduce/jhist.js';
import { hiveJob } from '../readers/mapreduce/jobs.js';
import { summarise } from '../readers/mapreduce/reading.js';
import { bytesOf, confXml, restReplies } from '../readers/mapreduce/writers.js';
import { APP, dagEvents, joinVertices, QUERY_ID, sessionEvent } from '../readers/tez/events.js';
import { timelineEntities } from '../readers/tez/writers.js';
import { flaky, JOBS, jobHistory, redirect, serve, timeline, webHdfs } from './servers.js';

const read = async (url) => summarise(await load([url]));
const problemsOf = ({ inputs }) => inputs.flatMap(({ problems }) => problems);
const JOB = hiveJob();
const serving = (...jobs) =>
  jobHistory(Object.fromEntries(jobs.map((job) => [job.id, restReplies(job)])));

describe('the JobHistory Server', () => {
  test('gives the same report as the files, though one request in ten fails', async () => {
    const job = hiveJob({ maps: 150, reduces: 4 });
    const { origin } = await serve(flaky(serving(job)));
    const fetched = await analyze([`${origin}${JOBS}/${job.id}`]);
    const fromFiles = await analyze([
      memorySource('a', bytesOf(binaryHistory(eventsOf(job)))),
      memorySource('b', confXml(job.properties)),
    ]);
    expect(problemsOf(fetched)).toEqual([]);
    expect(fetched.queries[0].findings).not.toEqual([]);
    expect(fetched.queries).toEqual(fromFiles.queries);
  }, 30_000);

  test('has at most six requests under way', async () => {
    const job = hiveJob({ maps: 20 });
    const handler = serving(job);
    let running = 0;
    let most = 0;
    const { origin } = await serve(async (url) => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 5));
      running--;
      return handler(url);
    });
    expect((await read(`${origin}${JOBS}/${job.id}`)).map.tasks).toHaveLength(20);
    expect(most).toBeLessThanOrEqual(6);
  });

  test.each([
    `/jobhistory/job/${JOB.id}`,
    `/jobhistory/job/${JOB.id}/mapreduce/job/${JOB.id}`,
    `/jobhistory/task/${JOB.tasks[0].id}`,
    `${JOBS}/${JOB.id}/counters`,
    '/jobhistory',
    `/cluster/app/application_${JOB.suffix}`,
  ])('is found from %s', async (path) => {
    const handler = serving(JOB);
    const { origin } = await serve((url, response) =>
      url.pathname.startsWith('/proxy/')
        ? redirect(response, `/jobhistory/job/${JOB.id}`)
        : url.pathname.startsWith('/jobhistory')
          ? Buffer.from('<html>')
          : handler(url),
    );
    expect((await read(origin + path)).map.tasks).toHaveLength(3);
  });

  test('gives the jobs of a time range, in milliseconds or as a date', async () => {
    const jobs = [1, 60, 90].map((number) => hiveJob({ number }));
    const { origin } = await serve(serving(...jobs));
    for (const since of [jobs[1].submitMs, '2026-01-01T02:00+01:00']) {
      const fetched = await read(`${origin}${JOBS}?finishedTimeBegin=${since}`);
      expect(fetched.jobs.map(({ id }) => id)).toEqual([jobs[1].id, jobs[2].id]);
    }
    expect((await read(`${origin}${JOBS}?finishedTimeBegin=2030-01-01`)).problems).toEqual([
      'the server has no such job',
    ]);
  });

  test('is not fetched whole by accident', async () => {
    const { origin, requests } = await serve(() => ({
      jobs: { job: Array(201).fill({ id: JOB.id }) },
    }));
    expect((await read(origin + JOBS)).problems).toEqual([
      expect.stringMatching(/201 jobs: choose (?!.*limit=)/),
    ]);
    expect(requests).toHaveLength(1);
  });

  test('says when a job is unknown, or too large for it', async () => {
    const [[, { job }], conf] = restReplies(JOB);
    const { origin } = await serve(
      jobHistory({ [JOB.id]: [['', { job: { ...job, mapsCompleted: -1 } }], conf] }),
    );
    expect(await read(`${origin}${JOBS}/job_1_0001`)).toMatchObject({
      outcomes: ['rejected'],
      problems: ['the server answered 404: it is not found'],
    });
    expect(await read(`${origin}${JOBS}/${JOB.id}`)).toMatchObject({
      outcomes: ['damaged'],
      problems: [expect.stringMatching(/more tasks than the server/)],
    });
  });
});

describe('the Timeline server', () => {
  const DAG = `/ws/v1/timeline/TEZ_DAG_ID/dag_${APP}_1`;
  const entitiesOf = (...dags) => [
    ...timelineEntities([sessionEvent(), ...dags.flatMap((dag) => [...dagEvents(dag)])]),
  ];

  test('gives the same report as the files for 4,477 tasks, though one request in ten fails', async () => {
    const entities = entitiesOf({ vertices: joinVertices(4076, 400) });
    const { origin } = await serve(flaky(timeline(entities)));
    const fetched = await analyze([origin + DAG]);
    expect(problemsOf(fetched)).toEqual([]);
    expect(fetched.queries[0].findings).not.toEqual([]);
    expect(fetched.queries).toEqual(
      (await analyze([memorySource('a', JSON.stringify({ entities }))])).queries,
    );
  }, 60_000);

  test('is paged to the end even if it sends less than was asked', async () => {
    const { origin } = await serve(timeline(entitiesOf({ vertices: joinVertices(23, 1) }), 10));
    expect((await read(origin + DAG)).job.stages.flatMap(({ tasks }) => tasks)).toHaveLength(25);
  });

  test("gives a query's DAGs and no others", async () => {
    const { origin } = await serve(
      timeline(entitiesOf({}, { number: 2 }, { number: 3, queryId: 'other' })),
    );
    const { queries } = await read(`${origin}/ws/v1/timeline/HIVE_QUERY_ID/${QUERY_ID}`);
    expect(queries).toMatchObject([{ id: QUERY_ID, jobs: { length: 2 } }]);
  });

  test('is named as what to give for a page of the Tez UI', async () => {
    const { origin, requests } = await serve(() => undefined);
    expect((await read(`${origin}/tez-ui/#/dag/dag_${APP}_1/counters`)).problems).toEqual([
      expect.stringContaining(DAG),
    ]);
    expect(requests).toEqual([]);
  });
});

describe('WebHDFS', () => {
  const history = `/done/01/${JOB.id}-1-etl-select+a%2Cb-SUCCEEDED.jhist`;
  const files = {
    [history]: bytesOf(binaryHistory(eventsOf(JOB))),
    [`/done/01/${JOB.id}_conf.xml`]: confXml(JOB.properties),
    '/done/02/other.jhist': bytesOf(binaryHistory(eventsOf(hiveJob({ number: 2 })))),
    '/done/private/x': '',
  };

  test('gives a history and the configuration beside it, however the URL is written', async () => {
    const {
      nameNode: { origin },
    } = await webHdfs(files);
    for (const url of [
      `${origin}/webhdfs/v1${encodeURI(history)}?op=OPEN`,
      `${origin}/webhdfs/v1${history}`,
      `${origin}/explorer.html#${encodeURI(history)}`,
      origin.replace('http', 'webhdfs') + history,
    ])
      expect(await read(url)).toMatchObject({
        jobs: [{ status: 'succeeded', settings: {} }],
        outcomes: ['read', 'read'],
      });
  });

  test('walks a folder, and lists what it may not read', async () => {
    const { nameNode } = await webHdfs(files);
    const { jobs, problems } = await read(`${nameNode.origin}/webhdfs/v1/done/`);
    expect([jobs.length, problems]).toEqual([2, ['the server answered 403: Permission denied']]);
  });
});

describe.each([
  ['a sign-in page', Buffer.from(`<html><body>Sign in${' '.repeat(9000)}</body></html>`)],
  ['JSON of its own', { message: 'Sign in' }],
  ['nothing', Buffer.alloc(0)],
])('a gateway that answers 200 with %s', (_, junk) => {
  async function expectUnread(handler, path, isReplaced) {
    const { origin } = await serve((url) => (isReplaced(url) ? junk : handler(url)));
    const { inputs } = await load([origin + path]);
    expect(inputs.some(isUnread)).toBe(true);
  }

  test.each(['/conf', `${JOB.id}/counters`, '/tasks', '/attempts'])(
    "does not pass for a job's %s",
    (part) => expectUnread(serving(JOB), JOBS, ({ pathname }) => pathname.endsWith(part)),
  );

  test.each(['TEZ_VERTEX_ID', 'TEZ_TASK_ATTEMPT_ID', 'TEZ_APPLICATION'])(
    "does not pass for a DAG's %s",
    (type) => {
      const entities = [...timelineEntities([...dagEvents({ vertices: joinVertices() })])];
      const dag = entities.find(({ entitytype }) => entitytype === 'TEZ_DAG_ID').entity;
      return expectUnread(timeline(entities), `/ws/v1/timeline/TEZ_DAG_ID/${dag}`, (url) =>
        url.pathname.includes(type),
      );
    },
  );

  test('does not pass for one file of a WebHDFS folder', () => {
    const history = bytesOf(binaryHistory(eventsOf(JOB)));
    const FileStatus = ['a', 'b'].map((pathSuffix) => ({ pathSuffix, type: 'FILE', length: 5000 }));
    const hdfs = ({ searchParams }) =>
      searchParams.get('op') === 'OPEN' ? history : { FileStatuses: { FileStatus } };
    return expectUnread(hdfs, '/webhdfs/v1/done', ({ pathname }) => pathname.endsWith('/b'));
  });
});
