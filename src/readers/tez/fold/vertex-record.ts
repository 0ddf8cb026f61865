import type { Counters } from '../../../model/index.js';
import type { Stage } from '../../../model/stage.js';
import { amountOf, type Ending, endingOf, type Fields, instantOf, textOf } from '../../values.js';
import { type Entity, timeOf } from '../entity.js';
import { absorb, errorOf, nestedOf } from '../fields.js';
import { counterMaximaOf, countersOf } from './counters.js';
import type { PlannedVertex } from './plan.js';
import { TaskRecord } from './task-record.js';

const RESIZE_EVENTS = new Set<unknown>(['VERTEX_CONFIGURE_DONE', 'VERTEX_PARALLELISM_UPDATED']);

/** Folds what is recorded of one vertex, in whatever order it comes. */
export class VertexRecord {
  name: string | undefined;
  ending: Ending | undefined;
  processor: string | undefined;
  containerMb: number | undefined;
  private readonly info: Fields = {};
  private readonly tasks = new Map<number, TaskRecord>();
  private counters: Counters | undefined;
  private counterMaxima: Counters | undefined;
  private mostTasks: number | undefined;
  private resized: { timeMs: number; tasks?: number } | undefined;

  /** `key` is the id without its prefix, which its tasks share. Only the plan lacks it. */
  constructor(readonly key?: string) {}

  add(entity: Entity): void {
    const { counters, ...info } = entity.info;
    absorb(this.info, info);
    this.info.initTime ??= timeOf(entity, 'VERTEX_INITIALIZED');
    this.name ??= textOf(info.vertexName);
    this.processor ??= textOf(info.processorClassName);
    this.ending = endingOf(info.status) ?? this.ending;
    this.counters ??= countersOf(counters);
    this.counterMaxima ??= counterMaximaOf(counters);
    this.sawTaskCount(info.numTasks);
    for (const { type, timeMs = 0, info: change } of entity.events) {
      if (!RESIZE_EVENTS.has(type)) continue;
      this.sawTaskCount(change.oldNumTasks);
      if (timeMs >= (this.resized?.timeMs ?? 0))
        this.resized = { timeMs, tasks: amountOf(change.numTasks) };
    }
  }

  private sawTaskCount(recorded: unknown): void {
    const count = amountOf(recorded);
    if (count !== undefined) this.mostTasks = Math.max(count, this.mostTasks ?? 0);
  }

  task(number: number): TaskRecord {
    let task = this.tasks.get(number);
    if (!task) {
      task = new TaskRecord();
      this.tasks.set(number, task);
    }
    return task;
  }

  /** A task fails only once it has no attempts left, and takes its vertex with it. */
  private hasFailedTask(): boolean {
    return [...this.tasks.values()].some(({ ending }) => ending === 'failed');
  }

  toStage(planned?: PlannedVertex): Stage {
    const { info, counters, ending } = this;
    const id = this.key && `vertex_${this.key}`;
    const name = this.name ?? String(id);
    const kind = kindOf(name, this.processor ?? planned?.processor, planned, counters);
    const stats = nestedOf(info.stats);
    const completed = ending === 'succeeded' ? amountOf(info.numSucceededTasks) : undefined;
    const taskCount = completed ?? this.resized?.tasks ?? this.mostTasks;
    const wasMerged = kind === 'reduce' && (this.mostTasks ?? 0) > (taskCount ?? 0);
    const hiveCounter = (prefix: string): number | undefined =>
      amountOf(counters?.[`${prefix}_${name.replaceAll(' ', '_')}`]);
    const finishMs = instantOf(stats.lastTaskFinishTime);
    const isPartial = taskCount === undefined || (ending && this.tasks.size < taskCount);
    return {
      name,
      kind,
      id,
      status: ending ?? (this.hasFailedTask() ? 'failed' : 'incomplete'),
      taskCount,
      initialTaskCount: wasMerged ? this.mostTasks : undefined,
      sampled: (isPartial && this.tasks.size > 0) || undefined,
      edges: planned?.edges,
      tables: planned?.tables,
      inputFiles: hiveCounter('INPUT_FILES'),
      rawSplits: hiveCounter('RAW_INPUT_SPLITS'),
      llap: nestedOf(info.servicePlugin).taskSchedulerName === 'LLAP' || undefined,
      containerMb: this.containerMb,
      error: ending === 'succeeded' ? undefined : errorOf(info),
      initStartMs: instantOf(info.initRequestedTime),
      initFinishMs: instantOf(info.initTime),
      startMs: finishMs && instantOf(stats.firstTaskStartTime),
      finishMs,
      meanTaskMs: amountOf(stats.avgTaskDuration),
      maxTaskMs: amountOf(stats.maxTaskDuration),
      failedAttempts: amountOf(info.numFailedTaskAttempts),
      killedAttempts: amountOf(info.numKilledTaskAttempts),
      counters,
      counterMaxima: this.counterMaxima,
      tasks: [...this.tasks.keys()]
        .sort((a, b) => a - b)
        .map((number) =>
          this.task(number).toTask(`task_${this.key}_${String(number).padStart(6, '0')}`),
        ),
    };
  }
}

/** Hive's processors tell. Any other vertex is a reducer if a shuffle feeds it. */
function kindOf(
  name: string,
  processor: string | undefined,
  planned: PlannedVertex | undefined,
  counters: Counters | undefined,
): Stage['kind'] {
  if (processor?.endsWith('MapTezProcessor') || name.startsWith('Map ')) return 'map';
  if (processor?.endsWith('ReduceTezProcessor') || name.startsWith('Reducer ')) return 'reduce';
  const isShuffled = planned?.edges.some(({ kind }) => kind.endsWith('shuffle'));
  return (isShuffled ?? counters?.REDUCE_INPUT_RECORDS) ? 'reduce' : 'map';
}
