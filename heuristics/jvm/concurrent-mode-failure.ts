import { ruleForStatedCause } from './lib/stated-cause.js';

export const concurrentModeFailure = ruleForStatedCause({
  id: 'concurrent-mode-failure',
  stated: 'concurrent-mode-failure',
  title: 'A concurrent collector does not free memory fast enough',
  meaning:
    'The old generation filled up before CMS or Shenandoah had finished collecting it (concurrent mode failure, promotion failed, degenerated GC), so the JVM paused all threads.',
  because: 'happened because the concurrent collector ran out of free heap',
  remedy:
    'Start the collection cycles earlier (for CMS, -XX:CMSInitiatingOccupancyFraction=60 -XX:+UseCMSInitiatingOccupancyOnly), or give the JVM more heap. If the old generation is fragmented, move to G1.',
});
