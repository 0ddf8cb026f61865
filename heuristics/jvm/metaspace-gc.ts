import { ruleForStatedCause } from './lib/stated-cause.js';

export const metaspaceGc = ruleForStatedCause({
  id: 'metaspace-gc',
  stated: 'metaspace',
  title: 'Class metadata sets off collections',
  meaning: 'Each time the space for classes has to grow, the JVM collects first.',
  because: 'came from class metadata filling its space',
  remedy:
    'Start that space larger (-XX:MetaspaceSize=256m) and raise any -XX:MaxMetaspaceSize. If it goes on, classes leak, as when each session adds jars. More heap will not help.',
});
