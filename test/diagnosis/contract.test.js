import { describe, expect, test } from 'vitest';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { analyze, memorySource } from '../../src/index.js';
import { modelOf, runOf } from '../cli/support.js';
import { diagnoseJob, job, reportOf, stage } from '../support/builders.js';

const PROBLEM = { cause: 'mine', severity: 'low', summary: 'It is so.' };
const ruleWith = (fields) => ({
  id: 'mine',
  scope: 'stage',
  title: 'Mine',
  explanation: 'Mine.',
  remedy: 'None.',
  needs: [],
  options: {},
  judge: () => undefined,
  ...fields,
});
const judged = (fields, stages = [stage('map', 3)]) =>
  diagnoseJob(job(stages), { plugins: [ruleWith(fields)] });

describe('needs', () => {
  test('a rule passes only when they are met', async () => {
    expect((await judged({ needs: ['task-times'] })).checks.passed).toContain('mine');
    const { checks } = await judged({ needs: ['task-times', 'peak-memory'] });
    expect(checks.passed).not.toContain('mine');
    expect(checks.missing).toContainEqual({
      rule: 'mine',
      lacks: expect.stringMatching(/^peak memory/),
    });
  });

  test('a problem that is found without them stands', async () => {
    const { findings, checks } = await judged({ needs: ['peak-memory'], judge: () => PROBLEM });
    expect(findings).toMatchObject([{ rule: 'mine' }]);
    expect(checks.missing.map(({ rule }) => rule)).not.toContain('mine');
  });

  test('one that the scope does not have is refused', async () => {
    await expect(judged({ scope: 'query', needs: ['peak-memory'] })).rejects.toThrow('needs');
  });

  test('every built-in rule lists some', () => {
    expect(BUILT_IN_RULES.filter(({ needs }) => !Array.isArray(needs) || !needs[0])).toEqual([]);
  });

  test('mapper-memory does not pass for mappers that died before any counter was written', async () => {
    const error = 'java.lang.OutOfMemoryError: Java heap space';
    const maps = stage('map', 2, { task: { status: 'failed', error } });
    const { checks } = await diagnoseJob(job([maps], { status: 'failed' }));
    expect(checks.passed).not.toContain('mapper-memory');
  });
});

test.each([
  [
    { judge: () => ({ ...PROBLEM, explains: ['reducer-skeww'] }) },
    'there is no rule reducer-skeww',
  ],
  [{ causes: ['other'], judge: () => PROBLEM }, "not in the rule's list of causes"],
  [{ judge: ({ job }) => job.stages.pop() }, 'rule mine crashed: Cannot delete'],
  [{ scope: 'runs', judge: () => PROBLEM }, '`run` id'],
])('a rule that breaks the contract crashes (case %#)', async (fields, message) => {
  await expect(judged(fields)).rejects.toThrow(message);
});

test('a rule may explain one that is switched off', async () => {
  const plugins = [ruleWith({ judge: () => ({ ...PROBLEM, explains: ['locality'] }) })];
  const config = { rules: { locality: 'off' } };
  const { findings } = await diagnoseJob(job([stage('map', 3)]), { plugins, config });
  expect(findings).toMatchObject([{ rule: 'mine' }]);
});

describe('a rule over all runs', () => {
  const queries = [2, 9, 3].map((minutes, at) => runOf(at, { minutes, table: `t${at}` }));
  const longestOf = (calls = []) =>
    ruleWith({
      scope: 'runs',
      judge({ runs }) {
        calls.push(runs.length);
        return { ...PROBLEM, run: runs.toSorted((a, b) => b.durationMs - a.durationMs)[0].id };
      },
    });
  const flagged = (report) =>
    report.queries
      .filter(({ findings }) => findings.some(({ rule }) => rule === 'mine'))
      .map(({ id }) => id);

  test('is judged once, and its finding goes to the run that it names', async () => {
    const calls = [];
    expect(flagged(await reportOf({ queries }, { plugins: [longestOf(calls)] }))).toEqual([
      'hive_1',
    ]);
    expect(calls).toEqual([3]);
  });

  test('also sees the runs that a filter leaves out', async () => {
    const options = { plugins: [longestOf()], ids: ['hive_2'] };
    expect(flagged(await analyze([memorySource('m', modelOf(queries))], options))).toEqual([]);
  });
});
