import { describe, expect, it } from 'vitest';
import {
  APP,
  counterGroups,
  dagEvents,
  event,
  QUERY_ID,
  QUERY_TEXT,
  START,
  sessionEvent,
} from './events.js';
import { loadFiles } from './support.js';
import { amLog, logLine, simpleHistory } from './writers.js';

const REDUCER = `${APP}_1_02`;
const attemptId = (number) => `attempt_${REDUCER}_000000_${number}`;
const withEvents = (extra, write = simpleHistory) =>
  loadFiles({ file: write([...dagEvents()].toSpliced(-1, 0, ...extra)) });
const attemptEnd = (number, startTime, endTime, status, info) =>
  event('TASK_ATTEMPT_FINISHED', attemptId(number), endTime, {
    startTime,
    endTime,
    status,
    ...info,
  });

function withPlan(edit) {
  const events = [...dagEvents()];
  edit(events[0].info.dagPlan, events[0].info);
  return loadFiles({ file: simpleHistory(events) });
}

describe('a DAG', () => {
  it('has its query, vertices and edges', async () => {
    const { queries, job, stage } = await withEvents([]);
    expect(queries[0]).toMatchObject({ id: QUERY_ID, text: QUERY_TEXT });
    expect(job).toMatchObject({ applicationId: `application_${APP}`, planStage: 'Stage-1' });
    expect(stage('Map 1')).toMatchObject({
      kind: 'map',
      tables: ['o'],
      edges: [{ from: 'Map 3', kind: 'broadcast' }],
    });
    expect(stage('Reducer 2').tasks).toMatchObject([
      {
        id: `task_${REDUCER}_000000`,
        host: 'worker0.example.com',
        counters: { SHUFFLE_BYTES: 1500 },
      },
    ]);
  });

  it("is not given the query that its session's configuration names", async () => {
    const session = sessionEvent({
      'hive.query.id': 'earlier',
      'hive.query.string': 'select+1',
      'tez.queue.name': 'etl',
    });
    const events = [session, ...dagEvents(), ...dagEvents({ number: 2, queryId: 'second' })];
    const { queries } = await loadFiles({ file: simpleHistory(events) });
    expect(queries.map(({ id, queue, jobs }) => [id, queue, jobs.length])).toEqual([
      [QUERY_ID, 'etl', 1],
      ['second', 'etl', 1],
    ]);
    expect(JSON.stringify(queries)).not.toMatch(/earlier|select\+1/);
  });

  it('finds its query by its name on Hive 1', async () => {
    const { queries } = await withPlan((plan, info) => {
      plan.dagName = `${QUERY_ID}:3`;
      delete info.callerId;
    });
    expect(queries[0].id).toBe(QUERY_ID);
  });

  it('tells a union from a join, and reads settings from payloads', async () => {
    const { stage, job } = await withPlan((plan) => {
      plan.vertexGroups = [
        {
          groupName: 'Union 4',
          groupMembers: ['Map 1'],
          edgeMergedInputs: [{ destinationVertexName: 'Reducer 2' }],
        },
      ];
      plan.edges[1].outputUserPayloadAsText = '{"config":{"tez.runtime.io.sort.mb":"7"}}';
    });
    expect(stage('Reducer 2').edges).toEqual([
      { from: 'Map 1', kind: 'shuffle', union: 'Union 4' },
    ]);
    expect(job.settings).toEqual({ 'tez.runtime.io.sort.mb': '7' });
  });
});

