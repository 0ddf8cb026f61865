import type {
  Attempt,
  Counters,
  EngineName,
  Job,
  Query,
  SettingValues,
  Stage,
  StageKind,
  Status,
  Task,
} from '../model/index.js';
import type { Container } from './container.js';
import type { Distribution } from './distribution.js';

export interface QueryMetrics {
  recorded: Query;
  id: string;
  text?: string;
  /** Absent for a script or plan that never ran. */
  status?: Status;
  engine?: EngineName;
  startMs?: number;
  finishMs?: number;
  durationMs?: number;
  /** The session's settings, overridden by the query's. */
  settingValues: SettingValues;
  jobs: JobMetrics[];
}

export interface JobMetrics {
  recorded: Job;
  query: QueryMetrics;
  engine?: EngineName;
  status: Status;
  isHive: boolean;
  /** The query's settings, overridden by the job's. */
  settingValues: SettingValues;
  /** From launch to finish. */
  durationMs?: number;
  /** Run time of all attempts. */
  containerMs?: number;
  counters: Counters;
  stages: StageMetrics[];
}

export interface StageMetrics {
  recorded: Stage;
  job: JobMetrics;
  name: string;
  kind: StageKind;
  taskCount?: number;
  /** The tasks that ran to an end of their own, whether they succeeded or failed. */
  tasks: TaskMetrics[];
  /** The input lists only some of the tasks, so totals must not be taken from `tasks`. */
  isSample: boolean;
  /** Every attempt that is listed, whatever became of it. */
  attempts: Attempt[];
  /** Totals over the successful attempts. */
  counters: Counters;
  startMs?: number;
  finishMs?: number;
  /** From the first task's start to the last task's end. */
  durationMs?: number;
  /** Run time of all attempts. */
  containerMs?: number;
  container: Container;
  /** From recorded summaries where there is no full list of tasks. */
  meanRuntimeMs?: number;
  /** Bytes that mappers were given, or that reducers fetched. */
  inputBytes?: number;
  inputRecords?: number;
  /** Rows sent to the shuffle. */
  outputRecords?: number;
  /** The most that any one task held. On Tez this is committed heap, not resident memory. */
  peakMemoryBytes?: number;
  // Over `tasks`.
  runtime?: Distribution;
  work?: Distribution;
  input?: Distribution;
}

export interface TaskMetrics {
  recorded: Task;
  runtimeMs: number;
  /** The run time less the time spent waiting for upstream tasks to finish. */
  workMs: number;
  inputBytes?: number;
  inputRecords?: number;
  memoryBytes?: number;
}
