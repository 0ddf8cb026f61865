import type { FailureEntries } from '../lib/entry.js';

export const classFailures = (): FailureEntries => ({
  'missing-class': {
    pattern:
      /ClassNotFoundException|NoClassDefFoundError|NoSuch(?:Method|Field)Error|UnsatisfiedLinkError|Could not find or load main class|return code -101 from \S{1,100}\. [\w.(]{1,200}\/\w/,
    cause: 'not-a-tuning-problem',
    summary: 'A class or library is missing, or has the wrong version.',
    advice:
      'Add the jar that holds the class with ADD JAR. If two jars hold different versions of it, remove the wrong one.',
    source: 'The JVM',
    sample: 'java.lang.ClassNotFoundException: Class com.example.JsonSerDe not found',
  },
});
