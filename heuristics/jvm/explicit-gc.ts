import { ruleForStatedCause } from './lib/stated-cause.js';

export const explicitGc = ruleForStatedCause({
  id: 'explicit-gc',
  stated: 'system-gc',
  title: 'Calls to System.gc() stop a JVM',
  meaning: 'Code or RMI asks for full collections, even when much of the heap is free.',
  because: 'came from calls to System.gc()',
  remedy:
    'With G1 or CMS, add -XX:+ExplicitGCInvokesConcurrent. Otherwise add -XX:+DisableExplicitGC, unless the JVM relies on those calls to free direct buffers. More heap will not help.',
});
