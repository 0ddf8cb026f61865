import type { Job } from '../../../model/job.js';
import type { StageKind } from '../../../model/stage.js';
import type { Attempt, Task } from '../../../model/task.js';
import { UserError } from '../../../model/user-error.js';
import { hostOf, instantOf, statusOf, textOf } from '../../values.js';
import { kindOf } from '../job.js';
import { peakOf, splitOf, type TaskRecord, taskOf } from '../task.js';
import type { HistoryEvent } from './event.js';

const ATTEMPT_EVENTS = new Map(
  ['MAP', 'REDUCE'].flatMap((side): [string, (attempt: Attempt, event: HistoryEvent) => void][] => [
    [`${side}_ATTEMPT_STARTED`, start],
    [`${side}_ATTEMPT_FINISHED`, finish],
    [`${side}_ATTEMPT_FAILED`, abort],
    [`${side}_ATTEMPT_KILLED`, abort],
  ]),
);

/** Folds the events of tasks and attempts. A later event overrules an earlier one. */
export class TaskEvents {
  /** Each task as its first attempt, with any later attempts. Nearly all tasks have only one. */
  private readonly tasks = new Map<string, Task>();
  private readonly endings = new Map<Task, Omit<TaskRecord, 'attempts'>>();

  /** A task's events often follow one another. */
  private latest?: Task;

  take(type: string, event: HistoryEvent): void {
    const fold = ATTEMPT_EVENTS.get(type);
    if (fold) fold(attemptOf(this.task(event), textOf(event.attemptId)), event);
    else if (type === 'TASK_STARTED') this.task(event);
    else if (type === 'TASK_FINISHED' || type === 'TASK_FAILED') this.end(this.task(event), event);
  }

  /** Whatever still ran when the job ended was killed. `gap` is a task that has lost events. */
  settle(jobStatus: Job['status']): Record<StageKind, Task[]> & { gap?: string } {
    const settled: ReturnType<TaskEvents['settle']> = { map: [], reduce: [] };
    for (const task of this.tasks.values()) {
      const id = task.id as string;
      const side = kindOf(id) === 'map' ? settled.map : settled.reduce;
      if (isPlain(task)) {
        side.push(task);
        continue;
      }
      const attempts = task.attemptId ? [task, ...(task.otherAttempts ?? [])] : [];
      task.id = task.otherAttempts = undefined;
      const ending = this.endings.get(task);
      if ((ending?.status ?? jobStatus) === 'succeeded' && !attempts.some(isWhole))
        settled.gap ??= id;
      const status = ending?.status ?? (jobStatus === 'incomplete' ? undefined : 'killed');
      side.push(taskOf({ ...ending, id, status, attempts }));
    }
    return settled;
  }

  private task({ taskid }: HistoryEvent): Task {
    if (typeof taskid !== 'string') throw new UserError('an event names no task');
    if (taskid === this.latest?.id) return this.latest;
    let task = this.tasks.get(taskid);
    if (!task) {
      task = newAttempt(taskid);
      this.tasks.set(taskid, task);
    }
    this.latest = task;
    return task;
  }

  private end(task: Task, event: HistoryEvent): void {
    if (isPlain(task)) return;
    this.endings.set(task, {
      status: statusOf(event.status),
      decidedBy: textOf(event.successfulAttemptId ?? event.failedDueToAttempt),
      error: textOf(event.error),
    });
  }
}

function isPlain(task: Task): boolean {
  return !task.status && !task.otherAttempts && isWhole(task);
}

function isWhole({ startMs, finishMs, counters, status }: Attempt): boolean {
  return startMs !== undefined && finishMs !== undefined && (counters !== undefined || !status);
}

/** With every field there from the start, all attempts share one layout. */
function newAttempt(id?: string): Task {
  return {
    id,
    attemptId: undefined,
    status: 'incomplete',
    startMs: undefined,
    finishMs: undefined,
    shuffleFinishMs: undefined,
    sortFinishMs: undefined,
    host: undefined,
    containerId: undefined,
    speculative: undefined,
    error: undefined,
    split: undefined,
    peakMemoryBytes: undefined,
    counters: undefined,
    otherAttempts: undefined,
  };
}

function attemptOf(task: Task, attemptId: string | undefined): Attempt {
  task.attemptId ??= attemptId;
  return task.attemptId === attemptId ? task : laterAttemptOf(task, attemptId);
}

function laterAttemptOf(task: Task, attemptId: string | undefined): Attempt {
  task.otherAttempts ??= [];
  const known = task.otherAttempts.find((attempt) => attempt.attemptId === attemptId);
  if (known) return known;
  const attempt = Object.assign(newAttempt(), { attemptId });
  task.otherAttempts.push(attempt);
  return attempt;
}

function start(attempt: Attempt, event: HistoryEvent): void {
  attempt.startMs = instantOf(event.startTime);
  attempt.host = hostOf(event.trackerName);
  attempt.containerId = textOf(event.containerId);
  attempt.speculative = event.avataar === 'SPECULATIVE' || undefined;
}

function end(attempt: Attempt, event: HistoryEvent): void {
  attempt.finishMs = instantOf(event.finishTime);
  attempt.host = hostOf(event.hostname) ?? attempt.host;
  attempt.counters = event.counters ?? attempt.counters;
  attempt.peakMemoryBytes = peakOf(event.physMemKbytes) ?? attempt.peakMemoryBytes;
}

function finish(attempt: Attempt, event: HistoryEvent): void {
  end(attempt, event);
  attempt.status = undefined;
  attempt.shuffleFinishMs = instantOf(event.shuffleFinishTime);
  attempt.sortFinishMs = instantOf(event.sortFinishTime);
  attempt.split = splitOf(event.state);
}

function abort(attempt: Attempt, event: HistoryEvent): void {
  end(attempt, event);
  attempt.status = event.status === 'KILLED' ? 'killed' : 'failed';
  attempt.error = textOf(event.error);
}
