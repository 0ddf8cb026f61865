import type { Job } from '../model/job.js';
import { groupBy } from '../model/order.js';
import { mergeJobs } from './merge.js';
import type { QueryPart } from './part.js';

/** Joins the jobs that two inputs give for one query. No input lists a job twice. */
export function joinJobs(preferred: Job[], others: Job[]): Job[] {
  const unmatched = new Set(others);
  const take = (isMatch: (other: Job) => boolean): Job | undefined => {
    const match = [...unmatched].find(isMatch);
    if (match) unmatched.delete(match);
    return match;
  };
  const byId = preferred.map((job) => job.id && take((other) => other.id === job.id));
  const joined = preferred.map((job, index) => {
    const match = byId[index] || take((other) => !(job.id && other.id) && looksAlike(job, other));
    return match ? mergeJobs(job, match) : job;
  });
  return [...joined, ...unmatched];
}

/**
 * An old Beeline names neither the query nor the DAG, only the Tez session. If just one DAG of
 * that session has the same vertices and task counts, it is that one.
 */
export function withDagIds(parts: QueryPart[]): QueryPart[] {
  if (!parts.some(({ jobs }) => jobs?.some((job) => !job.id && job.applicationId))) return parts;
  const named = parts.flatMap(({ id, jobs = [] }) =>
    jobs.filter((job) => job.id?.startsWith('dag_')).map((job) => ({ job, queryId: id })),
  );
  const ofSession = groupBy(named, ({ job }) => job.id?.replace(/^dag(.*)_\d+$/, 'application$1'));
  const identified = (job: Job, part: QueryPart): Job => {
    if (job.id || !job.applicationId) return job;
    const twins = (ofSession.get(job.applicationId) ?? []).filter(
      (known) =>
        !(part.id && known.queryId) && looksAlike(known.job, job) && hasSameCounts(known.job, job),
    );
    const [id, another] = new Set(twins.map((twin) => twin.job.id));
    return another ? job : { ...job, id };
  };
  return parts.map((part) => ({ ...part, jobs: part.jobs?.map((job) => identified(job, part)) }));
}

/** No value that both jobs have differs. Either job may list only some of the stages. */
function looksAlike(a: Job, b: Job): boolean {
  const agree = (one?: string, other?: string): boolean => !one || !other || one === other;
  const outcome = ({ status }: Job): string | undefined =>
    status === 'incomplete' ? undefined : status;
  const covers = (whole: Job, part: Job): boolean =>
    part.stages.every(({ name }) => whole.stages.some((stage) => stage.name === name));
  return (
    agree(a.engine, b.engine) &&
    agree(a.planStage, b.planStage) &&
    agree(outcome(a), outcome(b)) &&
    (covers(a, b) || covers(b, a))
  );
}

function hasSameCounts(known: Job, job: Job): boolean {
  const counted = known.stages.filter(({ taskCount }) => taskCount !== undefined);
  return (
    counted.length > 0 &&
    counted.every(({ name, taskCount }) =>
      job.stages.some((stage) => stage.name === name && stage.taskCount === taskCount),
    )
  );
}
