import { dirname } from 'node:path';
import { engineOf } from '../engines/index.js';
import type { Job } from '../model/job.js';
import { groupBy } from '../model/order.js';
import type { Plan, PlanStage } from '../model/plan.js';
import type { Query } from '../model/query.js';
import type { Stage } from '../model/stage.js';
import { fingerprint } from '../sql/fingerprint.js';
import { fill, mergeBy } from './merge.js';
import type { Part, QueryPart } from './part.js';
import { joinQueries } from './queries.js';

type LoosePart = Part & { query: QueryPart };

/** A query that plans and scripts can join. */
interface Host {
  query: Query;
  folders: Set<string>;
  fingerprint?: string;
}

/** Gives a plan, a script or the output of `set`, which carry no id, that of their run. */
export function attachLooseQueries(parts: Part[]): Part[] {
  const loose = withoutRepeats(parts.filter(isLoose));
  if (loose.length === 0) return parts;
  const others = parts.filter((part) => !isLoose(part));
  const runs = hostsOf(others);
  const ownIds = idsByFile(loose);
  const attach = (part: LoosePart, hosts: Host[]): LoosePart[] => {
    const { query } = part;
    if (hosts.length === 0) return [{ ...part, query: { ...query, id: ownIds.get(part) } }];
    // A script of settings alone may as well be advice for the next run as those of this one.
    const settings = query.setLines && !query.text ? undefined : query.settings;
    return hosts.map(({ query: { id, text = query.text } }) => {
      const script = query.script && {
        ...query.script,
        ...(text !== query.text && { text: query.text }),
      };
      return { ...part, query: { ...query, settings, script, id } };
    });
  };

  const scripts = loose.filter(({ query }) => !query.plan);
  const placed = scripts.flatMap((part) => attach(part, matches(part, runs, scripts)));
  // A script's query that never ran can still be given its plan.
  const ran = new Set(runs.map(({ query }) => query.id));
  const unrun = hostsOf(placed.filter(({ query }) => query.text && !ran.has(query.id ?? '')));
  const plans = loose.filter(({ query }) => query.plan);
  const planned = plans.flatMap((part) => {
    const hosts = matches(part, runs, plans);
    return attach(part, hosts.length > 0 ? hosts : matches(part, unrun, plans));
  });
  return [...others, ...mergeBy([...placed, ...planned], ({ query }) => query.id, mergeLoose)];
}

/** The file's path, numbered when it holds several. */
function idsByFile(loose: LoosePart[]): Map<LoosePart, string> {
  const ids = new Map<LoosePart, string>();
  for (const [path, file] of groupBy(loose, ({ path }) => path))
    for (const [index, part] of file.entries()) {
      const number = String(index + 1).padStart(String(file.length).length, '0');
      ids.set(part, file.length > 1 ? `${path}#${number}` : path);
    }
  return ids;
}

/** Plans are large, so only those that look alike are compared in full. */
function withoutRepeats(loose: LoosePart[]): LoosePart[] {
  const alike = [...groupBy(loose, ({ query }) => estimatedBytesOf(query.plan)).values()];
  const inDoubt = new Set(alike.filter(({ length }) => length > 1).flat());
  return mergeBy(
    loose,
    (part) => (inDoubt.has(part) ? digestOf(part.query) : undefined),
    (first) => first,
  );
}

function estimatedBytesOf(plan?: Plan): number {
  let sum = 0;
  for (const { operators } of plan?.stages ?? [])
    for (const { bytes = 0 } of operators) sum += bytes;
  return sum;
}

/** The JSON of all plans would take as much memory as the plans. Most inputs never load `crypto`. */
function digestOf(query: QueryPart): string {
  return process.getBuiltinModule('node:crypto').hash('sha1', JSON.stringify(query));
}

export function isLoose(part: Part): part is LoosePart {
  const { id, jobs, plan, setLines, settings, ...others } = part.query ?? {};
  const isSetOutput = settings && Object.values(others).every((value) => value === undefined);
  return !id && !jobs?.length && !!(plan ?? setLines ?? isSetOutput);
}

function hostsOf(parts: Part[]): Host[] {
  const hosts = joinQueries(parts).map(
    (query): Host => ({
      query,
      folders: new Set(),
      fingerprint: query.text && fingerprint(query.text),
    }),
  );
  const idsOf = ({ id, jobs }: Query): string[] => [id, ...jobs.flatMap((job) => job.id ?? [])];
  const byId = new Map(hosts.flatMap((host) => idsOf(host.query).map((id) => [id, host])));
  for (const part of parts)
    for (const id of joinQueries([part]).flatMap(idsOf))
      byId.get(id)?.folders.add(dirname(part.path));
  return hosts;
}

/** By text where both have one; otherwise only where neither side leaves a choice. */
function matches({ path, query }: LoosePart, hosts: Host[], rivals: LoosePart[]): Host[] {
  if (hosts.length === 0) return [];
  const folder = dirname(path);
  const beside = hosts.filter(({ folders }) => folders.has(folder));
  const own = query.text && fingerprint(query.text);
  const fits = (host: Host): boolean => !query.plan || couldRun(query.plan, host.query);
  const same = hosts.filter((host) => own && host.fingerprint === own && fits(host));
  const sameBeside = same.filter((host) => beside.includes(host));
  if (same.length > 0) return sameBeside.length > 0 ? sameBeside : same;

  const [only, second] = beside.length > 0 || query.setLines ? beside : hosts;
  if (!only || second || (own && only.fingerprint) || !fits(only)) return [];
  const hasRival = rivals.some(
    (rival) =>
      rival.query !== query &&
      (beside.length === 0 || dirname(rival.path) === folder) &&
      !!rival.query.text === !!query.text &&
      (rival.query.plan ? couldRun(rival.query.plan, only.query) : !!rival.query.text),
  );
  return hasRival ? [] : [only];
}

/** The plan has every stage that ran, apart from those that Hive adds to merge small files. */
function couldRun({ engine, stages }: Plan, { jobs }: Query): boolean {
  const isPlanned = (job: Job, { name, kind, taskCount }: Stage): boolean => {
    if (engineOf({ engine }).job === 'dag')
      return /Merge/.test(name) || stages.some((stage) => stage.name === name);
    const isInJob = (stage: PlanStage): boolean => (job.planStage ?? stage.job) === stage.job;
    return (
      kind === 'map' ||
      taskCount === 0 ||
      stages.some((stage) => stage.kind === kind && isInJob(stage))
    );
  };
  return (
    stages.length === 0 ||
    jobs.every(
      (job) =>
        (job.engine ?? engine) === engine && job.stages.every((stage) => isPlanned(job, stage)),
    )
  );
}

function mergeLoose(preferred: LoosePart, other: LoosePart): LoosePart {
  const [a, b] = [preferred.query, other.query];
  const setLines = a.setLines && b.setLines ? [...a.setLines, ...b.setLines] : undefined;
  const plan = a.plan && b.plan ? fill(a.plan, b.plan) : undefined;
  return { ...preferred, query: fill({ setLines, plan }, fill(a, b)) };
}
