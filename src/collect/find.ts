import { maxOf, minOf } from '../metrics/index.js';
import { applicationIn, applicationsOf, timesIn } from '../model/ids.js';
import type { Query } from '../model/index.js';
import { commandLine } from '../model/shell.js';
import { HOUR, MINUTE, SECOND } from '../model/units.js';
import type { Application } from '../sources/servers/application.js';
import { inOrder } from '../sources/servers/in-order.js';
import { itemsOf, Server } from '../sources/servers/server.js';
import type { Context } from './context.js';
import { fetchFromServer, PROTO_FOLDER } from './histories.js';
import { logsCommand, logsOf } from './logs.js';
import { fetchQueryHistory } from './query-history.js';
import { daysOf, type Span, withStoredFiles } from './stored.js';
import type { Yarn } from './yarn.js';

/** Each costs a request that loads a whole job, or a JVM. */
const MAX_JOBS_TRIED = 60;
const MAX_SESSIONS_TRIED = 8;
/** For a query whose end is not known. */
const LONGEST_MS = 12 * HOUR;
const CLOCK_SLACK_MS = 5 * SECOND;

/** Finds the applications of one query, by whatever this cluster records. */
export class Finder {
  constructor(
    private readonly context: Context,
    private readonly yarn: Yarn,
    private readonly id: string,
  ) {}

  /** Also adds Hive's own record of the query to the evidence. */
  async applications(): Promise<string[]> {
    const { context, id } = this;
    await this.fetchRecord();
    // Hive 4 tags each MapReduce job, and the Tez session that the query had to open.
    const tagged = await this.yarn.list(`Applications of ${id}`, {
      applicationTags: id.toLowerCase(),
    });
    const found = new Set(tagged.flatMap((application) => applicationIn(application.id) ?? []));
    const query = await this.query();
    const engines = query?.engine ? [query.engine] : (['tez', 'mr'] as const);
    const searches = {
      tez: async () => ((await this.known()).length > 0 ? [] : this.searchDags()),
      mr: async () => (this.hasAllJobs(query) ? [] : this.searchJobs()),
    };
    for (const engine of engines)
      if (found.size === 0) for (const each of await searches[engine]()) found.add(each);
    if (found.size === 0 && !(await this.query())) await fetchQueryHistory(context, id);
    return [...new Set([...found, ...(await this.known())])];
  }

  /** Hive's record alone, without a search for the query's applications. */
  async record(): Promise<Query | undefined> {
    await this.fetchRecord();
    return this.query();
  }

  /** A console names every job. A history names only its own. */
  private hasAllJobs(query?: Query): boolean {
    return !!query?.jobs.length && query.jobs.every(({ offsetMs }) => offsetMs !== undefined);
  }

  private async query(): Promise<Query | undefined> {
    return (await this.context.evidence.queries()).find(({ id }) => id === this.id);
  }

  private async known(): Promise<string[]> {
    const query = await this.query();
    return query ? applicationsOf(query) : [];
  }

  /** By a clock with a time zone, if any input has one. Otherwise by the time in the id. */
  private async span(): Promise<Span & { isExact: boolean }> {
    const { jobs = [], localTime, status, ...query } = (await this.query()) ?? {};
    const own: Partial<Span> = localTime ? {} : query;
    const firstJobMs = minOf(jobs.map(({ submitMs }) => submitMs));
    const sent = timesIn(this.id).filter((ms) => ms <= (firstJobMs ?? Infinity));
    const startMs = own.startMs ?? (firstJobMs ? (maxOf(sent) ?? firstJobMs) : minOf(sent)) ?? 0;
    const latestMs = Math.min(Date.now(), (firstJobMs ?? maxOf(sent) ?? startMs) + LONGEST_MS);
    const finishMs = own.finishMs ?? (status === 'incomplete' ? Date.now() : latestMs);
    return { startMs, finishMs, isExact: own.finishMs !== undefined };
  }

  /** What Hive's hook wrote: the text, the query's own settings, and its outcome. */
  private async fetchRecord(): Promise<void> {
    const { context, id } = this;
    const { cluster, evidence } = context;
    const name = `Hive's record of ${id}`;
    const hooks = cluster.get('hive.exec.post.hooks');
    const folder = cluster.folder('hive.hook.proto.base-directory');
    if (folder) {
      const span = await this.span();
      // A file that stays open keeps the time at which it was made.
      const isClosedAtOnce = cluster.get('hive.hook.proto.file.per.event') === 'true';
      const where = {
        patterns: [`${folder}/${daysOf(span)}`],
        changed: isClosedAtOnce ? span : undefined,
      };
      const found = await withStoredFiles(context, name, where, (all) =>
        evidence.search(all, [id]),
      );
      evidence.addQueries('query_data', found ?? []);
      if (found?.length && !hooks?.includes('ATSHook')) return;
    }
    const query = await this.query();
    if (!query?.settings || query.jobs.length === 0)
      await fetchFromServer(context, name, 'timeline', `/ws/v1/timeline/HIVE_QUERY_ID/${id}`);
  }

