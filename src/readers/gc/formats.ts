import type { Format } from '../format.js';

/** An event of JDK 8 can span many lines, so its start and its end are looked for apart. */
const LEGACY_EVENT = [/\[(?:Full )?GC[ [(-]/, /\d secs\]/];

const GC_SIGNS = [
  /GC\(\d+\) (?:\w: )?Pause /,
  /\[gc *\] Using /,
  /^[ \t]*CommandLine flags: -XX:/m,
  /^[ \t]*(?:PSYoungGen|(?:par|def) new generation|garbage-first heap) +total \d+K/m,
];

/** The first pause can come hours into a log, so every log of a Hive service is searched. */
const MONITOR_SIGNS = [
  /Detected pause in JVM or host machine/,
  /^[ \t]*\d\d[\d/-]{6,8}[ T]\d\d:[^\n]{0,200}(?:HiveServer2|ql\.Driver|hive\.service|JvmPauseMonitor)/m,
];

export const GC_FORMATS: Format[] = [
  {
    name: 'gc-log',
    recognises: ({ text }) =>
      LEGACY_EVENT.every((sign) => sign.test(text)) || GC_SIGNS.some((sign) => sign.test(text)),
    loadLines: () => import('./gc-log.js'),
  },
  {
    name: 'pause-monitor',
    recognises: ({ text }) => MONITOR_SIGNS.some((sign) => sign.test(text)),
    loadLines: () => import('./pause-monitor.js'),
  },
];
