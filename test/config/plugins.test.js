import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { configure } from '../../src/config/configure.js';
import { CATALOGUE } from '../../src/diagnosis/api.js';
import { allDiagnosed } from '../../src/diagnosis/diagnose.js';
import { analyze, set, settingsScript } from '../../src/index.js';
import { diagnoseJob, job, modelSource, severityOf, stage } from '../support/builders.js';
import { folderWith, run } from '../support/cli.js';
import { configFile, mistakesIn, probe } from './support.js';

const JOB = job([stage('map', 3)]);
const MODEL = { modelVersion: 1, queries: [{ id: 'q', jobs: [JOB] }] };

const plugin = (annotation = '') => `
import { writeFileSync } from 'node:fs';
import { defineHeuristic, grade, steps } from 'hive-doctor';
const id${annotation} = 'three-tasks';
writeFileSync(new URL('ran', import.meta.url), '');
export default defineHeuristic({
  id, scope: 'stage', title: 't', explanation: 'e', remedy: 'r', needs: 'n',
  options: { tasks: steps([1, 2, 3, 4], 'Tasks') },
  judge: ({ stage }, { tasks }) => ({ cause: id, severity: grade(stage.taskCount, tasks), summary: 's' }),
});`;

describe('loading', () => {
  test.each([
    ['rule.ts', plugin(': string')],
    ['rule.js', plugin()],
    ['rule.mjs', plugin()],
  ])('%s is found beside the config and takes options', async (name, code) => {
    const text = `plugins: [${name}]\nrules: {three-tasks: {tasks: [0, 1, 2, 3]}}`;
    const config = configFile(text, { [name]: code });
    expect(severityOf(await diagnoseJob(JOB, { config }), 'three-tasks')).toBe('critical');
  });

  test.each([
    [undefined, /p.ts: no such file/],
    ['export const a = 1', /default export must be a rule/],
    ['export default {{', /p.ts:1:\d+/],
    ['throw new Error("not today")', /not today/],
    ['import "absent-package"', /Cannot find module 'absent-package'$/],
    ['export default { id: "a", scope: "stages" }', /rule a: scope: .*title: is missing/],
  ])('%s is refused in one line', async (code, cause) => {
    const lines = await mistakesIn('\nplugins: [p.ts]', { files: code && { 'p.ts': code } });
    expect(lines).toEqual([expect.stringMatching(/^c.yaml:2: plugins\[0]: p.ts: /)]);
    expect(lines[0]).toMatch(cause);
  });

  test.each([
    [[probe, probe], /already a rule probe-rule/],
    [[{ ...probe, id: 'a;\nb' }], /id: expected a lower-case name/],
    [[{ ...probe, options: { size: 3 } }], /options.size: expected an option/],
    [[{ ...probe, judge: async () => {} }], /judge: .* not async/],
    [[{ ...probe, applyTo: () => true }], /did you mean appliesTo\?/],
  ])('a faulty rule is refused: %#', async (plugins, cause) => {
    await expect(configure({ plugins })).rejects.toThrow(cause);
  });
});

describe('trust', () => {
  test('a config that was only found runs no code, and says what to type', () => {
    const cwd = folderWith({
      'hive-doctor.yaml': 'plugins: [rule.mjs]',
      'rule.mjs': plugin(),
      'job.json': JSON.stringify(MODEL),
    });
    const found = run(['job.json'], { cwd });
    expect(found).toMatchObject({ status: 2, stdout: '' });
    expect(found.stderr).toMatch(/hive-doctor.yaml:1: plugins\[0]: .* --config hive-doctor.yaml/);
    expect(existsSync(join(cwd, 'ran'))).toBe(false);

    const named = run(['job.json', '--config', 'hive-doctor.yaml'], { cwd });
    expect(named).toMatchObject({ status: 0, stdout: expect.stringContaining('three-tasks') });
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
  });

  test('naming one plugin trusts that one alone', async () => {
    const files = { 'a.js': plugin(), 'b.js': 'throw new Error("ran")' };
    const config = configFile('plugins: [a.js, b.js]', files);
    const plugins = [join(dirname(config), 'a.js')];
    await expect(configure({ config, configWasFound: true, plugins })).rejects.toMatchObject({
      mistakes: [expect.stringMatching(/plugins\[1]: b.js is code/)],
    });
  });
});

describe('what a plugin returns', () => {
  const problem = (fields) => ({ cause: 'c', severity: 'severe', summary: 's', ...fields });
  const proposing = (proposal) => problem({ proposals: [proposal] });
  const outcome = async (verdict) => {
    const plugins = [{ ...probe, judge: () => verdict }];
    return (await analyze([modelSource(MODEL)], { plugins })).queries[0];
  };

  test.each([
    ['severe', /expected keys with values, received string/],
    [problem({ severity: 'high' }), /severity: expected one of/],
    [[problem({ summary: undefined })], /\[0].summary: is missing/],
    [problem({ proposal: [] }), /did you mean proposals\?/],
    [problem({ gain: { ms: Number.NaN } }), /gain.ms/],
    [problem({ evidence: [{ label: 'a', value: 1 / 0 }] }), /finite number/],
    [problem({ stage: 'map' }), /expected a stage/],
    [proposing({ kind: 'tasks', stage: {}, count: 0.5 }), /expected a stage.*count/],
    [proposing({ kind: 'memory', side: 'map', containerMb: -1 }), /containerMb/],
    [proposing(set({ 'hive.map.aggr': 'yes' })), /hive.map.aggr: cannot be "yes"/],
    [proposing(set({ 'mapreduce.map.memory.mb': -5 })), /above 0/],
  ])('%j is a crash that names the field', async (verdict, cause) => {
    const { checks, settings } = await outcome(verdict);
    expect(checks.crashed).toEqual([{ rule: probe.id, message: expect.stringMatching(cause) }]);
    expect(settings).toEqual([]);
  });

  test.each([null, false, [], { lacks: 'x' }, problem()])('%j is accepted', async (verdict) => {
    expect((await outcome(verdict)).checks.crashed).toEqual([]);
  });

  test('never becomes an invalid line of a script', async () => {
    const hostile = fc.constantFrom('1;\ndrop table t', "a'b", '\r!rm', '-Xmx1g;x', '');
    const name = fc.oneof(fc.constantFrom(...CATALOGUE.map((key) => key.name)), hostile);
    const value = fc.oneof(hostile, fc.double(), fc.integer(), fc.boolean());
    const property = fc.asyncProperty(name, value, hostile, async (name, value, note) => {
      const script = settingsScript(await outcome(proposing(set({ [name]: value }, note))));
      for (const line of script.trimEnd().split('\n'))
        expect(line).toMatch(/^(--[^;'\r]*|set [\w.-]+=[^;'\r]*;)$/);
      expect(script).not.toMatch(/NaN|Infinity|undefined/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('every built-in rule would pass as a plugin', async () => {
  const plugins = BUILT_IN_RULES.map((rule) => ({ ...rule, id: `copy/${rule.id}` }));
  const diagnosed = allDiagnosed(await analyze(['fixtures'], { plugins }));
  expect(diagnosed.flatMap(({ checks }) => checks.crashed)).toEqual([]);
  const rules = diagnosed.flatMap(({ findings }) => findings.map(({ rule }) => rule));
  expect(rules).toContain('copy/reducer-skew');
});
