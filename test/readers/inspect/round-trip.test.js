import { describe, expect, test } from 'vitest';
import { loadBatch } from '../../../src/analyze.js';
import { analyze, memorySource } from '../../../src/index.js';
import { documentOf, linesOf } from '../../../src/report/model.js';
import { modelOf, runOf } from '../../cli/support.js';
import { modelSource, stage } from '../../support/builders.js';
import { folderWith, run } from '../../support/cli.js';

const loadText = (text) => loadBatch([memorySource('saved', text)]);
const twoJobs = {
  ...runOf(1),
  text: 'select "é|\\", \'\' from t\n\twhere a = "{}"',
  jobs: [...runOf(1).jobs, ...runOf(2).jobs],
};
const original = () =>
  loadBatch([modelSource({ queries: [twoJobs, runOf(3)], tables: [{ name: 't' }] })]);

test('the model reads back as it was', async () => {
  const loaded = await original();
  expect((await loadText([...documentOf(loaded)].join(''))).model).toEqual(loaded.model);
});

test('a huge job is written in slices, which join up again', async () => {
  const stages = ['map', 'reduce'].map((kind) =>
    stage(kind, 20_001, { task: { id: (index) => `${kind}_${index}` } }),
  );
  const loaded = await loadBatch([modelSource({ queries: [runOf(1, { stages })] })]);
  const text = [...documentOf(loaded)].join('');
  expect(JSON.parse(text).queries).toHaveLength(4);
  expect(JSON.stringify((await loadText(text)).model)).toHaveLength(
    JSON.stringify(loaded.model).length,
  );
});

test('damage is carried along', async () => {
  const loaded = await loadText(modelOf([runOf(1), runOf(2)]).slice(0, -30));
  expect(loaded.model.queries).toHaveLength(1);
  for (const write of [documentOf, linesOf]) {
    const [input] = (await loadText([...write(loaded)].join(''))).inputs;
    expect(input).toMatchObject({
      outcome: 'damaged',
      problems: [expect.stringMatching(/cut off/)],
    });
  }
});

test('a mistake names its place, and costs only its own query', async () => {
  const report = await analyze([modelSource({ queries: [runOf(1), { id: 'q', jbos: [] }] })]);
  expect(report.inputs[0].problems).toEqual(['queries[1].jbos: unknown key']);
  expect(report.queries).toHaveLength(1);
});

describe('lines', () => {
  const lines = async () => [...linesOf(await original())].map((line) => line.trim());

  test.each([
    ['as written', '', (line) => line],
    ['from Hadoop Streaming', '', (line) => `${line}\t`],
    ['beside another column', '', (line) => `7\x01${line}`],
    ['in a Beeline table', '+---+\n| line |\n+---+\n', (line) => `| ${line}  |\r`],
    ['as CSV', 'line\n', (line) => `"${line.replaceAll('"', '""')}"`],
  ])('read back %s, in any order', async (_, header, wrap) => {
    const { model, inputs } = await loadText(
      header + (await lines()).reverse().map(wrap).join('\n'),
    );
    expect(inputs).toMatchObject([{ format: 'model-lines', outcome: 'read' }]);
    expect(model).toEqual((await original()).model);
  });

  test.each([
    ['end', (line) => line.slice(0, 200)],
    ['start', (line) => line.slice(20)],
  ])('one that lost its %s is reported, and stops nothing', async (_, cut) => {
    const [first, ...rest] = await lines();
    const { model, inputs } = await loadText([cut(first), ...rest].join('\n'));
    expect(inputs[0].problems).toEqual(['line 1 is cut off or is not valid JSON']);
    expect(model.queries).toHaveLength(2);
  });

  test('inspect --paths goes on past a missing file, which then fails the gate', () => {
    const cwd = folderWith({ 'a b.json': modelOf([twoJobs]) });
    const { status, stdout } = run(['inspect', '--paths'], {
      cwd,
      input: 'gone\n\n0\ta b.json\r\n',
    });
    expect(status).toBe(0);
    expect(stdout).toMatch(/^([ -~]+\n){3}$/);
    expect(run([], { input: stdout })).toMatchObject({
      status: 2,
      stderr: 'hive-doctor: stdin: gone: no such file or folder\n',
    });
  });
});
