import { ACID_FORMAT } from './acid/formats.js';
import { ARCHIVE_FORMATS } from './archives/formats.js';
import type { Format } from './format.js';
import { GC_FORMATS } from './gc/formats.js';
import { ICEBERG_FORMAT } from './iceberg/formats.js';
import { INSPECT_FORMATS } from './inspect/formats.js';
import { LISTING_FORMAT } from './listings/formats.js';
import { LOG_FORMATS } from './logs/formats.js';
import { JOB_FILE_FORMATS, MAPREDUCE_FORMATS } from './mapreduce/formats.js';
import { NMON_FORMAT } from './nmon/formats.js';
import { OWN_REPORT } from './own-report.js';
import { PLAN_FORMAT } from './plans/formats.js';
import { QUERY_HISTORY_FORMATS } from './query-history/formats.js';
import { SCRIPT_FORMAT } from './scripts/formats.js';
import { SET_LISTING, SITE_JSON, SITE_XML } from './site/formats.js';
import { TABLE_FORMATS } from './tables/formats.js';
import { TEZ_FORMATS } from './tez/formats.js';
import { THREAD_DUMP_FORMAT } from './threads/formats.js';
import { APPLICATIONS_FORMAT } from './yarn/formats.js';

/** In the order in which they are tried. */
export const FORMATS: Format[] = [
  ...ARCHIVE_FORMATS,
  ...JOB_FILE_FORMATS,
  OWN_REPORT,
  ...INSPECT_FORMATS,
  ...QUERY_HISTORY_FORMATS,
  SITE_XML,
  ...MAPREDUCE_FORMATS,
  APPLICATIONS_FORMAT,
  ...TEZ_FORMATS,
  SITE_JSON,
  ...LOG_FORMATS,
  SET_LISTING,
  ...GC_FORMATS,
  THREAD_DUMP_FORMAT,
  NMON_FORMAT,
  PLAN_FORMAT,
  SCRIPT_FORMAT,
  ...TABLE_FORMATS,
  ICEBERG_FORMAT,
  ACID_FORMAT,
  LISTING_FORMAT,
];
