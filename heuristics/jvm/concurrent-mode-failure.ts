import { ruleForStatedCause } from './lib/stated-cause.js';

export const concurrentModeFailure = ruleForStatedCause({
  id: 'concurrent-mode-failure',
  stated: 'concurrent-mode-failure',
  title: 'A concurrent collector falls behind',
  meaning:
    'The old generation filled up before CMS or Shenandoah had finished with it (concurrent mode failure, promotion failed, degenerated GC), so everything stopped.',
  because: 'came from the concurrent collector running out of room',
  remedy:
    'Start its cycles earlier (for CMS, -XX:CMSInitiatingOccupancyFraction=60 -XX:+UseCMSInitiatingOccupancyOnly), or give it more heap. If the old generation is fragmented, move to G1.',
});
