import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import * as api from '../../src/diagnosis/api.js';
import { analyze, load } from '../../src/index.js';
import { findingOf } from '../support/builders.js';
import { corpus, corpusFiles, describeCorpus } from '../support/corpus.js';
import { loadPairs, scorePair, spreadOf } from '../support/sweeps.js';

const library = { ...api, load };

const { findKey, isAtLeast, measureQuery, predict } = library;
const RULES = ['mapper-time', 'reducer-time', 'slow-start', 'small-input-files', 'tiny-splits'];

async function alarmsIn(folder) {
  const { queries } = await analyze([folder]);
  return queries
    .flatMap(({ findings }) => findings)
    .filter(({ rule, severity }) => RULES.includes(rule) && isAtLeast(severity, 'moderate'))
    .map(({ cause, stage }) => `${cause} in ${stage}`);
}

describeCorpus('task counts on real runs', () => {
  test('of the MapReduce jobs, only the one-reducer run raises an alarm', async () => {
    const folders = new Set(corpusFiles('mapreduce/jhist', /\.jhist/).map(dirname));
    const alarms = [];
    for (const folder of folders)
      for (const alarm of await alarmsIn(folder)) alarms.push([folder.split('/').at(-1), alarm]);
    expect(alarms).toEqual([['hive-tpcds-q50-1-reducer', 'too-few-reducers in reduce']]);
  }, 60_000);

  test.each([
    ['simple-history/tpcds-q50', ['too-few-reducers in Reducer 2']],
    ['timeline-rest/production-29-vertices', ['too-many-splits in Map 6']],
    ...['q21', 'q71', 'q85', 'q12-reuse-on'].map((name) => [`simple-history/tpcds-${name}`, []]),
  ])('Tez %s raises %j', async (folder, alarms) => {
    expect(await alarmsIn(corpus('tez', folder))).toEqual(alarms);
  });

  test('the advice for one reducer leads to the measured best, 10 to 20', async () => {
    const folder = corpus('sweeps/before/q50-mr-stage1-718-0218');
    const [query] = (await analyze([folder])).queries;
    expect(findingOf(query, 'reducer-time').cause).toBe('too-few-reducers');
    const changes = Object.fromEntries(
      query.settings.map(({ name, value }) => [findKey(name).name, value]),
    );
    const run = measureQuery((await load([folder])).model.queries[0]);
    // Hive's own formula, apart from the predictor.
    const reducers = Math.ceil(
      run.jobs[0].stages[0].inputBytes / changes['hive.exec.reducers.bytes.per.reducer'],
    );
    expect(changes['mapreduce.job.reduces']).toBe('-1');
    expect(reducers).toBeGreaterThanOrEqual(10);
    expect(reducers).toBeLessThanOrEqual(20);
  });

  test('predicted durations match the reruns', async () => {
    const scores = (await loadPairs(corpus('sweeps'), library)).map((pair) =>
      scorePair(pair, predict),
    );
    const { median, p90 } = spreadOf(scores.map(({ duration }) => duration));
    expect(scores).toHaveLength(40);
    expect(median).toBeLessThanOrEqual(0.05);
    expect(p90).toBeLessThanOrEqual(0.15);
    expect(scores.filter(({ isWrongWay }) => isWrongWay)).toEqual([]);
  }, 60_000);
});
