import { formatDuration, SECOND, set } from '../../../src/diagnosis/api.js';
import { inWords, type Remedies, type Remedy, raised, type Scene } from './remedy.js';

const MASTER_SHARE = 'yarn.scheduler.capacity.maximum-am-resource-percent';

export const CLUSTER_REMEDIES = {
  'local-disk': ({ settings }) => ({
    summary: 'A local disk of a worker is full.',
    advice:
      'Spills and shuffle data go to yarn.nodemanager.local-dirs, not to HDFS. Free or add space there. If the query shuffles far more than it reads, look for a join that multiplies rows.',
    proposals:
      settings.recorded('mapreduce.map.output.compress') === 'false'
        ? [
            set({
              'mapreduce.map.output.compress.codec': 'org.apache.hadoop.io.compress.SnappyCodec',
              'mapreduce.map.output.compress': true,
            }),
          ]
        : [],
  }),
  'hdfs-space': inWords(
    "HDFS refused a write: a quota or a folder's limit on files is used up, or no DataNode has disk space.",
    'Check `hdfs dfs -count -q` on the target and scratch folders, and `hdfs dfsadmin -report`.',
  ),
  'master-share': (scene) => ({
    ...waiting(scene),
    summary:
      'The application cannot start: other application masters use up their share of the queue.',
    advice:
      'An idle Tez session holds a master too, so close those first (`yarn application -list`). Otherwise raise the share; on the Fair Scheduler it is maxAMShare.',
    proposals: scene.text.includes('AM resource limit')
      ? [set({ [MASTER_SHARE]: 0.5 }, 'if it is lower now; then run yarn rmadmin -refreshQueues')]
      : [],
  }),
  'queue-full': (scene) => ({
    ...waiting(scene),
    summary: 'The application cannot start: its queue has no room.',
    advice:
      'See what holds the queue (`yarn application -list`) and whether the nodes are healthy (`yarn node -list -all`).',
  }),
  fetch: ({ text }) => ({
    summary: 'Reducers could not fetch map output from a worker.',
    advice:
      text.includes('error in shuffle in') && !text.includes('Caused by')
        ? 'The trace is cut off before its `Caused by`, which tells a full heap from a worker that is out of reach. Paste all of it.'
        : "Memory and tuning are not the cause. Check that worker's NodeManager log and disks, that every node resolves its host name to the right address, and that the shuffle port is open.",
  }),
  'task-timeout': (scene) => {
    const ms = (scene.failure.figures.seconds ?? 0) * SECOND;
    return {
      summary: `A task reported no progress${ms ? ` for ${formatDuration(ms)}` : ''} and was killed.`,
      advice:
        'Look in its log for long GC pauses, a slow UDF or script, or one huge join key. A longer timeout helps only if the task was still working.',
      proposals:
        ms && scene.settings.engine === 'mr' ? [raised('mapreduce.task.timeout', ms, scene)] : [],
    };
  },
  'query-timeout': inWords(
    'The query ran into its time limit.',
    "The limit is hive.query.timeout.seconds, or the JDBC client's own. The job's history shows where the time went.",
  ),
  preemption: inWords(
    'YARN took the containers back for another queue.',
    'The query ran on capacity that its queue had only borrowed. Run it in a queue with enough guaranteed capacity, or at a quieter time.',
  ),
  'lost-node': inWords(
    'A worker was lost while it ran part of the query.',
    'Run it again. If that recurs, see why nodes leave: `yarn node -list -all`, full disks, or reclaimed spot instances.',
  ),
  cancelled: inWords(
    'The job was killed from outside.',
    "The ResourceManager's audit log says by whom. Hive itself kills a job that passes one of its limits, and says so on the console.",
  ),
} satisfies Remedies;

/** An application that waits has not failed yet. */
function waiting({ query }: Scene): Partial<Remedy> {
  return query.status === 'incomplete' ? { severity: 'severe', isFatal: false } : {};
}
