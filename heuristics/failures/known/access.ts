import { set } from '../../../src/diagnosis/api.js';
import type { FailureEntries } from '../lib/entry.js';

export const accessFailures = (): FailureEntries => ({
  authentication: {
    pattern:
      /GSSException|GSS initiate failed|Client cannot authenticate via|SecretManager\$InvalidToken|Delegation Token can be issued only/,
    cause: 'not-a-tuning-problem',
    summary: 'Authentication failed.',
    advice:
      'Renew the Kerberos ticket with `kinit`, or check the keytab and the lifetime of the tokens.',
    compute({ text, job }) {
      // Hive 1 computes the ORC splits of a direct fetch in threads that lack the user's ticket.
      if (job || !text.includes('serious problem')) return {};
      const note = 'every small SELECT then starts a job';
      return {
        advice:
          "Hive read ORC files directly, in threads that do not have the user's credentials. Make Hive read them in a job.",
        proposals: [set({ 'hive.fetch.task.conversion': 'none' }, note)],
      };
    },
    source: 'Hadoop SaslRpcClient, HIVE-13120',
    sample: 'AccessControlException: Client cannot authenticate via:[TOKEN, KERBEROS]',
  },
  queue: {
    pattern:
      /to unknown queue|non-leaf queue|is not a leaf queue|cannot submit applications? (?:\S{1,60} )?to/,
    cause: 'not-a-tuning-problem',
    summary: 'YARN refused the queue.',
    advice:
      'Set tez.queue.name or mapreduce.job.queuename to a leaf queue that this user may submit to. `mapred queue -showacls` lists these queues.',
    source: 'YARN CapacityScheduler',
    sample: 'Application application_1_2 submitted by user bi to unknown queue: etl',
  },
  permission: {
    pattern:
      /AccessControlException|Permission denied|AuthorizationException|No valid privileges|AccessDeniedException|Error Code: AccessDenied/,
    cause: 'not-a-tuning-problem',
    summary: 'A permission is missing.',
    advice:
      'No setting helps. Ask an administrator to give the user the access that the error names.',
    source: 'Hadoop AccessControlException',
    sample: 'AccessControlException: Permission denied: user=bi, access=WRITE',
  },
});
