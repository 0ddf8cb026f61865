import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { SettingValues } from '../model/fields.js';
import type { Job } from '../model/job.js';
import type { Query } from '../model/query.js';
import { MIB } from '../model/units.js';
import { byTrust } from './join.js';
import { mergeJobs } from './merge.js';
import type { Part } from './part.js';

type Packed = Pick<Part, 'origin' | 'path'> & { bytes: Buffer };

const SLAB_BYTES = 4 * MIB;

/** Keeps the tasks of a large batch compressed, so that a day of a cluster's history fits in memory. */
export class TaskStore {
  private readonly packed = new Map<string, Packed[]>();
  private readonly texts = new Map<string, string>();
  private free = Buffer.alloc(0);

  /** Takes the tasks out of the part. What is left is enough to join it. */
  put(part: Part): Part {
    const { job, query } = part;
    const jobs = query?.jobs?.map((each) => this.withoutTasks(each, part));
    return {
      ...part,
      job: job && this.withoutTasks(job, part),
      query: query && { ...query, jobs },
    };
  }

  /** A copy of a joined query that has its tasks. They are freed when the caller drops it. */
  withTasks(query: Query): Query {
    const jobs = query.jobs.map((job) => {
      const parts = (this.packed.get(job.id ?? '') ?? []).toSorted(byTrust);
      const stored = parts.map(({ bytes }): Job => JSON.parse(inflateRawSync(bytes).toString()));
      return { ...job, stages: [...stored, job].reduce(mergeJobs).stages };
    });
    return { ...query, jobs };
  }

  private withoutTasks(job: Job, { origin, path }: Part): Job {
    const { id, stages } = job;
    const settings = job.settings && this.share(job.settings);
    if (!id || stages.every(({ tasks }) => tasks.length === 0)) return { ...job, settings };
    const bytes = this.store(deflateRawSync(JSON.stringify({ stages }), { level: 1 }));
    this.packed.set(id, (this.packed.get(id) ?? []).concat({ origin, path, bytes }));
    // Tables and edges show which query a run is.
    const outlines = stages.map(({ name, kind, taskCount, tables, edges }) => ({
      name,
      kind,
      taskCount,
      tables,
      edges,
      tasks: [],
    }));
    return { ...job, settings, stages: outlines };
  }

  /** The jobs of one cluster agree in most of their settings. */
  private share(settings: SettingValues): SettingValues {
    return Object.fromEntries(
      Object.entries(settings).map(([name, value]) => {
        if (!this.texts.has(value)) this.texts.set(value, value);
        return [name, this.texts.get(value) as string];
      }),
    );
  }

  /** Many small allocations that stay would fragment the memory in which files are read. */
  private store(bytes: Buffer): Buffer {
    if (bytes.length > this.free.length)
      this.free = Buffer.alloc(Math.max(bytes.length, SLAB_BYTES));
    const stored = this.free.subarray(0, bytes.copy(this.free));
    this.free = this.free.subarray(stored.length);
    return stored;
  }
}
