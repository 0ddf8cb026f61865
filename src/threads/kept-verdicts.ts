import { createHash } from 'node:crypto';
import type { RunSummary } from '../diagnosis/run-summary.js';
import type { Layouts, Packer } from '../join/packer.js';
import type { SlimQuery } from '../join/slim.js';
import { memoise } from '../metrics/memoise.js';
import type { Query } from '../model/index.js';
import { jsonPieces } from '../report/json-pieces.js';
import type { SlimJudged, Verdict } from './verdict.js';

/** `among` is a hash of the runs of its query that it was judged among. */
type Kept = Verdict & { among?: string };

export interface VerdictFile {
  /** By a hash of the run and of all else that they rest on. */
  verdicts: [key: string, verdict: Kept][];
  layouts: Layouts;
}

/** Where verdicts are kept from one command to the next. */
export interface VerdictCache {
  loadVerdicts(): VerdictFile;
  saveVerdicts(file: VerdictFile): Promise<void>;
}

/** The verdicts of the last command that still hold, and those that take the place of the others. */
export class KeptVerdicts {
  private readonly entries = new Map<Query, [string, Kept]>();
  private isChanged: boolean;

  /** `surroundings` is all that a verdict rests on, apart from the runs of its own query. */
  constructor(
    private readonly cache: VerdictCache,
    private readonly packer: Packer,
    queries: SlimQuery[],
    surroundings: unknown[],
  ) {
    const { verdicts, layouts } = cache.loadVerdicts();
    packer.learn(layouts);
    const byKey = new Map(verdicts);
    const context = hashOf(surroundings.map(asJson));
    for (const slim of queries) {
      const key = hashOf(piecesOf(slim), context);
      this.entries.set(slim.query, [key, byKey.get(key) ?? {}]);
    }
    this.isChanged = verdicts.length !== queries.length;
  }

  summaryOf(query: Query): RunSummary | undefined {
    return this.keptOf(query).summary;
  }

  /** Another run of the same query can change what is usual, and so the findings. */
  judgedOf(query: Query, runs: RunSummary[]): SlimJudged | undefined {
    const kept = this.keptOf(query);
    const among = hashOfRuns(runs);
    if (kept.among !== among) Object.assign(kept, { among, judged: undefined });
    return kept.judged;
  }

  add(query: Query, { summary, judged }: Verdict): void {
    const kept = this.keptOf(query);
    kept.summary ??= summary;
    kept.judged ??= judged;
    if (summary ?? judged) this.isChanged = true;
  }

  async save(): Promise<void> {
    if (!this.isChanged) return;
    const verdicts = [...this.entries.values()];
    const jobs = verdicts.flatMap(([, { judged }]) => judged?.report.jobs ?? []);
    const layouts = this.packer.layoutsOf(
      jobs.flatMap((job) => ('details' in job ? [job.details] : [])),
    );
    await this.cache.saveVerdicts({ verdicts, layouts });
  }

  private keptOf(query: Query): Kept {
    return this.entries.get(query)?.[1] ?? {};
  }
}

const hashOfRuns = memoise((runs: RunSummary[]) => hashOf(runs.map(asJson)));

function* piecesOf({ query, bulks }: SlimQuery): Generator<string | Uint8Array> {
  // Outside a large batch a query has its tasks, which can be too many for one string.
  if (bulks.length > 0) yield asJson(query);
  else yield* jsonPieces(query, { opened: ['jobs', 'stages'], compact: ['tasks'] });
  yield* bulks.flat();
}

function asJson(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

function hashOf(pieces: Iterable<string | Uint8Array>, context = ''): string {
  const hash = createHash('sha256').update(context);
  for (const piece of pieces) hash.update(piece);
  return hash.digest('base64');
}
