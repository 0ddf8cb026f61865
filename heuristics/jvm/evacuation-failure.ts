import { ruleForStatedCause } from './lib/stated-cause.js';

export const evacuationFailure = ruleForStatedCause({
  id: 'evacuation-failure',
  stated: 'evacuation-failure',
  title: 'G1 runs out of free regions',
  meaning: 'G1 had nowhere to copy live objects to (to-space exhausted, evacuation failure).',
  because: 'found no free region to copy objects to',
  remedy:
    'Keep more heap in reserve (-XX:G1ReservePercent=20), start marking earlier (-XX:InitiatingHeapOccupancyPercent=35), or give the JVM more heap.',
});
