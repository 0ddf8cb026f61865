export { type AnalyzeOptions, analyze, type InputSpec, load } from './analyze.js';
export type { Config } from './config/schema.js';
export * from './diagnosis/api.js';
export { option } from './diagnosis/plain-option.js';
export type * from './diagnosis/report.js';
export { UserError } from './model/user-error.js';
export { settingsScript } from './report/script.js';
export { memorySource, type Source } from './sources/source.js';
export type { PredictedQuery, whatIf } from './what-if/what-if.js';
