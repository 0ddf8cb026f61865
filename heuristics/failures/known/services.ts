import type { FailureEntries } from '../lib/entry.js';

export const serviceFailures = (): FailureEntries => ({
  'cluster-state': {
    precedence: 'specific',
    pattern: /SafeModeException|Name node is in safe mode|InvalidAuxServiceException/,
    cause: 'not-a-tuning-problem',
    summary: 'HDFS is in safe mode, or a NodeManager has no shuffle service.',
    advice:
      'No query setting helps. Show the error to an administrator: it says which of the two it is.',
    source: 'HDFS FSNamesystem, YARN ContainerManagerImpl',
    sample: 'SafeModeException: Cannot create directory /tmp/hive. Name node is in safe mode.',
  },
  metastore: {
    pattern:
      /Unable to instantiate \S{0,80}MetaStoreClient|Could not connect to meta ?store|SemanticException\b.{0,200}TTransportException/,
    cause: 'not-a-tuning-problem',
    summary: 'Hive could not reach its metastore.',
    advice:
      'Check that the metastore runs and answers in time, and that hive.metastore.uris is its address.',
    source: 'Hive HiveMetaStoreClient',
    sample: 'Could not connect to meta store using any of the URIs provided.',
  },
  'no-llap': {
    pattern: /needs at least 1 location to function|No LLAP Daemons are running/,
    cause: 'not-a-tuning-problem',
    summary: 'No LLAP daemon was available to run the query.',
    advice: 'Start LLAP, or connect to a HiveServer2 that runs queries in containers.',
    source: 'Hive LlapTaskSchedulerService, HostAffinitySplitLocationProvider',
    sample: 'No LLAP Daemons are running',
  },
});
