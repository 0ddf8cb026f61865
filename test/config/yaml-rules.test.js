// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the rules' placeholders
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import {
  diagnoseJob,
  findingOf,
  job,
  reportOf,
  settingsOf,
  severityOf,
  stage,
} from '../support/builders.js';
import { mistakesIn } from './support.js';

const RULE = { id: 'mine', when: 'true', severity: 'severe', message: 'm' };
const GRADED = { severity: undefined, measure: 'stage.tasks * 2', steps: [4, 8, 12, 16] };

const diagnose = (fields, tasks = 3, config = {}) =>
  diagnoseJob(
    job([stage('map', tasks, { counters: { HDFS_BYTES_READ: 2 ** 20 } })], {
      queue: 'etl',
      settings: { 'mapred.reduce.tasks': '9' },
    }),
    { configWasFound: true, config: { customRules: [{ ...RULE, ...fields }], ...config } },
  );

describe('a rule in YAML', () => {
  test.each([
    [1, 'none'],
    [2, 'low'],
    [5, 'moderate'],
    [6, 'severe'],
    [8, 'critical'],
  ])('grades %i tasks as %s', async (tasks, severity) => {
    expect(severityOf(await diagnose(GRADED, tasks), 'mine')).toBe(severity);
  });

  test('may use patterns and loops, and is stopped if one never ends', async () => {
    const when = 'query.queue.matches("^e.l$") && ["etl"].exists(q, q == query.queue)';
    expect(severityOf(await diagnose({ when }), 'mine')).toBe('severe');
    await expect(diagnose({ when: `"${'a'.repeat(60)}!".matches("^(a+)+$")` })).rejects.toThrow(
      'ran for over 2 seconds',
    );
  });

  test('has its steps as an option', async () => {
    const diagnosed = await diagnose(GRADED, 1, { rules: { mine: { steps: [0, 1, 2, 3] } } });
    expect(severityOf(diagnosed, 'mine')).toBe('severe');
  });

  test.each([
    ['stage.kind == "map" && stage.tasks == 3 && query.queue == "etl"', true],
    ['stage.kind == "reduce"', false],
    ['stage.counters.HDFS_BYTES_READ >= 3 * MIB', true],
    ['stage.meanTaskMs > 2 * MINUTE', false],
    ['settings["mapreduce.job.reduces"] > 8 && settings["hive.map.aggr"]', true],
    ['has(stage.peakMemoryBytes)', false],
    ['query.queue.matches("^e")', true],
  ])('%s is %s', async (when, holds) => {
    const diagnosed = await diagnose({ when });
    expect(severityOf(diagnosed, 'mine')).toBe(holds ? 'severe' : 'none');
    expect(diagnosed.checks.passed.includes('mine')).toBe(!holds);
  });

  test.each(['stage.peakMemoryBytes', 'job.counters.ABSENT'])('lacks %s', async (value) => {
    const { checks } = await diagnose({ when: `${value} < 1` });
    expect(checks.missing).toContainEqual({ rule: 'mine', lacks: expect.stringContaining(value) });
  });

  test('fills in its message and settings', async () => {
    const diagnosed = await diagnose({
      message: '${stage.tasks * 1000} of ${formatBytes(stage.inputBytes)} by ${query.user}',
      settings: {
        'hive.exec.reducers.bytes.per.reducer': '${stage.inputBytes * 10 / 7}',
        'hive.map.aggr.hash.percentmemory': '${stage.tasks / 10}',
        'hive.map.aggr': '${stage.tasks > 5}',
      },
    });
    expect(findingOf(diagnosed, 'mine').summary).toBe('3,000 of 3 MiB by unknown');
    expect(settingsOf(diagnosed)).toMatchObject({
      'hive.exec.reducers.bytes.per.reducer': '4493897',
      'hive.map.aggr.hash.percentmemory': '0.3',
      'hive.map.aggr': 'false',
    });
  });

  test('can judge a table', async () => {
    const customRules = [{ ...RULE, scope: 'table', when: 'table.name.startsWith("tmp_")' }];
    const tables = [{ name: 'sales' }, { name: 'tmp_a' }];
    const report = await reportOf({ tables }, { config: { customRules } });
    expect(report.tables.map((table) => severityOf(table, 'mine'))).toEqual(['none', 'severe']);
  });
});

test.each([
  [{ when: 'stage.taks > 1' }, /:3: customRules\[0].when: stage.taks: .*did you mean tasks\?/],
  [{ when: 'has(stage.taks)' }, /did you mean tasks\?/],
  [{ when: 'stag.tasks > 1' }, /Unknown variable: stag; did you mean stage\?/],
  [{ when: 'stage.tasks > 1', scope: 'query' }, /a query rule has query, settings/],
  [{ when: 'stage.tasks >' }, /:3: .*Unexpected token/],
  [{ when: 'stage.tasks' }, /must give true or false, but gives a number/],
  [{ when: 'stage.name > 3' }, /no such overload/],
  [{ when: 'stage.tasks > 1 / 2' }, /rounds 1 \/ 2 down/],
  [{ when: 'stage.name.matches("(")' }, /Invalid regular expression/],
  [{ when: 'settings["hive.map.agr"]' }, /did you mean hive.map.aggr\?/],
  [{ when: 'settings.hive.map.aggr' }, /write a setting as/],
  [{ message: '${stage.nme}' }, /:5: customRules\[0].message: .*did you mean name\?/],
  [{ message: '${stage.name' }, /not closed/],
  [{ advise: 'a' }, /:6: customRules\[0].advise: unknown key; did you mean advice\?/],
  [{ severity: undefined }, /:2: customRules\[0]: give either/],
  [{ ...GRADED, steps: [1, 2, 3] }, /customRules\[0].steps/],
  [{ id: 'probe-rule' }, /:2: customRules\[0].id: there is already/],
  [{ settings: { 'hive.map.agr': true } }, /:7: .*did you mean hive.map.aggr\?/],
  [{ settings: { 'hive.map.aggr': 'no' } }, /:7: .*must be true or false/],
  [{ settings: { 'mapreduce.job.reduces': '${stage.name}' } }, /must give a number/],
  [{ settings: { 'tez.queue.name': 'a;b' } }, /characters that are unsafe in a script/],
])('%j is refused when it loads', async (fields, line) => {
  const lines = await mistakesIn(stringify({ customRules: [{ ...RULE, ...fields }] }));
  expect(lines).toEqual([expect.stringMatching(line)]);
});
