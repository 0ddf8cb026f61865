export { fingerprint } from '../../model/sql/fingerprint.js';
export * from '../../model/sql/keywords.js';
export { isSameTable, isWithin, shortName } from '../../model/table-names.js';
export type { JoinInput } from './join-inputs.js';
export * from './joins.js';
export * from './plan.js';
export { outlineOf, shufflesOf, tableNamed } from './shuffles.js';
export * from './stage-inputs.js';
export * from './tables.js';
