import { versionNote } from '../engines/index.js';
import {
  criticalPathOf,
  type JobMetrics,
  mainTableOf,
  ownerOf,
  type QueryMetrics,
  type StageMetrics,
  startOf,
  starvedSpansOf,
  sumOf,
  withoutStage,
} from '../metrics/index.js';
import type { Model, Query } from '../model/index.js';
import { applicationOf } from '../model/job.js';
import { Settings } from '../tuning/index.js';
import { billOf } from './bill.js';
import { reportTime } from './describe-time.js';
import { foldFindings } from './fold-findings.js';
import { judge } from './judge.js';
import type { Policy } from './policy.js';
import type { CriticalPathReport, JobReport, QueryReport, StageReport } from './report.js';
import type { RunSummary } from './run-summary.js';
import { effectOfScript } from './script-effect.js';
import { isTooSmall } from './stakes.js';
import type { Subjects } from './subjects.js';
import { timeNoteOf } from './time-note.js';

const NAME_LENGTH = 60;

/** What the rules may know beside the run that they judge. */
export interface OtherRuns {
  model: Model;
  ofSameQuery(id: string): RunSummary[];
  /** For the rules of scope `runs`. */
  ofAllRuns(policy: Policy): Subjects['runs'][];
}

/** A brief report has what ranks and gates a run. The rest is left empty: see `withDetailsOnDemand`. */
export function diagnoseQuery(
  query: QueryMetrics,
  all: OtherRuns,
  policy: Policy,
  { isBrief = false } = {},
): QueryReport {
  const { recorded } = query;
  const settings = Settings.ofQuery(query, policy.cluster);
  const whole = { query, settings, model: all.model, runs: all.ofSameQuery(query.id) };
  const jobs = query.jobs.map((job) => ({
    ...whole,
    job,
    settings: Settings.ofJob(job, policy.cluster),
  }));
  const subjects = {
    runs: policy.rules.some(({ heuristic }) => heuristic.scope === 'runs')
      ? all.ofAllRuns(policy)
      : [],
    query: [whole],
    job: jobs,
    stage: jobs.flatMap((subject) => subject.job.stages.map((stage) => ({ ...subject, stage }))),
  };
  const diagnosed = judge(subjects, policy, { withSettings: !isBrief });
  return {
    id: query.id,
    ...identify(recorded),
    table: mainTableOf(query),
    text: query.text,
    status: query.status,
    engine: query.engine,
    hiveVersion: settings.hiveVersion,
    versionNote: versionNote(settings.hiveVersion),
    ...startOf(recorded),
    durationMs: query.durationMs,
    siteSettings: recorded.siteSettings,
    applicationId: recorded.jobs.map(applicationOf).find((id) => id?.startsWith('application_')),
    time: isBrief ? [] : reportTime(query),
    timeNote: isBrief ? undefined : timeNoteOf(query, diagnosed, whole.model.queries.length === 1),
    cost: billOf(query.jobs, policy.cluster),
    jobsUnseen: (query.jobs.length === 0 && !!query.status && !!query.recorded.engine) || undefined,
    tooSmall: isTooSmall(query, policy) || undefined,
    ...diagnosed,
    findings: foldFindings(diagnosed.findings),
    predicted: effectOfScript(query, diagnosed, policy.cluster),
    jobs: query.jobs.map((job) => reportJob(job, isBrief)),
  };
}

/** The name under which the report shows a query. */
export function identify(query: Query): Pick<QueryReport, 'name' | 'user' | 'queue'> {
  const {
    id,
    text,
    jobs: [job],
  } = query;
  // Unless the user named it, Hive names a job after its shortened text and its stage.
  // Older versions name a DAG after the query's id, which says nothing new.
  const jobName = job?.name?.startsWith(id) ? undefined : job?.name && withoutStage(job.name);
  const isOwnName = jobName && !text?.trim().startsWith(jobName.trim().slice(0, 6));
  const name = ((isOwnName ? jobName : text) ?? jobName)
    ?.slice(0, 10 * NAME_LENGTH)
    .trim()
    .replace(/\s+/g, ' ');
  return {
    name: name && name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH - 3)}...` : name,
    ...ownerOf(query),
  };
}

function reportJob(job: JobMetrics, isBrief: boolean): JobReport {
  const { recorded, engine, status, durationMs, containerMs, counters } = job;
  return {
    id: recorded.id,
    planStage: recorded.planStage,
    engine,
    status,
    durationMs,
    containerMs,
    criticalPath: isBrief ? undefined : reportPath(job),
    counters: isBrief ? {} : counters,
    stages: isBrief ? [] : job.stages.map(reportStage),
  };
}

function reportPath(job: JobMetrics): CriticalPathReport | undefined {
  const path = criticalPathOf(job);
  if (!path) return undefined;
  const { containers, input, work, other } = path.totalsMs;
  const containersMs = sumOf(starvedSpansOf(job)) ?? 0;
  return {
    stages: path.stages.map(({ name }) => name),
    containersMs,
    wavesMs: containers - containersMs,
    inputMs: input,
    workMs: work,
    otherMs: other,
  };
}

function reportStage(stage: StageMetrics): StageReport {
  const { name, kind, durationMs, containerMs, container, peakMemoryBytes, inputBytes, counters } =
    stage;
  return {
    name,
    kind,
    tasks: stage.taskCount,
    sampledTasks: stage.isSample ? stage.recorded.tasks.length : undefined,
    durationMs,
    containerMs,
    containerMb: container.isAssumed ? undefined : container.mb,
    peakMemoryBytes,
    inputBytes,
    counters,
  };
}
