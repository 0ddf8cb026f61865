import { describe, expect, test } from 'vitest';
import { findingOf, guessesOf, settingsOf } from '../../support/builders.js';
import { mapReduceJob, record, stamp } from '../../support/hive-logs.js';
import { diagnosePaste, reportOn } from '../../support/pastes.js';

const HEAP = 'java.lang.OutOfMemoryError: Java heap space';
const VERTEX = 'Vertex failed, vertexName=Reducer 2, vertexId=vertex_1_0001_1_01, diagnostics=[';
const inTask = (...errors) =>
  VERTEX + errors.map((error, at) => `TaskAttempt ${at} failed, info=[${error}]`).join(', ');
const killed = (container, usage) =>
  `Container [pid=7,containerID=container_1_0001_01_${container}] is running beyond physical memory limits. Current usage: ${usage} physical memory used; 9 GB of 16 GB virtual memory used.`;
const logged = (level, message) =>
  `2024-03-01 10:00:00,000 ${level} [main] mapred.Task: ${message}`;

const diagnose = (...lines) => diagnosePaste(lines);

describe('a raise starts from any size that the paste shows', () => {
  test.for([
    ['a command line', ['$ beeline --hiveconf hive.tez.container.size=6144', inTask(HEAP)], 12_288],
    ['a decimal comma', [inTask(killed('000009', '8,1 GB of 8 GB'))], 12_288],
    ['a wrapped line', [inTask(killed('000009', '8.1 GB of\n 8 GB'))], 12_288],
    ['a kill that names no engine', [killed('000009', '8.1 GB of 8 GB')], 12_288],
  ])('%s', async ([, lines, mb]) => {
    expect(settingsOf(await diagnose(...lines))).toEqual({ 'hive.tez.container.size': String(mb) });
  });

  test.for([
    ['a flag alone', ['hive> set hive.tez.java.opts=-Xmx8g;', inTask(HEAP)], 20_480],
    [
      "a task's log",
      [
        logged('INFO', `Scaling Requests. NumRequests: 2, TotalJVMHeap: ${4 * 2 ** 30}`),
        logged('ERROR', HEAP),
      ],
      10_240,
    ],
  ])('%s shows the heap but not the container', async ([, lines, mb]) => {
    const query = await diagnose(...lines);
    expect(query.settings).toEqual([]);
    expect(guessesOf(query)['hive.tez.container.size']).toBe(String(mb));
  });

  test('the answers that the report asks for make the guess a script', async () => {
    const { settings, withheld } = await diagnose(inTask(HEAP));
    expect(settings).toEqual([]);
    expect(withheld[0].needs).toEqual(['hive.tez.container.size', 'hive.tez.java.opts']);
    const answers = ['| hive.tez.container.size=6144  |', '| hive.tez.java.opts is undefined  |'];
    expect(settingsOf(await diagnose(inTask(HEAP), ...answers))).toEqual({
      'hive.tez.container.size': '12288',
      'hive.tez.java.opts': '-Xmx9830m',
    });
  });

  test("a master's heap flag", async () => {
    const query = await diagnose(
      'hive> set tez.am.launch.cmd-opts=-Xmx6g;',
      `${VERTEX}ROOT_INPUT_INIT_FAILURE, ${HEAP}`,
    );
    expect(settingsOf(query)['tez.am.launch.cmd-opts']).toBe('-Xmx12288m');
  });

  test("the server's environment", async () => {
    const query = await diagnose(
      'export HADOOP_HEAPSIZE=12288',
      `Exception in thread "HiveServer2-Handler-Pool: Thread-9" ${HEAP}`,
    );
    expect(settingsOf(query).HADOOP_HEAPSIZE).toBe('24576');
  });

  test('a limit below the default is not shown as lowered', async () => {
    const { settings } = await diagnose(inTask('Too many counters: 121 max=120'));
    expect(settings).toEqual([expect.objectContaining({ value: '240', current: undefined })]);
  });
});

