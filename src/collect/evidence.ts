import { createWriteStream, mkdtempSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type InputSpec, loadBatch } from '../analyze.js';
import { hasId } from '../diagnosis/query-filter.js';
import type { Query } from '../model/index.js';
import { UserError } from '../model/user-error.js';
import { EMPTY } from '../readers/empty-histories.js';
import type { Loaded } from '../readers/load.js';
import { documentOf } from '../report/model.js';
import { memorySource, type Source } from '../sources/source.js';

/**
 * What has been fetched so far, as it came. It holds whole configurations and other people's
 * queries, so it stays in a temporary folder.
 */
export class Evidence {
  /** The ids that were asked for. */
  readonly wanted = new Set<string>();
  private readonly inputs: InputSpec[] = [];
  private loaded?: Loaded;

  constructor(private readonly scratch: string) {}

  /** An empty one for another query. */
  apartFor(id: string): Evidence {
    const other = new Evidence(mkdtempSync(join(this.scratch, 'other-')));
    other.wanted.add(id);
    return other;
  }

  add(input: InputSpec): void {
    this.inputs.push(input);
    this.loaded = undefined;
  }

  /** Gives the file. One that cannot be fetched whole is not added. */
  async save({ path, open }: Pick<Source, 'path' | 'open'>): Promise<string> {
    // Some readers take an id from a file's name. Two files may share one.
    const folder = join(this.scratch, 'fetched', String(this.inputs.length));
    const file = join(
      folder,
      basename(path)
        .replace(/^\.+|[^\w.%+=-]/g, '_')
        .slice(0, 200),
    );
    await mkdir(folder, { recursive: true });
    await pipeline(open(), createWriteStream(file));
    this.add(file);
    return file;
  }

  async saveAll(sources: AsyncIterable<Source>): Promise<string[]> {
    const files: string[] = [];
    for await (const source of sources) files.push(await this.save(source));
    return files;
  }

  /** Reads many files once, and keeps only the queries that are wanted. */
  async search(sources: AsyncIterable<Source>, ids: string[]): Promise<Query[]> {
    const loaded = await loadBatch([sources]);
    const found = loaded.model.queries.filter((query) => ids.some((id) => hasId(query, id)));
    // The file of any DAG that has just started is empty.
    const problem = loaded.inputs
      .flatMap(({ format, problems }) => (format ? [] : problems))
      .find((each) => !each.startsWith(EMPTY));
    if (found.length === 0 && problem && !loaded.inputs.some(({ format }) => format))
      throw new UserError(problem);
    return found.map(loaded.withTasks);
  }

  addQueries(name: string, queries: Query[]): void {
    const document = JSON.stringify({ modelVersion: 1, queries });
    if (queries.length > 0) this.add(memorySource(`${name}-${this.inputs.length}`, document));
  }

  async queries(): Promise<Query[]> {
    const { model, withTasks } = await this.load();
    const ids = [...this.wanted];
    return model.queries.filter((query) => ids.some((id) => hasId(query, id))).map(withTasks);
  }

  /** The wanted runs as `inspect` prints them: with known keys only, and without secrets. */
  async document(): Promise<Iterable<string>> {
    const loaded = await this.load();
    const queries = await this.queries();
    const own = new Set(queries.flatMap(({ jobs }) => jobs.map(({ id }) => id)));
    const isOfOthers = (problem: string): boolean =>
      (problem.match(/\bdag_\d+_\d+_\d+/g) ?? []).some((id) => !own.has(id));
    const inputs = loaded.inputs
      .filter(({ format }) => format)
      .map((input) => ({
        ...input,
        path: input.path.replace(/^.*\/fetched\/\d+\//, ''),
        problems: input.problems.filter((problem) => !isOfOthers(problem)),
      }));
    const model = { modelVersion: 1 as const, queries, jvms: [], hosts: [], tables: [], sites: [] };
    return documentOf({ ...loaded, inputs, model, withTasks: (query) => query });
  }

  private async load(): Promise<Loaded> {
    this.loaded ??= await loadBatch(this.inputs);
    return this.loaded;
  }
}
