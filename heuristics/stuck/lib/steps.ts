import {
  type Cause,
  type Engine,
  engineOf,
  fact,
  type Model,
  outputOf,
  type Problem,
  type QueryMetrics,
  type Step,
} from '../../../src/diagnosis/api.js';
import { NEVER_STARTED } from '../../scheduling/lib/other-queue.js';
import { placeOf } from '../../transactions/lib/compactions.js';
import { holderFacts } from '../../transactions/lib/owners.js';
import { queuesIn } from '../../transactions/lib/waits.js';

export interface Wait {
  cause: Cause;
  /** Completes "The input ends while". */
  activity: string;
  advice: string;
}

const START_YARN =
  'Check that the ResourceManager is running (`yarn node -list`), and that yarn.resourcemanager.address in the yarn-site.xml of Hive names it.';
const MASTER = `The application stays ACCEPTED until YARN has room for its master; \`yarn application -status ID\` says why. ${NEVER_STARTED} If other applications or idle Tez sessions run, their masters may have used up yarn.scheduler.capacity.maximum-am-resource-percent: end them, or use another queue.`;
const SPLITS =
  'Listing very many files or partitions is slow, above all on an object store: filter on the partition columns, and merge small files.';

const WAITS: Record<Exclude<Step, 'launch'>, Wait> = {
  compile: {
    cause: 'slow-compile',
    activity: 'Hive compiles the statement, or waits to do so',
    advice:
      'No task runs yet, so memory settings do not help. Take a thread dump of HiveServer2 or the CLI with jstack. The usual causes are a table of very many partitions (filter on the partition columns), a slow metastore, a very large statement, another statement that holds the compile lock, and a lock on the table (SHOW LOCKS).',
  },
  'compile-lock': {
    cause: 'lock-wait',
    activity: 'the statement waits for the compile lock of HiveServer2',
    advice:
      'Another statement is slow to compile and holds up all others. Find it in the log of HiveServer2 and cancel it. An administrator can set hive.driver.parallel.compilation to true.',
  },
  lock: {
    cause: 'lock-wait',
    activity: 'the statement is compiled and waits for its locks',
    advice:
      'Run SHOW LOCKS to see who holds the table or partition, and SHOW TRANSACTIONS to find an old open transaction. Wait for that statement, or end it. ABORT TRANSACTIONS or UNLOCK TABLE frees a lock whose owner has died.',
  },
  'resource-manager': {
    cause: 'yarn-unreachable',
    activity: 'Hive tries again and again to reach the ResourceManager',
    advice: `${START_YARN} The address 0.0.0.0:8032 means that it is not set.`,
  },
  'local-task': {
    cause: 'oversized-broadcast',
    activity: 'a local task builds the hash table of a map join',
    advice:
      'The small table is probably too large for the heap of that task. Filter it, or run this query with hive.auto.convert.join set to false.',
  },
  master: {
    cause: 'queue-wait',
    activity: 'the query waits for YARN to start its application master',
    advice: MASTER,
  },
  job: {
    cause: 'slow-start-up',
    activity: 'its job is starting, and has reported no progress',
    advice: `Look at the application in the ResourceManager. If it has only one container, it computes its splits or gets no room for tasks. ${SPLITS} ${NEVER_STARTED}`,
  },
  commit: {
    cause: 'slow-commit',
    activity: 'Hive moves the output into place, after the tasks have ended',
    advice:
      'Settings for tasks do not help. Hive moves each file and registers each partition in the metastore, so write fewer files and partitions in one statement. On an object store such as S3, or across encryption zones, each move is a copy. hive.mv.files.thread and hive.load.dynamic.partitions.thread say how many are handled at once. Next it gathers statistics, which hive.stats.autogather switches off.',
  },
  statistics: {
    cause: 'slow-statistics',
    activity: 'Hive gathers statistics of what it wrote',
    advice:
      'The data is in place. Hive lists the files of each partition and updates the metastore. Write fewer partitions in one statement, or set hive.stats.autogather and hive.stats.column.autogather to false and run ANALYZE TABLE later.',
  },
};

const FETCH: Wait = {
  cause: 'slow-fetch',
  activity: 'the client fetches the result, after the tasks have ended',
  advice:
    'One connection carries the whole result, and Beeline may hold all of it in memory: start it with --incremental=true. For a large result, write a table or use INSERT OVERWRITE DIRECTORY.',
};

function launchOn(job: Engine['job']): Wait {
  if (job === 'map-reduce')
    return {
      cause: 'yarn-unreachable',
      activity: 'Hive prepares a job that YARN has not yet received',
      advice: `${START_YARN} Without YARN, set mapreduce.framework.name to local. If YARN is well, Hive is computing the splits. ${SPLITS}`,
    };
  return {
    cause: 'queue-wait',
    activity: 'Hive waits for a Tez session, or for YARN to take its job',
    advice: `Run \`yarn application -list\`. If the query has no application, the ResourceManager cannot be reached, or all sessions in the pool of HiveServer2 are in use. ${MASTER}`,
  };
}

export function waitAt(step: Step, query: QueryMetrics): Wait {
  const { jobs } = query;
  const haveEnded = jobs.length > 0 && jobs.every(({ status }) => status === 'succeeded');
  if (step === 'launch') return launchOn(engineOf(query).job);
  const isPastJobs = step === 'commit' || (step === 'job' && haveEnded);
  if (!isPastJobs) return WAITS[step];
  return outputOf(query) ? WAITS.commit : FETCH;
}

/** Whom the statement waits for, if SHOW LOCKS is in the input and lists it. */
export function holderFor(
  { id }: QueryMetrics,
  model: Model,
): Pick<Problem, 'advice' | 'evidence'> | undefined {
  const { locks = [] } = model.metastore ?? {};
  const { holder } =
    queuesIn(locks).find(({ waits }) => waits.some(({ lock }) => lock.queryId === id)) ?? {};
  if (!holder) return undefined;
  return {
    evidence: [...holderFacts(holder, model), fact('Locked', placeOf(holder))],
    advice: 'It goes on when the holder ends. blocked-lock says whose that is, and how to end it.',
  };
}

export const SPLITS_ADVICE = `The application master lists the input files and divides them; a count of -1 means that it has not finished. ${SPLITS} For ORC, hive.exec.orc.split.strategy=BI skips the footers. If the master's log shows long GC pauses, raise tez.am.resource.memory.mb.`;
