import type { EngineName, SettingValues } from '../model/fields.js';
import type { Host } from '../model/host.js';
import type { Job } from '../model/job.js';
import type { Jvm } from '../model/jvm.js';
import type { Metastore } from '../model/metastore.js';
import type { Query } from '../model/query.js';
import type { Site } from '../model/site.js';
import type { TablePart } from './packed-columns.js';

/** Where two inputs disagree about one value, the earlier origin wins. */
export const ORIGINS = ['history', 'summary', 'log'] as const;
export type Origin = (typeof ORIGINS)[number];

/** A query as one input knows it. Without an id, it is found through the ids of its jobs. */
export type QueryPart = Partial<Query>;

/** A YARN application, such as a Tez session. It holds for each job with this application id. */
export interface Session {
  applicationId: string;
  engine?: EngineName;
  /** The query that started it, if no other can have run in it. */
  onlyQueryId?: string;
  settings?: SettingValues;
  /** The user that YARN saw. */
  user?: string;
  /** The user who connected to Hive. */
  sender?: string;
  queue?: string;
  hiveVersion?: string;
  /** The error of a container that died before it was given a task. */
  containerError?: string;
  /** That container, where its error must not count for the other queries of a Tez session. */
  container?: string;
  live?: Query['live'];
  /** Only if it failed or was killed. */
  ending?: Pick<Job, 'status' | 'error'>;
}

/** What one input adds to the model. */
export interface Part {
  origin: Origin;
  path: string;
  query?: QueryPart;
  /** A job whose query this input does not name. */
  job?: Job;
  /** Hive planned no job for `query`. If nothing went wrong, it is left out. */
  isJobless?: boolean;
  session?: Session;
  jvm?: Jvm;
  host?: Host;
  table?: TablePart;
  site?: Site;
  metastore?: Metastore;
}
