import { ruleForStatedCause } from './lib/stated-cause.js';

export const metaspaceGc = ruleForStatedCause({
  id: 'metaspace-gc',
  stated: 'metaspace',
  title: 'Class metadata triggers collections',
  meaning: 'Each time the space for classes has to grow, the JVM collects first.',
  because: 'happened because the metaspace was full',
  remedy:
    'Start with a larger metaspace (-XX:MetaspaceSize=256m) and raise any -XX:MaxMetaspaceSize. If the pauses continue, classes are leaking, for example because each session adds jars. More heap will not help.',
});