describe.each([
  ['simple history', simpleHistory],
  ['the log', amLog],
])('in %s', (_name, write) => {
  it('an attempt whose output is lost gives way to its repeat', async () => {
    const diagnostics = 'lost, status=ODD, counters=none\n\tat Fetcher.run(Fetcher.java:1)';
    const counters = counterGroups({ SHUFFLE_BYTES: 7 });
    const { stage } = await withEvents(
      [
        attemptEnd(0, 10, 20, 'FAILED', {
          taskAttemptErrorEnum: 'OUTPUT_LOST',
          diagnostics,
          counters,
        }),
        attemptEnd(1, 30, 40, 'SUCCEEDED', { counters }),
        event('TASK_FINISHED', `task_${REDUCER}_000000`, 40, {
          status: 'SUCCEEDED',
          successfulAttemptId: attemptId(1),
          counters,
        }),
      ],
      write,
    );
    expect(stage('Reducer 2').tasks).toMatchObject([
      {
        attemptId: attemptId(1),
        counters: { SHUFFLE_BYTES: 7 },
        otherAttempts: [{ status: 'failed', endCause: 'OUTPUT_LOST', error: diagnostics }],
      },
    ]);
  });

  it('an attempt that never started has no start, and one that ran alongside is speculative', async () => {
    const { stage } = await withEvents(
      [attemptEnd(1, START + 5, START + 9, 'KILLED'), attemptEnd(2, 0, START + 9, 'KILLED')],
      write,
    );
    const [alongside, unstarted] = stage('Reducer 2').tasks[0].otherAttempts;
    expect(alongside.speculative).toBe(true);
    expect(unstarted).toEqual({ attemptId: attemptId(2), status: 'killed', finishMs: START + 9 });
  });

  it('auto-reduce leaves both task counts, and LLAP is marked', async () => {
    const vertex = `vertex_${REDUCER}`;
    const llap =
      write === amLog
        ? { taskSchedulerName: 'LLAP' }
        : { servicePlugin: { taskSchedulerName: 'LLAP' } };
    const resized = { ...event('VERTEX_CONFIGURE_DONE', vertex, 5), eventinfo: { numTasks: 1 } };
    const { stage } = await withEvents(
      [resized, event('VERTEX_INITIALIZED', vertex, 4, { numTasks: 24, ...llap })],
      write,
    );
    expect(stage('Reducer 2')).toMatchObject({ initialTaskCount: 24, taskCount: 1, llap: true });
  });

  it('negative counters, and those of each edge, are left out', async () => {
    const groups = [
      counterGroups({ OUTPUT_RECORDS: 9, SHUFFLE_BYTES: -5 }),
      counterGroups({ OUTPUT_RECORDS: 4 }, 'TaskCounter_Reducer_2_OUTPUT_out'),
    ];
    const counters = { counterGroups: groups.flatMap((each) => each.counterGroups) };
    const { stage } = await withEvents([attemptEnd(1, 1, 2, 'KILLED', { counters })], write);
    expect(stage('Reducer 2').tasks[0].otherAttempts[0].counters).toEqual({ OUTPUT_RECORDS: 9 });
  });
});

it('a log that ends inside a time does not start a task in 1970', async () => {
  const log = [...amLog(dagEvents())].join('');
  const { stage } = await loadFiles({
    log: log.slice(0, log.lastIndexOf(':8041, startTime=') + 21),
  });
  expect(stage('Reducer 2').tasks).toEqual([
    { id: `task_${REDUCER}_000000`, status: 'incomplete' },
  ]);
});

it('a pasted line of a failed task is a failed DAG', async () => {
  const info = { vertexName: 'Reducer 2', status: 'FAILED', diagnostics: 'no luck' };
  const { job, stage } = await loadFiles({
    log: amLog([event('TASK_FINISHED', `task_${REDUCER}_000003`, 9, info)]),
  });
  expect(job.status).toBe('failed');
  expect(stage('Reducer 2').tasks).toMatchObject([{ status: 'failed', error: 'no luck' }]);
});

describe("the log's other lines", () => {
  const route = (from, to, property) =>
    logLine(
      0,
      `Routing to begin for edge: EdgeInfo: sourceVertexName=${from}, destinationVertexName=${to}. EdgeProperty: { ${property} } onDemandRouting: true`,
    );

  it('give splits, containers, edges and reuse', async () => {
    const { stage, queries } = await loadFiles({
      log: [
        logLine(0, `Created DAGAppMaster for application appattempt_${APP}_000001`),
        logLine(
          0,
          'TaskScheduler initialized with configuration: containerReuseEnabled: false, reuseRackLocal: true',
        ),
        ...amLog(dagEvents()),
        logLine(0, 'Number of input splits: 300. 9 available slots', 'InputInitializer {Map 1} #0'),
        logLine(
          0,
          `Allocation request for task: ${attemptId(0)} with request: Capability[<memory:3072, vCores:1>]`,
        ),
        logLine(0, 'Reducing auto parallelism for vertex: Reducer 2 from 24 to 1'),
        route('Map 3', 'Map 1', 'BROADCAST : UnorderedKVInput >> NullEdgeManager'),
        route(
          'Map 1',
          'Reducer 2',
          'CUSTOM : OrderedGroupedKVInput >> ShuffleVertexManager$CustomShuffleEdgeManager',
        ),
      ],
    });
    expect(stage('Map 3').edges).toEqual([]);
    expect(stage('Map 1')).toMatchObject({
      rawSplits: 300,
      edges: [{ from: 'Map 3', kind: 'broadcast' }],
    });
    expect(stage('Reducer 2')).toMatchObject({
      containerMb: 3072,
      initialTaskCount: 24,
      edges: [{ kind: 'shuffle' }],
    });
    expect(queries[0].sessionSettings).toEqual({ 'tez.am.container.reuse.enabled': 'false' });
  });

  it('get their edges from the graph file where they have none', async () => {
    const graph =
      'digraph q {\n"q.Map_1" -> "q.Reducer_2" [ label = "[input=UnorderedPartitionedKVOutput,\\n dataMovement=SCATTER_GATHER]" ];\n}';
    const { stage } = await loadFiles({ [`dag_${APP}_1.dot`]: graph, log: amLog(dagEvents()) });
    expect(stage('Reducer 2').edges).toEqual([{ from: 'Map 1', kind: 'unsorted-shuffle' }]);
  });
});
