import { ARCHIVE_FORMATS } from './archives/formats.js';
import type { Format } from './format.js';
import { INSPECT_FORMATS } from './inspect/formats.js';
import { LAYOUT_FORMATS } from './layout/formats.js';
import { LOG_FORMATS } from './logs/formats.js';
import { MACHINE_FORMATS } from './machines/formats.js';
import { MAPREDUCE_FORMATS } from './mapreduce/formats.js';
import { OWN_REPORT } from './own-report.js';
import { TEZ_FORMATS } from './tez/formats.js';

/** In the order in which they are tried. */
export const FORMATS: Format[] = [
  ...ARCHIVE_FORMATS,
  OWN_REPORT,
  ...INSPECT_FORMATS,
  ...MAPREDUCE_FORMATS,
  ...TEZ_FORMATS,
  ...LOG_FORMATS,
  ...MACHINE_FORMATS,
  ...LAYOUT_FORMATS,
];
