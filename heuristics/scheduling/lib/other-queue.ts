import type { Remedy } from '../../../src/diagnosis/api.js';
import { type Settings, set } from '../../../src/diagnosis/api.js';

export const QUEUE_REMEDY =
  'Another queue or another hour; an administrator can give the queue more capacity. A queue is set only if the configuration names one.';

/** What to do about a full queue. A queue's name is never made up. */
export function leaveQueue(queue: string | undefined, { cluster, engine }: Settings): Remedy {
  const other = cluster.queue === queue ? undefined : cluster.queue;
  return {
    advice: `The queue was full; the query is not at fault. ${other ? 'Use the queue from your configuration.' : 'Run it in another queue or at another hour, or ask for more capacity.'}`,
    proposals: other && engine ? [set({ 'mapreduce.job.queuename': other })] : [],
  };
}
