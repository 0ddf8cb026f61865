import { describe, expect, test } from 'vitest';
import { analyze, GIB, HOUR, MINUTE, set } from '../../src/index.js';
import {
  diagnoseJob,
  findingOf,
  guessesOf,
  job,
  reportOf,
  settingsOf,
  stage,
} from '../support/builders.js';
import { proposing } from '../support/proposing.js';

const FIXED = 'mapred.reduce.tasks';

async function diagnosed(name, options) {
  return (await analyze([`fixtures/unsafe-advice/${name}`], options)).queries[0];
}

describe('a console', () => {
  test('of a reducer that only waited gets no advice', async () => {
    const query = await diagnosed('waiting-reducer.txt');
    expect([query.findings, query.settings, query.predicted]).toEqual([[], [], undefined]);
  });

  test('of killed attempts names them, and splits no tiny table', async () => {
    const { findings, settings } = await diagnosed('killed-attempts.txt');
    expect(findings).toMatchObject([
      { stage: 'Map 1', summary: expect.stringContaining('30,000') },
    ]);
    expect(settings).toEqual([]);
  });

  test('of a vertex that died of memory gets no larger buffer', async () => {
    const query = await diagnosed('spills-then-out-of-memory.txt');
    expect([query.settings, query.withheld]).toEqual([[], []]);
  });

  test('of a columnar scan is not sized by the bytes read', async () => {
    const query = await diagnosed('columnar-scan.txt');
    expect([query.settings, query.predicted]).toEqual([[], undefined]);
    expect(
      Number(guessesOf(query)['mapreduce.input.fileinputformat.split.maxsize']),
    ).toBeGreaterThan(256e6);
  });

  test('of reducers at a raised cap gets a lower cap', async () => {
    expect(settingsOf(await diagnosed('reducers-at-cap.txt'))).toEqual({
      'hive.exec.reducers.max': '250',
    });
  });

  test('of a master without heap gets its flags as well as its container', async () => {
    expect(guessesOf(await diagnosed('master-heap.txt'))).toEqual({
      'tez.am.resource.memory.mb': '4096',
      'tez.am.launch.cmd-opts': '-Xmx3276m',
    });
  });
});

describe('a fixed number of reducers for a join', () => {
  test.each([undefined, '3', '3.0', '3.1.3000'])(
    'is not printed for Hive %s',
    async (hiveVersion) => {
      const settings = settingsOf(await diagnosed('join-on-one-reducer.json', { hiveVersion }));
      expect(settings).toEqual({
        'hive.exec.reducers.max': '49',
        'hive.exec.reducers.bytes.per.reducer': '1000000',
      });
    },
  );

  test.each(['2.3', '4.0'])('is printed for Hive %s', async (hiveVersion) => {
    expect(settingsOf(await diagnosed('join-on-one-reducer.json', { hiveVersion }))).toEqual({
      [FIXED]: '49',
    });
  });

  test.each([
    [[2, 2], '8'],
    [[1, 2], undefined],
    [[2, undefined], undefined],
  ])('from a plugin, with bucketing versions %j, is %s', async (versions, count) => {
    const stages = [stage('map', 4), stage('reduce', 4)];
    const model = {
      queries: [{ id: 'q', text: 'select * from a join b on a.k = b.k', jobs: [job(stages)] }],
      tables: ['a', 'b'].map((name, at) => ({ name, bucketingVersion: versions[at] })),
    };
    const { queries } = await reportOf(model, {
      hiveVersion: '3.1',
      plugins: [proposing(set({ [FIXED]: 8 }))],
    });
    expect(settingsOf(queries[0])[FIXED]).toBe(count);
  });
});

describe("a plugin's proposal", () => {
  const settings = { 'mapreduce.map.memory.mb': '8192', 'mapreduce.map.java.opts': '-Xmx6g' };
  const maps = stage('map', 4, { runtimeMs: 1000, counters: { HDFS_BYTES_READ: 4000 } });
  const withPlugin = (proposal, fields) =>
    diagnoseJob(
      job(
        [maps, stage('reduce', 2, { runtimeMs: 1000, counters: { REDUCE_SHUFFLE_BYTES: 500 } })],
        { settings, ...fields },
      ),
      {
        hiveVersion: '4.0',
        plugins: [proposing(proposal)],
      },
    );

  test.each([
    [{ 'hive.exec.reducers.bytes.per.reducer': 270 }, 'is useful only from'],
    [{ 'hive.map.aggr.hash.percentmemory': 50 }, 'is useful only from'],
    [{ [FIXED]: 500 }, 'almost nothing to do'],
    [{ 'mapreduce.input.fileinputformat.split.minsize.per.node': GIB }, 'must not exceed'],
  ])('%j is left out', async (values, reason) => {
    const query = await withPlugin(set(values));
    expect(query.settings).toEqual([]);
    expect(query.withheld[0].reason).toContain(reason);
  });

  test('for more buffer is left out after a memory failure, and the cure stays', async () => {
    const query = await withPlugin(
      { kind: 'sort-buffer', mb: 900 },
      { status: 'failed', error: 'YarnChild: java.lang.OutOfMemoryError' },
    );
    expect(Object.keys(settingsOf(query))).toEqual(Object.keys(settings));
    expect(query.withheld[0].reason).toContain('ran out of memory');
  });

  test('shrinks a container by half at most', async () => {
    const query = await withPlugin(set({ 'mapreduce.map.memory.mb': 1024 }));
    expect(settingsOf(query)['mapreduce.map.memory.mb']).toBe('4096');
  });

  test('gains no more than the run took', async () => {
    const plugins = [proposing(set({}), { gain: { ms: HOUR } })];
    const query = await diagnoseJob(job([stage('map', 1, { runtimeMs: 119_000 })]), { plugins });
    expect(findingOf(query, 'proposer').gain.ms).toBeLessThanOrEqual(2 * MINUTE - 1000);
  });
});
