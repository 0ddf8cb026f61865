import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findKey } from '../../src/diagnosis/api.js';
import { set } from '../../src/index.js';
import { anyQuery, magnitude } from '../support/any-query.js';
import { reportOf } from '../support/builders.js';
import { proposing } from '../support/proposing.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 400);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const SIZE = /bytes\.per\.reducer|split\.maxsize|grouping\.max-size/;
const BUFFER = /io\.sort\.mb|noconditionaltask\.size|smalltable\.filesize/;

const total = (stage, read) => stage.tasks.reduce((sum, task) => sum + read(task), 0);

/** A stage as a console shows it: no tasks and no clock, only totals. */
function summaryOf(stage, keepsCpu) {
  const { name, kind, tasks } = stage;
  const names = Object.keys(tasks[0].counters).filter((each) => keepsCpu || !/CPU|GC/.test(each));
  return {
    name,
    kind,
    taskCount: tasks.length,
    durationMs: Math.max(...tasks.map(({ startMs, finishMs }) => finishMs - startMs)),
    counters: Object.fromEntries(
      names.map((each) => [each, total(stage, ({ counters }) => counters[each])]),
    ),
  };
}

function without(query, gaps) {
  const [job] = query.jobs;
  const stages = gaps.tasks ? job.stages.map((stage) => summaryOf(stage, !gaps.cpu)) : job.stages;
  const durationMs =
    Math.max(...job.stages.flatMap(({ tasks }) => tasks.map((task) => task.finishMs))) -
    job.startMs;
  return {
    ...query,
    durationMs,
    // Typed in a console, settings are only some of those in force.
    settings: gaps.configuration ? job.settings : undefined,
    jobs: [
      {
        ...job,
        stages,
        settings: gaps.configuration ? undefined : { 'dfs.blocksize': '128m', ...job.settings },
      },
    ],
  };
}

const gaps = fc.record({ tasks: fc.boolean(), cpu: fc.boolean(), configuration: fc.boolean() });
const side = fc.constantFrom('map', 'reduce');
const wildProposal = fc.oneof(
  fc.record({ kind: fc.constant('memory'), side, containerMb: magnitude(1, 1e6) }),
  fc.record({ kind: fc.constant('sort-buffer'), mb: magnitude(1, 1e4) }),
  fc
    .tuple(
      fc.constantFrom(
        'hive.exec.reducers.bytes.per.reducer',
        'mapred.reduce.tasks',
        'tez.grouping.min-size',
        'tez.grouping.max-size',
        'mapreduce.input.fileinputformat.split.maxsize',
        'hive.auto.convert.join.noconditionaltask.size',
      ),
      magnitude(1, 2e9),
    )
    .map(([name, value]) => set({ [name]: value })),
);

/** Worked out here from the run itself, not by the product's own measures. */
function sizesUnder(values, engine, kind) {
  const isOwn = engine === 'tez' && values['hive.tez.container.size'];
  const prefix = `mapreduce.${engine === 'tez' ? 'map' : kind}`;
  const flags = values[isOwn ? 'hive.tez.java.opts' : `${prefix}.java.opts`];
  const mb = Number(isOwn || values[`${prefix}.memory.mb`]) || undefined;
  const [, heap, unit] = /-Xmx(\d+)([mg])/.exec(flags ?? '') ?? [];
  return { mb, heapMb: heap ? heap * (unit === 'g' ? 1024 : 1) : mb && Math.floor(0.8 * mb) };
}

function checkMemory({ settings, engine }, before, isWhole, diedOfMemory) {
  const sortKey = engine === 'tez' ? 'tez.runtime.io.sort.mb' : 'mapreduce.task.io.sort.mb';
  const sortMbOf = (values) =>
    Number(values[sortKey] ?? values['mapreduce.task.io.sort.mb'] ?? 100);
  const values = { ...before };
  for (const { name, value, current } of settings) {
    const isUnseen = !isWhole && !(name in before);
    if (name.endsWith('java.opts')) expect(isUnseen, `${name} over unseen flags`).toBe(false);
    if (diedOfMemory && BUFFER.test(name))
      expect(Number(value), name).toBeLessThan(Number(current ?? 1e9));
    values[name] = value;
    for (const kind of ['map', 'reduce']) {
      const [was, is] = [before, values].map((each) => sizesUnder(each, engine, kind));
      if (!was.mb) continue;
      expect(is.heapMb, `heap after ${name}`).toBeLessThan(is.mb);
      expect(is.mb, `container after ${name}`).toBeGreaterThanOrEqual(
        was.mb / (diedOfMemory ? 1 : 2),
      );
      if (kind === 'map' && sortMbOf(before) < 0.7 * was.heapMb)
        expect(sortMbOf(values), `buffer after ${name}`).toBeLessThan(0.7 * is.heapMb);
    }
  }
}

test('every script is safe, for whole runs and for runs with facts left out', async () => {
  let scripts = 0;
  const check = async (whole, lacking, proposals) => {
    const run = without(whole, lacking);
    const [query] = (await reportOf({ queries: [run] }, { plugins: [proposing(proposals)] }))
      .queries;
    const { settings, findings, predicted, durationMs } = query;
    const [{ error, stages, settings: before }] = whole.jobs;
    scripts += Number(settings.length > 0);

    for (const { name, value } of settings) {
      if (SIZE.test(name)) expect(Number(value), name).toBeGreaterThanOrEqual(1e6);
      if (findKey(name).name !== 'mapreduce.job.reduces' || value < 0) continue;
      if ((run.hiveVersion ?? '3.1') === '3.1') expect(run.text).toMatch(/^select/);
      const reducers = stages[1];
      // The plan keeps its one reducer, whatever is set.
      const isPlanned = /distinct|order by/.test(run.text) || before['mapreduce.job.reduces'];
      if (reducers.tasks.length === 1 && isPlanned) continue;
      const bytes = total(reducers, ({ counters }) => counters.REDUCE_SHUFFLE_BYTES);
      const ms = total(reducers, ({ counters }) => counters.CPU_MILLISECONDS);
      expect(Number(value)).toBeLessThanOrEqual(
        Math.max(64, reducers.tasks.length, bytes / 1e6, ms / 1e4),
      );
    }
    checkMemory(
      query,
      before,
      !lacking.configuration,
      /heap space|physical memory/.test(error ?? ''),
    );
    for (const { gain } of findings) expect(gain?.ms ?? 0).toBeLessThanOrEqual(durationMs);
    const changesOnlyReducers = settings.every(({ name }) => /reducers|reduce\.tasks/.test(name));
    if (predicted?.durationMs && changesOnlyReducers && !lacking.tasks)
      expect(predicted.durationMs).toBeGreaterThanOrEqual(summaryOf(stages[0]).durationMs);
  };
  await fc.assert(
    fc.asyncProperty(anyQuery, gaps, fc.array(wildProposal, { maxLength: 3 }), check),
    {
      seed: SEED,
      numRuns: RUNS,
    },
  );
  expect(scripts).toBeGreaterThan(RUNS / 2);
});
