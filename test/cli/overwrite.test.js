import { closeSync, linkSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderWith, run } from '../support/cli.js';
import { MARKER_RULES } from './support.js';

const CONSOLE = readFileSync('fixtures/logs/cli-mapreduce.txt');
const FILES = {
  'run.txt': CONSOLE,
  'other.log.gz': gzipSync(CONSOLE),
  'old.jhist': readFileSync('fixtures/mapreduce/job_1767225600000_0101.jhist'),
  'scheduler.log': '2024-03-11 02:00:15 INFO started the nightly load\n',
  'query.sql': 'set hive.exec.parallel=true;\nselect * from sales;\n',
  'known.json': '{ "baselineVersion": 1, "findings": [] }',
  'hive-doctor.yaml': 'plugins: [rules.mjs]\n',
  'rules.mjs': `export { default } from '${pathToFileURL(MARKER_RULES)}';\n`,
  'team.yaml': 'rules: {}\n',
  notes: 'Ask the owner of the table.\n',
};
const COMMANDS = [
  ['analyze', 'run.txt'],
  ['settings', 'run.txt'],
  ['inspect', 'run.txt'],
  ['what-if', 'run.txt', '--set', 'mapreduce.job.reduces=4'],
  ['compare', 'run.txt', 'run.txt'],
];

function expectKept(name, args, options) {
  const cwd = options?.cwd ?? folderWith(FILES);
  const before = readFileSync(join(cwd, name));
  const { status, stderr } = run([...args, '-o', name], { cwd, ...options });
  expect(stderr).toContain('write the output to another file');
  expect(status).toBe(2);
  expect(readFileSync(join(cwd, name))).toEqual(before);
}

test.each(COMMANDS)('%s replaces no input, history or configuration', (...args) => {
  for (const name of ['run.txt', 'old.jhist', 'hive-doctor.yaml']) expectKept(name, args);
});

test.each([
  ['other.log.gz', []],
  ['scheduler.log', []],
  ['query.sql', []],
  ['known.json', []],
  ['rules.mjs', []],
  ['team.yaml', ['--config', './team.yaml']],
  ['notes', ['notes']],
])('%s is kept', (name, args) => expectKept(name, ['run.txt', ...args]));

test('the file on stdin is kept, under any of its names', () => {
  const cwd = folderWith(FILES);
  linkSync(join(cwd, 'notes'), join(cwd, 'same'));
  const stdin = openSync(join(cwd, 'notes'));
  expectKept('same', [], { cwd, stdio: [stdin, 'pipe', 'pipe'] });
  closeSync(stdin);
});

test.each([
  ...COMMANDS,
  ...COMMANDS.slice(3).map((args) => [...args, '--format', 'json']),
  ...['json', 'markdown', 'junit', 'html'].map((format) => ['run.txt', '--format', format]),
  ['run.txt', 'old.jhist', 'failed.txt', '--verbose'],
  ['settings', 'failed.txt'],
  ['settings', 'run.txt', 'same.sql', '--patch'],
])('%s replaces its own earlier output (case %#)', (...args) => {
  const cwd = folderWith({
    ...FILES,
    'hive-doctor.yaml': 'rules: {}\n',
    'failed.txt': readFileSync('fixtures/logs/beeline-tez.txt'),
    'same.sql':
      'INSERT OVERWRITE TABLE basket_totals\nSELECT basket_id, sum(price) FROM line_items GROUP BY basket_id;\n',
  });
  const first = run([...args, '-o', 'out.sql'], { cwd });
  expect(first.status).toBeLessThan(2);
  expect(run([...args, '-o', 'out.sql'], { cwd })).toEqual(first);
});
