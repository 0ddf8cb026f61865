import type { Model } from '../model/model.js';
import { join } from './join.js';
import type { Part } from './part.js';
import { Shelf } from './task-store.js';

/** A batch is large from this many parts, once it also holds this many tasks' worth of memory. */
const LARGE_BATCH = { parts: 100, tasks: 60_000 };
/** A job's settings and totals take about as much memory as this many tasks. */
const TASKS_PER_JOB = 10;

/** Collects what the inputs hold. Packing takes time, so only a large batch is put on a shelf. */
export class Parts {
  private parts: Part[] = [];
  private tasks = 0;
  private shelf?: Shelf;

  add(part: Part): void {
    this.parts.push(this.shelf?.put(part) ?? part);
    if (this.shelf) return;
    for (const { stages } of part.job ? [part.job] : (part.query?.jobs ?? []))
      this.tasks += stages.reduce((sum, { tasks }) => sum + tasks.length, TASKS_PER_JOB);
    if (this.parts.length < LARGE_BATCH.parts || this.tasks < LARGE_BATCH.tasks) return;
    const shelf = new Shelf();
    this.shelf = shelf;
    this.parts = this.parts.map((each) => shelf.put(each));
  }

  join(): Model {
    const model = join(this.parts);
    this.shelf?.attachTo(model);
    return model;
  }
}
