import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { containerOf, Settings } from '../../src/diagnosis/api.js';
import { set, settingsScript } from '../../src/index.js';
import { resolve } from '../../src/tuning/resolve.js';

function resolved(proposals, { pinned = [], cluster = {}, ...init } = {}) {
  const settings = new Settings({ engine: 'mr', cluster, ...init });
  const wishes = proposals.map((proposal, rank) => ({
    proposal,
    rule: `rule-${rank}`,
    rank,
    settings,
  }));
  const resolution = resolve(wishes, {}, pinned);
  return {
    ...resolution,
    values: Object.fromEntries(resolution.settings.map(({ name, value }) => [name, value])),
  };
}

const memory = (size, side = 'map') => ({ kind: 'memory', side, ...size });

describe('keys', () => {
  test('a value in force is left out', () => {
    expect(
      resolved([set({ 'hive.map.aggr': true })], { values: { 'hive.map.aggr': 'TRUE' } }).values,
    ).toEqual({});
  });

  test('a key of the other engine is withheld, or becomes its twin', () => {
    const { values, withheld } = resolved(
      [set({ 'hive.optimize.skewjoin': true }), set({ 'mapreduce.map.output.compress': true })],
      { engine: 'tez' },
    );
    expect(values).toEqual({ 'tez.runtime.compress': 'true' });
    expect(withheld).toMatchObject([{ values: { 'hive.optimize.skewjoin': 'true' } }]);
  });

  test.each([
    [undefined, {}, false],
    [undefined, { 'hive.optimize.sort.dynamic.partition': 'false' }, true],
    ['2.1.1', {}, true],
    ['3', {}, true],
    ['4.0.1', {}, false],
  ])('a key that Hive 4 dropped, on version %s with %j', (hiveVersion, values, isPrinted) => {
    const { settings, withheld } = resolved(
      [set({ 'hive.optimize.sort.dynamic.partition': true })],
      { hiveVersion, values },
    );
    expect([settings.length, withheld.length]).toEqual(isPrinted ? [1, 0] : [0, 1]);
  });

  test('a job from outside Hive gets no Hive key', () => {
    expect(resolved([set({ 'hive.map.aggr': false })], { isHive: false }).values).toEqual({});
  });

  test('keys that the whitelist refuses come last, unless an alias is allowed', () => {
    const { settings } = resolved(
      [set({ 'mapreduce.task.io.sort.factor': 50 }), set({ 'mapreduce.job.reduces': 7 })],
      { hiveVersion: '4.0' },
    );
    expect(settings.map(({ name, restricted }) => [name, restricted])).toEqual([
      ['mapred.reduce.tasks', undefined],
      ['mapreduce.task.io.sort.factor', true],
    ]);
  });

  test('the more important finding wins a conflict, and the loser is named', () => {
    const { values, withheld } = resolved([
      set({ 'hive.exec.reducers.max': 10 }),
      set({ 'hive.exec.reducers.max': 20, 'hive.map.aggr': false }),
    ]);
    expect(values).toEqual({ 'hive.exec.reducers.max': '10' });
    expect(withheld[0].reason).toContain('rule-0');
  });

  test.each([1e21, 2 ** 31, 1.5, '256MB', '1;drop table t'])(
    '%s is not printed for an int key',
    (value) => {
      expect(resolved([set({ 'hive.exec.reducers.max': value })]).values).toEqual({});
    },
  );
});

