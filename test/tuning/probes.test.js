import { describe, expect, test } from 'vitest';
import { set } from '../../src/diagnosis/api.js';
import { judge } from '../../src/diagnosis/judge.js';
import { Settings } from '../../src/tuning/index.js';
import { effectOf } from '../lab/setting-effects/effects.js';
import { proposing } from '../support/proposing.js';
import { LAB, takeUnprobed } from '../support/unprobed-lines.js';

/** Tez reads these too, but their rules are for MapReduce. A line printed for Tez fails its test. */
const ADVISED_ON_MAPREDUCE = ['hive.exec.parallel'];

describe('the probes of `npm run lab:settings`', () => {
  const keys = [...new Set(LAB.flatMap(({ probed }) => [...probed]))];

  test.each(keys)('cover %s wherever the catalogue lets it be printed, and only there', (key) => {
    const where = (holds) =>
      LAB.filter(holds).map(({ settings }) => `${settings.engine} ${settings.hiveVersion}`);
    const isPrinted = ({ settings }) =>
      settings.hasEffect(key) &&
      (settings.engine === 'mr' || !ADVISED_ON_MAPREDUCE.includes(key)) &&
      settings.exists(key) &&
      settings.scope(key) !== 'never' &&
      // Where Tez has a key of its own, that one is printed.
      [settings.key(key).name, settings.key(key).whitelistedAlias].includes(key);
    expect(where(({ probed }) => probed.has(key))).toEqual(where(isPrinted));
  });

  test.each([
    ['in the script', set({ 'hive.default.fileformat': 'ORC' }), [], 'hive.default.fileformat'],
    ['for another engine', [], ['set hive.merge.mapfiles=true;'], 'hive.merge.mapfiles'],
  ])('are missed for a line %s', (_, proposals, statements, key) => {
    const settings = new Settings({ engine: 'tez', hiveVersion: '4.0', cluster: {} });
    const heuristic = {
      ...proposing(proposals, { cause: 'row-format', statements }),
      id: 'table-format',
      scope: 'table',
    };
    judge(
      { table: [{ settings }] },
      { rules: [{ heuristic, options: {} }], pinned: [], stakes: {} },
    );
    expect(takeUnprobed()).toEqual([`${key} on tez, Hive 4.0`]);
  });

  test('do not take a broken run or a missing figure for an effect', () => {
    const [spills, quiet] = ['spill', ''].map((text) => ({ text, failed: false }));
    expect(effectOf({ goes: /spill/ }, spills, quiet).isSeen).toBe(true);
    expect(effectOf({ goes: /spill/ }, spills, { ...quiet, failed: true }).isSeen).toBe(false);
    expect(effectOf({ falls: (text) => text.length || undefined }, spills, quiet).isSeen).toBe(
      false,
    );
  });
});
