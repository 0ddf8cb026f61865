/** For testing rules, built in or not: build a job, diagnose it, and read the result. */

import type { AnalyzeOptions } from './analyze.js';
import { loadBatch } from './analyze.js';
import { configure } from './config/configure.js';
import type { Job, Query, Severity, Stage, StageKind, Task } from './diagnosis/api.js';
import { allDiagnosed, diagnose } from './diagnosis/diagnose.js';
import type { Heuristic } from './diagnosis/heuristic.js';
import type { ActiveRule, Policy } from './diagnosis/policy.js';
import type { Diagnosed, Finding, QueryReport, Report } from './diagnosis/report.js';
import { memoise } from './metrics/memoise.js';
import { memorySource, type Source } from './sources/source.js';

export const START = 1_700_000_000_000;

/** One value for every task, an array with a value for each, or a function of the task's index. */
export type Column<Value> = Value | Value[] | ((index: number) => Value);

export interface StageColumns extends Partial<Omit<Stage, 'counters'>> {
  startOffsetMs?: Column<number>;
  runtimeMs?: Column<number>;
  shuffleMs?: Column<number>;
  sortMs?: Column<number>;
  counters?: Record<string, Column<number>>;
  /** Any other field of a task. */
  task?: { [Field in keyof Task]?: Column<Task[Field]> };
}

/** A stage of `count` tasks. What is not a column goes on the stage itself. */
export function stage(kind: StageKind, count: number, columns: StageColumns = {}): Stage {
  const { startOffsetMs = 0, runtimeMs = 120_000, shuffleMs, sortMs = 0, ...rest } = columns;
  const { counters = {}, task = {}, ...fields } = rest;
  const tasks = Array.from({ length: count }, (_, index): Task => {
    const at = <Value>(column: Column<Value>): Value => {
      if (column instanceof Function) return column(index);
      return Array.isArray(column) ? (column[index] as Value) : column;
    };
    const row = <Value>(named: Record<string, Column<Value>>): Record<string, Value> =>
      Object.fromEntries(Object.entries(named).map(([name, column]) => [name, at(column)]));
    const startMs = START + at(startOffsetMs);
    const shuffleFinishMs = shuffleMs === undefined ? undefined : startMs + at(shuffleMs);
    return {
      startMs,
      finishMs: startMs + at(runtimeMs),
      shuffleFinishMs,
      sortFinishMs: shuffleFinishMs && shuffleFinishMs + at(sortMs),
      counters: row(counters),
      ...row<unknown>(task),
    };
  });
  return { name: kind, kind, tasks, ...fields };
}

/** A successful MapReduce job, unless `fields` say otherwise. */
export function job(stages: Stage[], fields: Partial<Job> = {}): Job {
  const id = 'job_1700000000000_0001';
  return { id, engine: 'mr', status: 'succeeded', startMs: START, stages, ...fields };
}

/** `model` is written as `inspect` prints it. */
export function modelSource(model: object): Source {
  return memorySource('model.json', JSON.stringify({ modelVersion: 1, ...model }));
}

/** The report of a model. Throws if the model does not load, or a rule crashes or changes its subject. */
export async function reportOf(model: object, options: AnalyzeOptions = {}): Promise<Report> {
  const { policyFor } = await configure(options);
  const loaded = await loadBatch([modelSource(model)], options);
  const frozenFor = memoise((policy: Policy) => ({
    ...policy,
    rules: policy.rules.map(withFrozenSubjects),
  }));
  const report = diagnose(loaded, (query) => frozenFor(policyFor(query)), options);
  const crashes = allDiagnosed(report).flatMap(({ checks }) => checks.crashed);
  const faults = [
    ...report.inputs.flatMap(({ problems }) => problems),
    ...crashes.map(({ rule, message }) => `rule ${rule} crashed: ${message}`),
  ];
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return report;
}

function withFrozenSubjects({ heuristic, options }: ActiveRule): ActiveRule {
  const judge: Heuristic['judge'] = (subject, values) => {
    freeze(subject);
    return heuristic.judge(subject, values);
  };
  return { options, heuristic: { ...heuristic, judge } };
}

/** Memoised values are kept on their subject, so each object first gets its place for them. */
const freeze = memoise((value: object): void => {
  for (const child of Object.values(Object.freeze(value)))
    if (child instanceof Object && !Object.isFrozen(child) && !ArrayBuffer.isView(child))
      freeze(child);
});

/** The diagnosis of a query that has this one job. `query` adds fields such as `text`. */
export async function diagnoseJob(
  oneJob: Job,
  { query, ...options }: AnalyzeOptions & { query?: Partial<Query> } = {},
): Promise<QueryReport> {
  const report = await reportOf({ queries: [{ id: 'q', jobs: [oneJob], ...query }] }, options);
  return report.queries[0] as QueryReport;
}

export function findingOf(diagnosed: Diagnosed, rule: string): Finding | undefined {
  return diagnosed.findings.find((finding) => finding.rule === rule);
}

export function severityOf(diagnosed: Diagnosed, rule: string): Severity {
  return findingOf(diagnosed, rule)?.severity ?? 'none';
}

export function settingsOf(diagnosed: Diagnosed): Record<string, string> {
  return Object.fromEntries(diagnosed.settings.map(({ name, value }) => [name, value]));
}