  /** A session runs many queries, and nothing but its DAGs says which. */
  private async searchDags(): Promise<string[]> {
    const { context, id } = this;
    const { steps, cluster, evidence } = context;
    const name = `DAGs of ${id}`;
    const span = await this.span();
    const folder = cluster.folder(PROTO_FOLDER);
    if (folder) {
      const where = { patterns: [`${folder}/dag_data/${daysOf(span)}`], changed: span };
      const found = await withStoredFiles(context, name, where, (all) =>
        evidence.search(all, [id]),
      );
      evidence.addQueries('dag_data', found ?? []);
      if (found?.length) return found.flatMap(applicationsOf);
    }
    const filters = { applicationTypes: 'TEZ', startedTimeEnd: String(span.finishMs) };
    const distance = ({ startedTime = 0 }: Application): number =>
      Math.abs(startedTime - span.startMs);
    const sessions = (await this.yarn.list('Tez sessions at that time', filters))
      .filter(({ finishedTime }) => !finishedTime || finishedTime >= span.startMs)
      .filter(({ id, state }) => applicationIn(id) && state !== 'ACCEPTED')
      .sort((a, b) => distance(a) - distance(b));
    for (const session of sessions.slice(0, MAX_SESSIONS_TRIED)) {
      const words = logsCommand(session.id, ['-am', 'ALL', '-log_files_pattern', 'syslog.*']);
      const step = { name: `${name} in ${session.id}`, tool: 'yarn', command: commandLine(words) };
      const found = await steps.run(step, () =>
        evidence.search(only({ path: session.id, named: true, open: () => logsOf(words) }), [id]),
      );
      evidence.addQueries('master', found?.map(withoutDetails) ?? []);
      if (found?.length) return [session.id];
    }
    return [];
  }

  /** Before Hive 4, only a job's configuration names its query. */
  private async searchJobs(): Promise<string[]> {
    const { steps, cluster } = this.context;
    const span = await this.span();
    const [from, to] = [span.startMs - CLOCK_SLACK_MS, span.finishMs + (span.isExact ? 0 : MINUTE)];
    const times = { startedTimeBegin: String(from), startedTimeEnd: String(to) };
    const listed = await this.yarn.list('MapReduce jobs at that time', {
      applicationTypes: 'MAPREDUCE',
      ...times,
    });
    const jobs = listed
      .filter(({ id }) => applicationIn(id))
      .sort((a, b) => (a.startedTime ?? 0) - (b.startedTime ?? 0));
    const root = cluster.jobHistory();
    if (jobs.length === 0 || !root) return [];
    const server = new Server(cluster.credentials);
    const matchOf = async (job: Application): Promise<Application | undefined> => {
      const ended = `${root}/ws/v1/history/mapreduce/jobs/${job.id.replace('application', 'job')}`;
      const url = (job.state === 'RUNNING' && this.yarn.manager?.runningJobUrl(job.id)) || ended;
      const reply = await server.optional<{ conf?: { property?: Record<string, string>[] } }>(
        `${url}/conf`,
      );
      const isOwn = itemsOf(reply?.value.conf?.property).some(
        ({ name, value }) => name === 'hive.query.id' && value === this.id,
      );
      return isOwn ? job : undefined;
    };
    const step = {
      name: `Jobs of ${this.id}`,
      tool: 'the JobHistory Server',
      command: `GET ${root}/ws/v1/history/mapreduce/jobs/JOB/conf`,
    };
    const found = await steps.run(step, async () => {
      const known = await this.known();
      let first = jobs.find(({ id }) => known.includes(id));
      if (!first)
        for await (const match of inOrder(jobs.slice(0, MAX_JOBS_TRIED), matchOf)) {
          first = match;
          if (first) break;
        }
      // Hive names all jobs of a query alike, apart from the stage.
      const stem = (job?: Application): string | undefined =>
        job?.name?.replace(/\s*\(?Stage-\d+\)?$/, '');
      const alike = first ? jobs.filter((job) => stem(job) === stem(first)) : [];
      const own: string[] = [];
      for await (const match of inOrder(alike.slice(0, MAX_JOBS_TRIED), matchOf))
        if (match) own.push(match.id);
      return own;
    });
    return found ?? [];
  }
}

async function* only<Item>(item: Item): AsyncGenerator<Item> {
  yield item;
}

/** Kept whole, a log's account would count as a history, and outrank the real one. */
function withoutDetails({ id, jobs }: Query): Query {
  return { id, jobs: jobs.map((job) => ({ id: job.id, engine: job.engine, stages: [] })) };
}
