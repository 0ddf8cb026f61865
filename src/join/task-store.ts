import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { SettingValues } from '../model/fields.js';
import type { Job } from '../model/job.js';
import type { Model } from '../model/model.js';
import type { Stage } from '../model/stage.js';
import { MIB } from '../model/units.js';
import { byTrust } from './join.js';
import { mergeJobs } from './merge.js';
import type { Part } from './part.js';

type Packed = Pick<Part, 'origin' | 'path'> & { bytes: Buffer };

const SLAB_BYTES = 4 * MIB;

/**
 * Keeps the stages of a large batch compressed, so that a day of a cluster's history fits in
 * memory. The model reads the same: a job unpacks its stages whenever they are asked for.
 */
export class Shelf {
  private readonly packed = new Map<string, Packed[]>();
  private readonly texts = new Map<string, string>();
  private free = Buffer.alloc(0);
  private open?: { id: string; stages: Stage[] };

  /** Returns the part with only an outline of each job, which is enough to join it. */
  put(part: Part): Part {
    const outline = (job: Job): Job => ({
      ...job,
      settings: job.settings && this.share(job.settings),
      stages:
        job.id && job.stages.some(({ tasks }) => tasks.length > 0)
          ? this.pack(job.id, job.stages, part)
          : job.stages,
    });
    const { job, query } = part;
    return {
      ...part,
      job: job && outline(job),
      query: query && { ...query, jobs: query.jobs?.map(outline) },
    };
  }

  /** Gives the jobs that were joined from outlines their stages back. */
  attachTo({ queries }: Model): void {
    for (const job of queries.flatMap(({ jobs }) => jobs)) {
      const { id, stages } = job;
      if (id && this.packed.has(id))
        Object.defineProperty(job, 'stages', { get: () => this.unpack(id, stages) });
    }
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

  private pack(id: string, stages: Stage[], { origin, path }: Part): Stage[] {
    const bytes = this.store(deflateRawSync(JSON.stringify(stages), { level: 1 }));
    this.packed.set(id, (this.packed.get(id) ?? []).concat({ origin, path, bytes }));
    return stages.map(({ name, kind, taskCount }) => ({ name, kind, taskCount, tasks: [] }));
  }

  /** Many small allocations that stay would fragment the memory in which files are read. */
  private store(bytes: Buffer): Buffer {
    if (bytes.length > this.free.length)
      this.free = Buffer.alloc(Math.max(bytes.length, SLAB_BYTES));
    const stored = this.free.subarray(0, bytes.copy(this.free));
    this.free = this.free.subarray(stored.length);
    return stored;
  }

  /** `outlines` holds what inputs without tasks, or without the job's id, added to it. */
  private unpack(id: string, outlines: Stage[]): Stage[] {
    if (this.open?.id !== id) {
      const parts = (this.packed.get(id) ?? []).toSorted(byTrust);
      const jobs = parts.map(
        ({ bytes }): Job => ({ stages: JSON.parse(inflateRawSync(bytes).toString()) }),
      );
      this.open = { id, stages: [...jobs, { stages: outlines }].reduce(mergeJobs).stages };
    }
    return this.open.stages;
  }
}