test.for([
  ['am-memory', killed('000001', '2.1 GB of 2 GB')],
  ['task-heap', inTask('Halting due to Out Of Memory Error...')],
  ['hiveserver2-heap', `Error: ${HEAP} (state=,code=0)`],
  ['hiveserver2-heap', `${HEAP}\n\tat org.apache.hadoop.mapred.LocalJobRunner$Job.run(X.java:1)`],
  ['preemption', inTask('java.lang.ArithmeticException', 'Container preempted by scheduler')],
  ['unknown-failure', inTask('Container preempted by scheduler', 'java.lang.ArithmeticException')],
  [
    'unknown-failure',
    inTask(
      'Hive Runtime Error while processing row\nCaused by: java.io.IOException: Bad datanodes',
    ),
  ],
  [
    'missing-class',
    'FAILED: Execution Error, return code -101 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask. com/example/Missing',
  ],
  ['queue-wait', 'ACCEPTED: waiting for AM container to be allocated, launched and register'],
  [
    'map-join-oom',
    [
      'End of local task; Time Taken: 9 sec.',
      ...mapReduceJob({ reduces: 0, end: ' with errors' }),
      'task_1700000000000_0001_m_000000',
      'Diagnostic Messages for this Task:',
      'Error: GC overhead limit exceeded',
    ].join('\n'),
  ],
])('%s: %s', async ([cause, paste]) => {
  expect(findingOf(await diagnose(paste), 'failure').cause).toBe(cause);
});

test('pauses alone propose a server heap, and leave that to the failure beside them', async () => {
  const pauses = [0, 20, 40, 60].flatMap((at) => [
    `${stamp(at)} WARN [monitor] common.JvmPauseMonitor: Detected pause in JVM or host machine (eg GC): pause of approximately 15000ms`,
    "GC pool 'PS MarkSweep' had collection(s): count=3 time=15100ms",
  ]);
  const error = record(70, 'HiveServer2-Handler-Pool: Thread-9', HEAP, 'ERROR');
  const heapsIn = async (paste) => {
    const { queries, jvms } = await reportOn(paste);
    return [...queries, ...jvms].flatMap((each) => settingsOf(each).HADOOP_HEAPSIZE ?? []);
  };
  expect(await heapsIn(pauses)).toEqual(['8192']);
  expect(await heapsIn(['HADOOP_HEAPSIZE=16384', pauses, error])).toEqual(['32768']);
});

describe('a limit on the space for classes', () => {
  const flags = (limit) =>
    `hive> set hive.tez.java.opts=-Xmx819m -XX:MaxMetaspaceSize=${limit} -ea;`;
  const METASPACE = 'java.lang.OutOfMemoryError: Metaspace';
  const HALTED = 'Halting due to Out Of Memory Error...';

  test.for([METASPACE, HALTED])('is raised when it is tiny: %s', async (error) => {
    expect(settingsOf(await diagnose(flags('32m'), inTask(error)))).toEqual({
      'hive.tez.java.opts': '-Xmx819m -XX:MaxMetaspaceSize=256m -ea',
    });
  });

  test.for([
    ['32m', HEAP, 'task-heap'],
    ['128m', HALTED, 'task-heap'],
    ['1g', METASPACE, 'metaspace'],
  ])('of %s stays after %s', async ([limit, error, cause]) => {
    const query = await diagnose(flags(limit), inTask(error));
    expect(findingOf(query, 'failure').cause).toBe(cause);
    expect(settingsOf(query)).toEqual({});
  });
});

test('a tiny limit on direct buffers is raised', async () => {
  const query = await diagnose(
    'hive> set hive.tez.java.opts=-Xmx819m -XX:MaxDirectMemorySize=64k;',
    inTask('java.lang.OutOfMemoryError: Cannot reserve 8192 bytes of direct buffer memory'),
  );
  expect(settingsOf(query)).toEqual({
    'hive.tez.java.opts': '-Xmx819m -XX:MaxDirectMemorySize=256m',
  });
});