describe('memory', () => {
  const values = {
    'mapreduce.map.memory.mb': '3072',
    'mapreduce.map.java.opts': '-Xms2g -Xmx1g -Dx=y -Xmx2g',
    'mapreduce.task.io.sort.mb': '100',
  };

  test('the container is what YARN grants, and the flags follow', () => {
    expect(resolved([memory({ containerMb: 1536 })], { values }).values).toEqual({
      'mapreduce.map.memory.mb': '2048',
      'mapreduce.map.java.opts': '-Xms1638m -Dx=y -Xmx1638m',
    });
    expect(
      resolved([memory({ containerMb: 1536 })], { values, cluster: { minContainerMb: 512 } })
        .values['mapreduce.map.memory.mb'],
    ).toBe('1536');
  });

  test('growth beats shrinking, and stops at the maximum', () => {
    const { values: chosen } = resolved(
      [memory({ containerMb: 2048 }), memory({ heapMb: 20_000 })],
      { values, cluster: { maxContainerMb: 12_288 } },
    );
    expect(chosen['mapreduce.map.memory.mb']).toBe('12288');
  });

  test('a container is not shrunk beside a new map join', () => {
    const { values: chosen } = resolved(
      [memory({ containerMb: 2048 }), set({ 'hive.mapjoin.smalltable.filesize': 1e8 })],
      { values },
    );
    expect(Object.keys(chosen)).toEqual(['hive.mapjoin.smalltable.filesize']);
  });

  test('pinning the container holds the heap too', () => {
    expect(
      resolved([memory({ containerMb: 2048 })], { values, pinned: ['mapreduce.map.memory.mb'] })
        .values,
    ).toEqual({});
  });

  test('flags with a secret are changed by hand', () => {
    const { settings, withheld } = resolved([memory({ containerMb: 2048 })], {
      values: { ...values, 'mapreduce.map.java.opts': '-Dpassword=*** -Xmx2g' },
    });
    expect(settings).toEqual([]);
    expect(withheld[0].values['mapreduce.map.java.opts']).toContain('-Xmx1638m');
  });
});

describe('for any proposals', () => {
  const mb = fc.integer({ min: 64, max: 40_000 });
  const side = fc.constantFrom('map', 'reduce');
  const proposal = fc.oneof(
    fc.record({ kind: fc.constant('memory'), side, containerMb: mb }),
    fc.record({ kind: fc.constant('memory'), side, heapMb: mb }),
    fc.record({ kind: fc.constant('memory'), side, containerMb: mb, heapMb: mb }),
    fc.record({ kind: fc.constant('sort-buffer'), mb }),
    fc
      .tuple(
        fc.constantFrom(
          'mapreduce.map.memory.mb',
          'hive.tez.container.size',
          'io.sort.mb',
          'tez.runtime.io.sort.mb',
          'hive.exec.reducers.max',
        ),
        mb,
      )
      .map(([name, value]) => set({ [name]: value })),
    fc
      .tuple(fc.constantFrom('mapreduce.map.java.opts', 'hive.tez.java.opts'), mb)
      .map(([name, heap]) => set({ [name]: `-Xmx${heap}m` })),
  );
  const flags = mb.map((heap) => `-Xmx${heap}m`);
  const situation = fc.record({
    engine: fc.constantFrom('mr', 'tez'),
    cluster: fc.record(
      {
        maxContainerMb: fc.integer({ min: 1024, max: 40_000 }),
        minContainerMb: fc.constantFrom(256, 1024),
      },
      { requiredKeys: [] },
    ),
    values: fc.record(
      {
        'mapreduce.map.memory.mb': mb.map(String),
        'mapreduce.map.java.opts': flags,
        'hive.tez.container.size': mb.map(String),
        'hive.tez.java.opts': flags,
        'mapreduce.task.io.sort.mb': mb.map(String),
      },
      { requiredKeys: ['mapreduce.map.java.opts', 'hive.tez.java.opts'] },
    ),
  });
  const options = { seed: 1, numRuns: 2000 };

  test('sort buffer < heap < container whenever one of them is printed', () => {
    fc.assert(
      fc.property(fc.array(proposal), situation, (proposals, init) => {
        const { values: changes } = resolved(proposals, init);
        const after = new Settings(init).with(changes);
        const isChanged = (pattern) => Object.keys(changes).some((name) => pattern.test(name));
        const { mb, heapMb } = containerOf(after.values, init.engine, 'map');
        if (isChanged(/\.map\.|tez\.|sort\.mb/)) {
          expect(after.number('mapreduce.task.io.sort.mb')).toBeLessThan(heapMb);
          expect(heapMb).toBeLessThan(mb);
        }
        const reducers = containerOf(after.values, init.engine, 'reduce');
        if (isChanged(/\.reduce\./)) expect(reducers.heapMb).toBeLessThan(reducers.mb);
      }),
      options,
    );
  });

  test('the script holds only plain set lines and comments at column 0', () => {
    fc.assert(
      fc.property(
        fc.array(proposal),
        situation,
        fc.string({ unit: 'binary' }),
        (proposals, init, id) => {
          expect(settingsScript({ id, ...resolved(proposals, init) })).toMatch(
            /^((-- [ -:<-~]*|set [\w.-]+=[ -:<-~]+;)\n)+$/,
          );
        },
      ),
      options,
    );
  });
});
