import { expect, test } from 'vitest';
import { measureQuery } from '../../src/diagnosis/api.js';
import { effectOfScript } from '../../src/diagnosis/script-effect.js';
import { MINUTE } from '../../src/index.js';
import { job, stage } from '../support/builders.js';

const query = measureQuery({
  id: 'q',
  jobs: [job([stage('map', 6, { runtimeMs: 100 * MINUTE })])],
});

/** Each cure is a rule, the key that it sets, and the minutes that it claims. */
function effectOf(...cures) {
  const settings = cures.map(([rule, name]) => ({ name, value: 'true', rules: [rule] }));
  const findings = cures.map(([rule, , minutes]) => ({
    rule,
    severity: 'severe',
    gain: { ms: minutes * MINUTE },
  }));
  return effectOfScript(query, { settings, findings }, {});
}

test('two cures for one delay do not save it twice', () => {
  const effect = effectOf(['a', 'hive.map.aggr', 60], ['b', 'hive.auto.convert.join', 50]);
  expect(effect.durationMs).toBe(20 * MINUTE);
});

test('a skew join is named, not counted', () => {
  const effect = effectOf(['a', 'hive.map.aggr', 60], ['skew', 'hive.optimize.skewjoin', 30]);
  expect(effect).toMatchObject({ durationMs: 40 * MINUTE, unpredicted: ['skew'] });
  expect(effectOf(['skew', 'hive.optimize.skewjoin', 30])).toBeUndefined();
});
