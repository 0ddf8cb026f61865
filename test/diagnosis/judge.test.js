import { describe, expect, test } from 'vitest';
import { configure } from '../../src/config/configure.js';
import { measureQuery, Settings } from '../../src/diagnosis/api.js';
import { judge } from '../../src/diagnosis/judge.js';
import { HOUR, MINUTE, set } from '../../src/index.js';
import { job, stage } from '../support/builders.js';

const policy = (await configure({})).policyFor();

/** Judges a job of one hour with rules that return these verdicts. */
function judged(verdicts) {
  const query = measureQuery({ id: 'q', jobs: [job([stage('map', 1, { runtimeMs: HOUR })])] });
  const rules = Object.entries(verdicts).map(([id, verdict]) => {
    const problem = { cause: id, summary: id, severity: 'critical', ...verdict };
    return {
      heuristic: {
        id,
        scope: 'job',
        needs: [],
        judge: typeof verdict === 'function' ? verdict : () => problem,
      },
      options: {},
    };
  });
  const subject = { query, job: query.jobs[0], settings: Settings.ofQuery(query, {}) };
  return judge({ job: [subject] }, { ...policy, rules, ruleIds: Object.keys(verdicts) });
}

const proposals = [set({ 'hive.exec.reducers.max': 5 })];

describe('what is at stake caps severity', () => {
  test.each([
    [{ ms: 9000 }, 'none'],
    [{ ms: 10_000 }, 'low'],
    [{ ms: MINUTE }, 'moderate'],
    [{ ms: 6 * MINUTE }, 'severe'],
    [{ ms: 20 * MINUTE }, 'critical'],
    [{ gbHours: 0.49 }, 'low'],
    [{ gbHours: 0.5 }, 'moderate'],
    [{ gbHours: 10 }, 'severe'],
    [{ gbHours: 100 }, 'critical'],
    [undefined, 'critical'],
  ])('%j is %s', (gain, severity) => {
    expect(judged({ rule: { gain } }).severity).toBe(severity);
  });

  test('a gain within noise gets no setting', () => {
    expect(judged({ rule: { gain: { ms: 5.9 * MINUTE }, proposals } })).toMatchObject({
      severity: 'moderate',
      settings: [],
    });
    expect(judged({ rule: { gain: { ms: 6 * MINUTE }, proposals } }).settings).toHaveLength(1);
  });
});

test('a symptom follows its cause, lifts it, and loses its proposals', () => {
  const { findings, settings } = judged({
    symptom: { proposals },
    other: { severity: 'severe' },
    cause: { severity: 'moderate', explains: ['symptom'] },
  });
  expect(findings.map(({ rule, severity, explainedBy }) => [rule, severity, explainedBy])).toEqual([
    ['cause', 'critical', undefined],
    ['symptom', 'critical', 'cause'],
    ['other', 'severe', undefined],
  ]);
  expect(settings).toEqual([]);
});

test('two findings that explain each other are both kept', () => {
  expect(
    judged({ a: { explains: ['b'] }, b: { explains: ['a'] } }).findings.map(({ rule }) => rule),
  ).toEqual(['a', 'b']);
});

test('passed, missing and crashed checks are told apart', () => {
  const { checks } = judged({
    fine: () => undefined,
    blind: () => ({ lacks: 'data' }),
    broken: () => {
      throw new Error('oops');
    },
  });
  expect(checks).toEqual({
    passed: ['fine'],
    missing: [{ rule: 'blind', lacks: 'data' }],
    crashed: [{ rule: 'broken', message: 'oops' }],
  });
});

test('a cause whose remedy is lost in noise does not silence its symptom', () => {
  const cause = {
    gain: { ms: 2 * MINUTE },
    proposals: [set({ 'hive.exec.parallel': true })],
    explains: ['symptom'],
  };
  expect(judged({ cause, symptom: { proposals } }).settings).toMatchObject([
    { rules: ['symptom'] },
  ]);
});
