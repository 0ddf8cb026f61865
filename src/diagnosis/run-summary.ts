import {
  figuresOf,
  gaugesFor,
  mainTableOf,
  maxOf,
  onlyStagesOf,
  ownerOf,
  type Phase,
  type QueryMetrics,
  ranOutOfMemory,
  type StageFigures,
  stagesOf,
  startOf,
  sumOf,
  timeOf,
} from '../metrics/index.js';
import type { EngineName, SettingValues, StageKind, Status } from '../model/index.js';
import { type Cluster, findKey, isSameValue, Settings } from '../tuning/index.js';
import { type Bill, billOf } from './bill.js';

/** A smaller share of a run's time cannot explain why another run was slower. */
const LEAST_SHARE = 0.01;
const WAITS: Phase[] = ['lock', 'session', 'queue'];
/** Hive sets these for each job as it runs, so they say nothing of what the user chose. */
const SET_BY_HIVE = /^mapreduce\.job\.(?:maps|name)$|^hive\.query\./;

/** What rules may know of a run other than the one that they judge. It is small, plain data. */
export interface RunSummary {
  id: string;
  user?: string;
  queue?: string;
  /** The table that it writes, or else that of its longest scan. */
  table?: string;
  /** For a job that names no query, and so may be one of several: its stage in the plan. */
  planStage?: string;
  /** For a run of which the input lacks some jobs: the stages of those that it has. */
  onlyStages?: string[];
  status?: Status;
  engine?: EngineName;
  startMs?: number;
  durationMs?: number;
  /** Its duration without the waits for locks, a session and the queue, which others cause. */
  workMs?: number;
  gbHours?: number;
  cost?: Bill;
  inputBytes?: number;
  /** The most memory that any one task held. */
  peakBytes: Partial<Record<StageKind, number>>;
  /** One of its tasks died for lack of memory. */
  ranOutOfMemory: boolean;
  /** Where its time went. `name` is that of a phase or of a stage. */
  time: { name: string; ms: number; figures?: StageFigures }[];
  /** The settings that the input shows to differ from Hive's defaults. */
  settings: SettingValues;
  /** The input holds a whole configuration, so every other key had its default. */
  hasAllSettings: boolean;
}

export function summariseRun(query: QueryMetrics, cluster: Cluster = {}): RunSummary {
  const { id, status, engine, durationMs, recorded } = query;
  const [job] = recorded.jobs;
  const peakBytes: RunSummary['peakBytes'] = {};
  for (const { kind, peakMemoryBytes } of stagesOf(query))
    peakBytes[kind] = maxOf([peakBytes[kind], peakMemoryBytes]);
  const cost = billOf(query.jobs, cluster);
  const settings = Settings.ofQuery(query, cluster);
  return {
    id,
    ...ownerOf(recorded),
    table: mainTableOf(query),
    planStage: job?.id === id ? job.planStage : undefined,
    onlyStages: onlyStagesOf(query)?.sort(),
    status,
    engine,
    startMs: startOf(recorded).startMs,
    durationMs,
    workMs: workMsOf(timeOf(query), durationMs),
    gbHours: cost?.gbHours,
    cost,
    inputBytes: inputBytesOf(query),
    peakBytes,
    ranOutOfMemory: ranOutOfMemory(query),
    time: timeIn(query),
    settings: chosenIn(settings),
    hasAllSettings: settings.isComplete,
  };
}

/** The jobs that its figures cover, if not all. Only runs that agree in this can be compared. */
export function partOf({ planStage, onlyStages }: RunSummary): string | undefined {
  return planStage ?? onlyStages?.join();
}

/** A duration without the waits that depend on what else the cluster is doing. */
export function workMsOf(time: { phase: Phase; ms: number }[], durationMs?: number) {
  const waits = time.filter(({ phase }) => WAITS.includes(phase));
  return (
    durationMs && Math.max(0, Math.round(durationMs - (sumOf(waits.map(({ ms }) => ms)) ?? 0)))
  );
}

/** By its jobs' totals, and only without them by its mappers'. */
function inputBytesOf(query: QueryMetrics): number | undefined {
  const totals = query.recorded.jobs.map(({ counters }) =>
    gaugesFor('map', counters ?? {}).inputBytes(counters),
  );
  if (!totals.includes(undefined)) return sumOf(totals);
  const mappers = stagesOf(query).filter(({ kind }) => kind === 'map');
  return sumOf(mappers.map(({ inputBytes }) => inputBytes));
}

function timeIn(query: QueryMetrics): RunSummary['time'] {
  const parts = new Map<string, RunSummary['time'][number]>();
  for (const { phase, job, stage, ms } of timeOf(query)) {
    const planStage = query.jobs.length > 1 ? job?.recorded.planStage : undefined;
    const name = phase === 'stage' ? [planStage, stage?.name].join(' ').trim() || 'jobs' : phase;
    const figures = phase === 'stage' && stage ? figuresOf(stage) : undefined;
    const part = parts.get(name) ?? { name, ms: 0, figures };
    part.ms += Math.round(ms);
    parts.set(name, part);
  }
  return [...parts.values()].filter(({ ms }) => ms >= LEAST_SHARE * (query.durationMs ?? 0));
}

function chosenIn(settings: Settings): SettingValues {
  const { values } = settings;
  const isChosen = (name: string): boolean => {
    const value = values[name];
    const key = findKey(name);
    if (!key || !value || isSameValue(key, settings.default(name), value)) return false;
    const isRead = !settings.engine || settings.hasEffect(name);
    return isRead && settings.key(name) === key && !SET_BY_HIVE.test(name);
  };
  const names = Object.keys(values).filter(isChosen).sort();
  return Object.fromEntries(names.map((name) => [name, values[name] as string]));
}
