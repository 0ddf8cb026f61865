import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { knownFailures } from '../../heuristics/failures/known/index.js';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { RULES_BY_CAUSE } from '../../src/diagnosis/causes.js';
import { folderWith, run } from '../support/cli.js';
import { MARKER_RULES, modelOf, runMarked, runOf } from './support.js';

const critical = { severity: 'critical' };
const cutOff = { status: 'incomplete' };
const crash = { counters: { CRASH: 1 } };

test.each([
  [[], {}, 0],
  [[], { severity: 'severe' }, 0],
  [[], critical, 1],
  [['--fail-on', 'moderate'], { severity: 'moderate' }, 1],
  [['--fail-on', 'never'], critical, 0],
  [[], cutOff, 2],
  [[], { ...cutOff, ...critical }, 1],
  [['--fail-on', 'never'], cutOff, 0],
  [['--fail-on', 'never'], crash, 2],
  [[], { ...cutOff, stages: [], counters: { MARKER: undefined } }, 2],
  [['settings'], critical, 0],
  [['settings'], cutOff, 2],
  [['settings'], crash, 2],
  [['inspect'], critical, 0],
  [['inspect'], cutOff, 2],
])('%j on %j exits %i', (args, options, status) => {
  expect(runMarked(args, modelOf([runOf(1, options)])).status).toBe(status);
});

test.each([
  [['anlyze', 'x'], 'Did you mean analyze?'],
  [['absent.jhist'], 'absent.jhist: no such file'],
  [['notes.txt'], 'notes.txt: not a format'],
  [['inspect', 'notes.txt'], 'notes.txt: not a format'],
  [['empty.json'], 'empty.json holds no query'],
  [['--format', 'pdf'], 'Allowed choices'],
  [['--since', '2024-02-30'], 'Expected 2024-05-01'],
  [['--top', '0'], 'whole number'],
  [['model.json', '--user', 'nobody'], 'no query matches the filters'],
  [['model.json', '-o', 'model.json'], 'model.json is an input'],
  [['model.json', '-o', 'absent/out.txt'], 'cannot write absent/out.txt: no such file'],
  [['model.json', '-o', 'store'], 'store is a folder: -o needs the name of a file'],
  [['model.json', '-o', 'new/'], 'new/ is a folder'],
  [['defaults', 'store'], 'store is a store, which keeps only a summary'],
  [['inspect', 'store'], 'give inspect the histories'],
  [['what-if', 'store', '--set', 'mapreduce.job.reduces=2'], 'give what-if the histories'],
  [['explain', 'slow_run'], 'try slow-run'],
  [['explain', 'sort-buffer'], 'try sort-buffer-too-large'],
])('%j exits 2 with one line', (args, message) => {
  const files = {
    'notes.txt': 'milk',
    'store/hive-doctor-store.json': '{}',
    'empty.json': modelOf([]),
    'model.json': modelOf([runOf(1)]),
  };
  const { status, stdout, stderr } = run(args, { cwd: folderWith(files) });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
});

test('a folder with a bare name is an input, and its many stray files take one line', () => {
  const stray = Array.from({ length: 30 }, (_, index) => [`history/${index}.txt`, 'milk']);
  const cwd = folderWith({ ...Object.fromEntries(stray), 'history/m.json': modelOf([runOf(1)]) });
  const { status, stderr } = run(['history'], { cwd });
  expect(status).toBe(0);
  expect(stderr).toMatch(/^hive-doctor: 30 files \(0.txt, 1.txt, ...\): skipped: .*\n$/);
  expect(run(['history', '--verbose'], { cwd }).stderr.trim().split('\n')).toHaveLength(30);
});

test('a damaged file is named once', () => {
  const model = modelOf([runOf(1)], { damaged: ['line 7 is cut off', 'it has no end'] });
  expect(run([], { input: model }).stderr).toBe(
    'hive-doctor: stdin: line 7 is cut off; it has no end\n',
  );
});

test.each(['hive-doctor.yaml', 'hive-doctor.yml'])('%s is found, and runs no code', (name) => {
  const cwd = folderWith({ [name]: 'plugins: [mine.js]' });
  expect(run([], { cwd, input: modelOf([runOf(1)]) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`run again with --config ${name}`),
  });
});

test('demo works from any folder, and exits 0 whatever it finds', () => {
  const { status, stdout, stderr } = run(['demo'], { cwd: folderWith() });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(/^ +set \S+=.*;$/m);
});

