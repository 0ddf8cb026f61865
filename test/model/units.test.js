import { expect, test } from 'vitest';
import { toBytes } from '../../src/model/units.js';

test.each([
  [512, undefined, 512],
  [512, '', 512],
  [512, 'Bytes', 512],
  [3, 'g', 3_221_225_472],
  [1.5, 'GB', 1_610_612_736],
  [2.3, 'MiB', 2_411_725],
  [1, 'E', 2 ** 60],
])('%d %s is %d bytes', (amount, unit, bytes) => {
  expect(toBytes(amount, unit)).toBe(bytes);
});

test('a size can count in thousands', () => {
  expect(toBytes(1.5, 'MB', 1000)).toBe(1_500_000);
});
