import { expect, test } from 'vitest';
import { containerOf } from '../../src/diagnosis/api.js';

test.each([
  ['mr', { 'mapreduce.reduce.memory.mb': '-1' }, 1024, 819],
  [
    'mr',
    { 'mapreduce.reduce.memory.mb': '-1', 'mapreduce.reduce.java.opts': '-Xmx3g' },
    3840,
    3072,
  ],
  ['mr', { 'mapreduce.reduce.memory.mb': '4096', 'mapred.child.java.opts': '-Xmx200m' }, 4096, 200],
  [
    'mr',
    { 'mapreduce.reduce.memory.mb': '4096', 'mapreduce.reduce.java.opts': '-Xmx1g -Xmx2147483648' },
    4096,
    2048,
  ],
  [
    'tez',
    {
      'mapreduce.map.memory.mb': '3072',
      'mapreduce.reduce.memory.mb': '8192',
      'hive.tez.container.size': '-1',
      'hive.tez.java.opts': '-Xmx9g',
    },
    3072,
    2457,
  ],
  ['tez', { 'hive.tez.container.size': '5120', 'mapreduce.map.java.opts': '-Xmx1g' }, 5120, 4096],
])('a reducer on %s with %j has %s MiB and a heap of %s', (engine, settings, mb, heapMb) => {
  expect(containerOf(settings, engine, 'reduce')).toMatchObject({ mb, heapMb, isAssumed: false });
});

test('a size that nothing states is marked as assumed', () => {
  expect(containerOf({}, 'mr', 'map')).toMatchObject({ mb: 1024, isAssumed: true });
});
