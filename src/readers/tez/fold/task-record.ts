import type { Attempt, Task } from '../../../model/task.js';
import {
  amountOf,
  type Ending,
  endingOf,
  hostOf,
  instantOf,
  listOf,
  textOf,
} from '../../values.js';
import { type Entity, timeOf } from '../entity.js';
import { errorOf, nestedOf } from '../fields.js';
import { countersOf } from './counters.js';

/** Folds what is recorded of one task and its attempts, in whatever order it comes. */
export class TaskRecord {
  ending: Ending | undefined;
  private attempts: Attempt[] = [];
  private error: string | undefined;

  /** Its one attempt has succeeded, so the task's own record can add nothing. */
  get isSettled(): boolean {
    const [first, second] = this.attempts;
    return first?.counters !== undefined && first.status === undefined && !second;
  }

  addTask(entity: Entity): void {
    const { info } = entity;
    const winnerId = textOf(info.successfulAttemptId);
    this.ending = endingOf(info.status) ?? this.ending;
    if (!winnerId) {
      this.error ??= errorOf(info);
      return;
    }
    // The log gives counters only here, and a history can be set to leave attempts out.
    const winner = this.attempt(winnerId);
    winner.counters ??= countersOf(info.counters);
    if (winner.status !== 'incomplete') return;
    winner.status = undefined;
    winner.finishMs = instantOf(info.endTime) ?? timeOf(entity, 'TASK_FINISHED');
    // A task's time runs from its first attempt, so it says nothing about a retry.
    const takenMs = winnerId.endsWith('_0') ? amountOf(info.timeTaken) : undefined;
    if (winner.finishMs && takenMs !== undefined)
      winner.startMs ??= instantOf(winner.finishMs - takenMs);
  }

  addAttempt(entity: Entity): void {
    const { info } = entity;
    const attempt = this.attempt(entity.id);
    attempt.host ??= hostOf(info.nodeId);
    attempt.containerId ??= textOf(info.containerId);
    attempt.startMs =
      instantOf(info.startTime) ?? timeOf(entity, 'TASK_ATTEMPT_STARTED') ?? attempt.startMs;
    const ending = endingOf(info.status);
    if (!ending) return;
    attempt.finishMs = instantOf(info.endTime) ?? timeOf(entity, 'TASK_ATTEMPT_FINISHED');
    attempt.createdMs ??= instantOf(info.creationTime);
    attempt.allocatedMs ??= instantOf(info.allocationTime);
    attempt.counters ??= countersOf(info.counters);
    const causedBy = textOf(info.creationCausalAttempt);
    if (causedBy) attempt.causedBy = causedBy;
    addLastInput(attempt, info.lastDataEvents);
    if (ending === 'succeeded') {
      // An attempt can fail after it has succeeded, when its output is lost; never the reverse.
      if (attempt.status === 'incomplete') attempt.status = undefined;
      return;
    }
    attempt.status = ending;
    attempt.endCause ??= textOf(info.taskAttemptErrorEnum);
    attempt.error ??= errorOf(info);
  }

  toTask(id: string): Task {
    const { attempts, ending = 'incomplete' } = this;
    const [only] = attempts;
    if (!only) return { id, status: ending, error: this.error };
    if (attempts.length === 1) return Object.assign(only, { id });
    attempts.sort((a, b) => numberOf(a) - numberOf(b));
    markSpeculation(attempts);
    const decisive =
      attempts.findLast(({ status }) => status === undefined) ??
      attempts.findLast(({ status }) => status === ending) ??
      (attempts.at(-1) as Attempt);
    return { ...decisive, id, otherAttempts: attempts.filter((other) => other !== decisive) };
  }

  private attempt(attemptId: string): Attempt {
    const known = this.attempts.find((attempt) => attempt.attemptId === attemptId);
    if (known) return known;
    const attempt = newAttempt(attemptId);
    this.attempts = this.attempts.concat(attempt);
    return attempt;
  }
}

/** Naming the usual fields at once gives all attempts one compact shape. */
function newAttempt(attemptId: string): Attempt {
  return {
    attemptId,
    status: 'incomplete',
    startMs: undefined,
    finishMs: undefined,
    host: undefined,
    containerId: undefined,
    createdMs: undefined,
    allocatedMs: undefined,
    inputReadyMs: undefined,
    inputFrom: undefined,
    counters: undefined,
  };
}

function addLastInput(attempt: Attempt, recorded: unknown): void {
  const last = listOf(nestedOf(recorded).lastDataEvents).at(-1) ?? {};
  attempt.inputReadyMs ??= instantOf(last.ts);
  attempt.inputFrom ??= textOf(last.TEZ_TASK_ATTEMPT_ID);
}

function numberOf({ attemptId = '' }: Attempt): number {
  return Number(attemptId.slice(attemptId.lastIndexOf('_') + 1));
}

/** Tez does not flag a speculative attempt, but only such a one starts while another runs. */
function markSpeculation(attempts: Attempt[]): void {
  attempts.forEach((attempt, index) => {
    const earlier = attempts[index - 1];
    if (attempt.startMs && earlier?.finishMs && attempt.startMs < earlier.finishMs)
      attempt.speculative = true;
  });
}
