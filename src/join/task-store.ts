import type { Query } from '../model/query.js';
import { shareTexts } from '../model/shared.js';
import { byTrust } from './join.js';
import type { Packed } from './packer.js';
import type { Part } from './part.js';
import { type Bulk, jobsOf, type SlimPart, type SlimQuery } from './slim.js';

type Stored = Pick<Part, 'origin' | 'path'> & { bulk: Packed<Bulk> };

/** Keeps the tasks of a large batch packed, so that a day of a cluster's history fits in memory. */
export class TaskStore {
  private readonly byJob = new Map<string | undefined, Stored[]>();
  private readonly texts = new Map<string, string>();

  /** Keeps the bulks, and gives back the rest. */
  put({ part, bulks }: SlimPart): Part {
    const { origin, path } = part;
    for (const [at, { id, settings }] of jobsOf(part).entries()) {
      const bulk = bulks[at];
      if (bulk) this.byJob.set(id, (this.byJob.get(id) ?? []).concat({ origin, path, bulk }));
      // The jobs of one cluster agree in most of their settings.
      if (settings) shareTexts(settings, this.texts);
    }
    return part;
  }

  slimOf(query: Query): SlimQuery {
    const bulks = query.jobs.map(({ id }) =>
      (this.byJob.get(id) ?? []).toSorted(byTrust).map(({ bulk }) => bulk),
    );
    return { query, bulks };
  }
}
