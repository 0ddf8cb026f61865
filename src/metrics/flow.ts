import type { Stage } from '../model/index.js';
import { memoise } from './memoise.js';
import { upstreamOf } from './stage.js';
import type { JobMetrics, StageMetrics } from './types.js';

type Neighbours = Record<'feeders' | 'readers', StageMetrics[]>;

const graphOf = memoise((job: JobMetrics): Map<Stage, Neighbours> => {
  const measured = new Map(job.stages.map((stage) => [stage.recorded, stage]));
  const graph = new Map(
    job.stages.map(({ recorded }): [Stage, Neighbours] => [recorded, { feeders: [], readers: [] }]),
  );
  for (const stage of job.stages) {
    for (const upstream of upstreamOf(stage.recorded, job)) {
      graph.get(upstream)?.readers.push(stage);
      graph.get(stage.recorded)?.feeders.push(measured.get(upstream) as StageMetrics);
    }
  }
  return graph;
});

/** The stages that send their rows to this one. */
export function feedersOf({ job, recorded }: StageMetrics): readonly StageMetrics[] {
  return graphOf(job).get(recorded)?.feeders ?? [];
}

/** The stages that read this one's output. */
export function downstreamOf({ job, recorded }: StageMetrics): readonly StageMetrics[] {
  return graphOf(job).get(recorded)?.readers ?? [];
}

/** Oozie and WebHCat run a client in the one task of such a job. */
export function isLauncher({ recorded }: JobMetrics): boolean {
  return /^(?:oozie:launcher|TempletonControllerJob)/.test(recorded.name ?? '');
}

export function failedFetchesOf({ counters }: StageMetrics): number | undefined {
  return counters.NUM_FAILED_SHUFFLE_INPUTS ?? counters.FAILED_SHUFFLE;
}

/** The machines that ran the job's attempts, as far as the input names them. */
export const hostsOf = memoise(({ stages }: JobMetrics): Set<string> => {
  const hosts = new Set<string>();
  for (const { attempts } of stages)
    for (const { host } of attempts) if (host !== undefined) hosts.add(host);
  return hosts;
});

/** What the mappers sent, and what that took on disk after compression. */
export function shuffleBytesOf({
  counters,
}: JobMetrics): { sent: number; stored: number } | undefined {
  const sent = counters.MAP_OUTPUT_BYTES ?? counters.OUTPUT_BYTES;
  const stored = counters.MAP_OUTPUT_MATERIALIZED_BYTES ?? counters.OUTPUT_BYTES_PHYSICAL;
  return sent === undefined || stored === undefined ? undefined : { sent, stored };
}
