import type { JobMetrics, QueryMetrics, StageMetrics } from '../metrics/index.js';
import type { Host, Jvm, Metastore, Model, Site, Table } from '../model/index.js';
import type { Settings, SiteConfig } from '../tuning/index.js';
import type { RunSummary } from './run-summary.js';

export interface Surroundings {
  settings: Settings;
  /** Everything that was loaded, to relate one kind of input to another. Its queries may lack their tasks. */
  model: Model;
}

export interface OfQuery extends Surroundings {
  query: QueryMetrics;
  /** All known runs of this query, also those of the store, the oldest first. Empty when there is only this one. */
  runs: readonly RunSummary[];
  /** The `set` lines are the properties of this site file. */
  site?: Site;
}

/** What a rule is given, by its scope. */
export interface Subjects {
  stage: Readonly<OfQuery & { stage: StageMetrics; job: JobMetrics }>;
  job: Readonly<OfQuery & { job: JobMetrics }>;
  query: Readonly<OfQuery>;
  /** Every run that was given, the oldest first. */
  runs: Readonly<Surroundings & { runs: readonly RunSummary[] }>;
  jvm: Readonly<Surroundings & { jvm: Jvm }>;
  host: Readonly<Surroundings & { host: Host }>;
  /** With `isBrief` the report will only list the finding, so a rule need not write its remedy. */
  table: Readonly<Surroundings & { table: Table; isBrief?: boolean }>;
  /** `config` is the file together with the other files of its cluster. */
  site: Readonly<Surroundings & { site: Site; config: SiteConfig }>;
  /** The compactions, transactions and locks of all tables. */
  metastore: Readonly<Surroundings & { metastore: Metastore }>;
}
export type RuleScope = keyof Subjects;
