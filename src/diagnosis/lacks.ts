import { engineOf } from '../engines/index.js';
import type { JobMetrics } from '../metrics/index.js';
import type { Missing } from './heuristic.js';

/** The rule needs something that only the job's history holds. */
export function lacksHistory(data: string, job: JobMetrics): Missing {
  if (job.stages.some((stage) => stage.tasks.length > 0 && !stage.isSample)) {
    return { lacks: `${data}: this history does not record it` };
  }
  return { lacks: `${data}: add ${engineOf(job).files.history}` };
}

/** The rule needs a setting that the input does not record. */
export function lacksSettings(data: string, job: JobMetrics): Missing {
  return { lacks: `${data}: add ${engineOf(job).files.configuration}` };
}
