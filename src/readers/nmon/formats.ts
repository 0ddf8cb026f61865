import type { Format } from '../format.js';

export const NMON_FORMAT: Format = {
  name: 'nmon',
  recognises: ({ text }) => /^[ \t]*(?:AAA,(?:progname|host),|ZZZZ,T\d+,)/m.test(text),
  loadLines: () => import('./capture.js'),
};