describe('a limit that a MapReduce job reaches', () => {
  const FAILED =
    'FAILED: Execution Error, return code 2 from org.apache.hadoop.hive.ql.exec.mr.MapRedTask';

  test('the list of splits may grow, and tiny splits return to their usual size', async () => {
    const query = await diagnose(
      'hive> set mapred.max.split.size=500000;',
      `${FAILED}. java.io.IOException: Split metadata size exceeded 10000000. Aborting job job_1_0001`,
    );
    expect(settingsOf(query)).toEqual({
      'mapreduce.job.split.metainfo.maxsize': '-1',
      'mapreduce.input.fileinputformat.split.maxsize': '256000000',
    });
  });

  test('one map output gets its usual share of the shuffle buffer', async () => {
    const query = await diagnose(
      'hive> set mapreduce.reduce.shuffle.memory.limit.percent=0.9;',
      `${FAILED}. java.lang.RuntimeException: Invalid configuration: maxSingleShuffleLimit should be less than mergeThreshold`,
    );
    expect(settingsOf(query)).toEqual({ 'mapreduce.reduce.shuffle.memory.limit.percent': '0.25' });
  });
});

test.for([
  ['select k, collect_set(v) from t group by k', 'false'],
  ['select k, max(v) from t group by k', undefined],
  ['select k, j, collect_set(v) from t group by k, j with rollup', undefined],
])('a mapper that is killed in %s gets hive.map.aggr=%s', async ([sql, value]) => {
  const error = inTask(killed('000009', '1.1 GB of 1 GB')).replace('Reducer 2', 'Map 1');
  expect(settingsOf(await diagnose(`hive> ${sql};`, error))['hive.map.aggr']).toBe(value);
});

describe('a container that YARN killed', () => {
  const KILLED = killed('000009', '2.1 GB of 2 GB');
  const dump = (heap) =>
    `\nDump of the process-tree:\n\t|- 7 1 7 7 (java) 1 2 3 4 /usr/bin/java -Xmx${heap} Main`;
  const flags = (heap) => `hive> set hive.tez.java.opts=-Xmx${heap};`;

  test.for([
    [[inTask(KILLED + dump('4g'))], /heap \(-Xmx\) is larger than the container/],
    [[flags('4g'), inTask(KILLED)], /heap \(-Xmx\) is larger than the container/],
    [[inTask(KILLED + dump('2048m'))], /heap \(-Xmx\) is as large as the container/],
    [[flags('1638m'), inTask(KILLED)], /memory outside its heap/],
    [[inTask(KILLED)], /memory outside its heap/],
  ])('is explained by the size of its heap (case %#)', async ([lines, advice]) => {
    expect(findingOf(await diagnose(...lines), 'failure').advice).toMatch(advice);
  });

  test('gets room for the heap that the session set', async () => {
    const query = await diagnose(flags('4g'), inTask(KILLED));
    expect(settingsOf(query)['hive.tez.container.size']).toBe('5120');
  });

  test("gets room for the master's heap", async () => {
    const error = `Application application_1_0001 failed 2 times due to AM Container for appattempt_1_0001_000002 exited with exitCode: -104\n${killed('000001', '2.1 GB of 2 GB')}${dump('8g')}`;
    const query = await diagnosePaste(error, { engine: 'tez' });
    expect(findingOf(query, 'failure').advice).toContain('larger than the container');
    expect(settingsOf(query)).toEqual({ 'tez.am.resource.memory.mb': '10240' });
  });
});

test("the heap in a task's log is told apart from -Xmx", async () => {
  const query = await diagnose(
    'hive> set hive.tez.java.opts=-Xmx160m;',
    logged('INFO', `Scaling Requests. NumRequests: 2, TotalJVMHeap: ${154 * 2 ** 20}`),
    logged('ERROR', HEAP),
  );
  expect(findingOf(query, 'failure').evidence.slice(-2)).toMatchObject([
    { label: 'Heap (-Xmx)', value: 160 * 2 ** 20 },
    { label: 'Usable heap', value: 154 * 2 ** 20 },
  ]);
});
