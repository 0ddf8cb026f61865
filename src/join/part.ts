import type { SettingValues } from '../model/fields.js';
import type { Host } from '../model/host.js';
import type { Job } from '../model/job.js';
import type { Jvm } from '../model/jvm.js';
import type { Query } from '../model/query.js';
import type { Table } from '../model/table.js';

/** Where two inputs disagree about one value, the earlier origin wins. */
export const ORIGINS = ['history', 'summary', 'log'] as const;
export type Origin = (typeof ORIGINS)[number];

/** A query as one input knows it. Without an id, it is found through the ids of its jobs. */
export type QueryPart = Partial<Query>;

/** What one input adds to the model. */
export interface Part {
  origin: Origin;
  path: string;
  query?: QueryPart;
  /** A job whose query this input does not name. */
  job?: Job;
  /** A Tez session, whose settings hold for each job with this application id. */
  session?: { applicationId: string; settings?: SettingValues; user?: string; queue?: string };
  jvm?: Jvm;
  host?: Host;
  table?: Table;
}
