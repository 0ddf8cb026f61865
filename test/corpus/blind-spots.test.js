import { expect, test } from 'vitest';
import { isAtLeast } from '../../src/index.js';
import {
  diagnoseJob,
  findingOf,
  fromDrElephant,
  settingsOf,
  severityOf,
} from '../support/builders.js';
import { corpusLines, describeCorpus } from '../support/corpus.js';

const flags = (rule, cause) => (query) => {
  expect(isAtLeast(severityOf(query, rule), 'moderate'), rule).toBe(true);
  if (cause) expect(findingOf(query, rule).cause).toBe(cause);
};
const quiet =
  (...rules) =>
  (query) => {
    for (const rule of rules) expect(['none', 'low'], rule).toContain(severityOf(query, rule));
  };
const healthy = (query) => expect(['none', 'low']).toContain(query.severity);
const raises = (key, from) => (query) =>
  expect(Number(settingsOf(query)[key])).toBeGreaterThan(from);
const top = (rule) => (query) => expect(query.findings[0].rule).toBe(rule);
const megabyteSeconds = (query) => query.cost.gbHours * 1024 * 3600;

const ANSWERS = {
  'failed-mr': [
    top('failure'),
    flags('reducer-skew'),
    flags('reducer-memory', 'container-too-small'),
  ],
  'failed-tez': [(query) => expect(query.severity).toBe('critical')],
  'average-memory': [
    quiet('reducer-memory'),
    (query) => expect(settingsOf(query)).not.toHaveProperty(['mapreduce.reduce.memory.mb']),
  ],
  'too-little-memory': [
    flags('mapper-memory', 'container-too-small'),
    raises('mapreduce.map.memory.mb', 2048),
  ],
  'memory-counter-absent': [
    quiet('mapper-memory'),
    ({ checks }) => expect(checks.missing.map(({ rule }) => rule)).toContain('mapper-memory'),
  ],
  'hadoop3-derived-container': [flags('mapper-memory', 'container-too-large')],
  'tez-container-key': [
    flags('mapper-memory', 'container-too-large'),
    (query) => expect(settingsOf(query)['hive.tez.container.size']).toBe('4096'),
  ],
  'tez-tiny-critical': [healthy],
  'tez-false-skew': [quiet('mapper-skew', 'reducer-skew')],
  'tez-hidden-gc': [
    flags('mapper-gc'),
    (query) => expect(findingOf(query, 'mapper-gc').stage).toBe('Map 1'),
  ],
  'bytes-s3a': [quiet('mapper-speed')],
  'bytes-gs': [quiet('mapper-speed')],
  'bytes-abfs': [quiet('mapper-speed')],
  'bytes-wasb': [quiet('mapper-speed')],
  'few-task-skew': [top('reducer-skew'), flags('reducer-skew')],
  'single-reducer': [flags('reducer-time')],
  'trivial-time-skew': [quiet('reducer-skew')],
  'double-spill': [flags('mapper-spill'), raises('mapreduce.task.io.sort.mb', 100)],
  'spill-few-maps': [flags('mapper-spill')],
  'combined-small-files': [flags('small-input-files', 'small-files')],
  'slowstart-wait': [
    flags('slow-start'),
    quiet('shuffle-sort'),
    ({ findings }) => expect(findings.map(({ cause }) => cause)).not.toContain('too-few-reducers'),
  ],
  'virtual-memory-hides-waste': [
    ({ cost }) => expect(cost.wastedGbHours).toBeGreaterThan(cost.gbHours / 2),
  ],
  'tez-default-size-in-bytes': [(query) => expect(megabyteSeconds(query)).toBeCloseTo(1_228_800)],
  'tez-negative-usage': [(query) => expect(megabyteSeconds(query)).toBeCloseTo(1_228_800)],
  'no-slowstart-key': [healthy],
  'zero-ms-task': [healthy],
};

describeCorpus("Dr. Elephant's blind spots", () => {
  test('each has an answer here', () => {
    expect(
      corpusLines('dr-elephant/blind-spots.jsonl')
        .map(({ id }) => id)
        .sort(),
    ).toEqual(Object.keys(ANSWERS).sort());
  });

  test.each(Object.keys(ANSWERS))('%s', async (id) => {
    const line = corpusLines('dr-elephant/blind-spots.jsonl').find((each) => each.id === id);
    const query = await diagnoseJob(fromDrElephant(line));
    for (const check of ANSWERS[id]) check(query);
  });
});
