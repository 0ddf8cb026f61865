import type { Problem, Remedy, Skew } from '../../../src/diagnosis/api.js';

/** That a stage is skewed, before anything is said about why. */
export type Seen = Pick<Problem, 'severity' | 'summary' | 'evidence' | 'gain'> & { skew?: Skew };

export type CausedRemedy = Remedy & Pick<Problem, 'cause'>;
