import { ruleForStatedCause } from './lib/stated-cause.js';

export const humongousAllocation = ruleForStatedCause({
  id: 'humongous-allocation',
  stated: 'humongous',
  title: 'Very large objects trigger G1 collections',
  meaning: 'G1 puts an object of half a region or more straight into the old generation.',
  because: 'came from humongous allocations',
  remedy: 'Use larger regions (-XX:G1HeapRegionSize=32m), so that fewer objects are humongous.',
});
