import type { Format } from '../format.js';

export const APPLICATIONS_FORMAT: Format = {
  name: 'yarn-applications',
  recognises: ({ json }) =>
    /^\{\s*"apps?"\s*:\s*\{/.test(json) && /"id"\s*:\s*"application_/.test(json),
  load: () => import('./applications.js'),
};