test('--help shows examples, and exits 0', () => {
  expect(run(['--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Examples:'),
  });
});

test('inspect lists only the options that it uses, and still accepts the others', () => {
  const listed = run(['help', 'inspect']).stdout.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  expect(listed).toEqual(['--paths', '--output', '--jvm', '--threads', '--help']);
  expect(run(['inspect', '--engine', 'tez'], { input: modelOf([runOf(1)]) }).status).toBe(0);
});

describe('explain', () => {
  test('a cause names the rules that report it', () => {
    expect(run(['explain', 'join-skew']).stdout).toMatch(/^join-skew: a cause.*\n reducer-skew: /s);
  });

  test('knows every cause, by rules that exist', () => {
    const ids = BUILT_IN_RULES.map(({ id }) => id);
    const failures = knownFailures().map(({ cause }) => cause);
    for (const [cause, rules] of Object.entries(RULES_BY_CAUSE)) {
      expect(ids, cause).toEqual(expect.arrayContaining(rules));
      if (rules.length === 0) expect(failures).toContain(cause);
    }
  });

  test('names every rule, and each for the causes that its file spells out', async () => {
    const listed = Object.values(RULES_BY_CAUSE).flat();
    expect(BUILT_IN_RULES.map(({ id }) => id).filter((id) => !listed.includes(id))).toEqual([
      'failure',
    ]);
    const files = readdirSync('heuristics', { recursive: true }).filter((file) =>
      /^[\w-]+[/\\](?!failure\.)[\w-]+\.ts$/.test(file),
    );
    const seen = [];
    for (const file of files) {
      const exported = Object.values(await import(resolve('heuristics', file))).flat();
      const own = BUILT_IN_RULES.filter((rule) => exported.includes(rule)).map(({ id }) => id);
      seen.push(...own);
      const source = readFileSync(resolve('heuristics', file), 'utf8');
      for (const [, cause] of source.matchAll(/\bcause: '([\w-]+)'/g))
        expect(
          RULES_BY_CAUSE[cause].filter((id) => own.includes(id)),
          `${cause} in ${file}`,
        ).not.toEqual([]);
    }
    expect(new Set(seen)).toEqual(new Set(listed));
  });

  const explain = (config, ...args) =>
    run(['explain', ...args, '--plugin', MARKER_RULES], {
      cwd: folderWith({ 'hive-doctor.yaml': config }),
    }).stdout;

  test('lists built-in rules and plugins, and marks those that are off', () => {
    const list = explain('rules: { slow-run: off }');
    expect(list).toMatch(/slow-run +│ \(off\) /);
    expect(list).toContain('A job with a MARKER counter');
  });

  test("shows each error and remedy of a failure's cause", () => {
    const text = explain('{}', 'map-join-oom');
    expect(text).toMatch(/hash table of a map join.*set hive.auto.convert.join=false;/s);
    expect(text).toContain('For example: java.lang.OutOfMemoryError');
  });

  test('shows the thresholds in force', () => {
    const text = explain('rules: { marker: { offset: 2 } }', 'marker');
    expect(text).toMatch(/offset: 2 +\(default 0\)\s+Added to the marker/);
    expect(text).toMatch(/Reads a marker.*Counters.*Remove it/s);
  });
});

describe('settings', () => {
  const tables = [{ name: 'sales' }];

  test('wants one query picked, by its own id or a job’s', () => {
    const model = modelOf([runOf(1, critical), runOf(2, critical)]);
    expect(runMarked(['settings'], model)).toMatchObject({ status: 2, stdout: '' });
    const { stdout } = runMarked(['settings', '--query', 'job_1700000000000_0002'], model);
    expect(stdout).toMatch(/for hive_2\n.*^set hive.exec.parallel=true;$/ms);
  });

  test('prints the advice for a table when no query has any', () => {
    expect(runMarked(['settings'], modelOf([runOf(1)], { tables })).stdout).toMatch(
      /^set hive.merge.size.per.task=1000000;$/m,
    );
  });

  test('says what a query’s script leaves out', () => {
    const model = modelOf([runOf(1, critical)], { tables });
    const { stdout, stderr } = runMarked(['settings'], model);
    expect(stdout).toMatch(/^-- hive.security.*append=x$/m);
    expect(stdout).not.toContain('hive.merge.size.per.task');
    expect(stderr).toContain('--query sales');
    expect(runMarked(['settings', '--no-comments'], model).stderr).toContain('append=x');
  });
});
