import type { Cause } from '../../../src/diagnosis/api.js';
import {
  defineHeuristic,
  type Evidence,
  formatDuration,
  grade,
  type Heuristic,
  type Host,
  type HostSample,
  MINUTE,
  meanLoad,
  mildest,
  type Option,
  spanMsOf,
  steps,
} from '../../../src/diagnosis/api.js';

/** One way in which a host can be overloaded. */
export interface Strain {
  /** The id of its rule, and the cause of its findings. */
  id: Cause;
  layer: 'CPU' | 'memory' | 'disk' | 'network';
  title: string;
  meaning: string;
  remedy: string;
  /** The host is overloaded when `measure` reaches this value. */
  limit: Option<number>;
  measure(sample: HostSample, host: Host): number | undefined;
  /** What happened, given the samples at or above the limit and their mean. */
  describe(strained: readonly HostSample[], mean: number, host: Host): string;
  evidence?(strained: readonly HostSample[], host: Host): Evidence | undefined;
  /** The other strains that this one causes. */
  explains?: string[];
}

export interface Strained {
  samples: HostSample[];
  /** What happened, as a clause. */
  description: string;
}

/** The part of `samples` in which the host was overloaded in this way. */
export function strainedPart(
  strain: Strain,
  limit: number,
  all: readonly HostSample[],
  host: Host,
): Strained {
  const measure = (sample: HostSample): number | undefined => strain.measure(sample, host);
  const samples = all.filter((sample) => (measure(sample) ?? -1) >= limit);
  return { samples, description: strain.describe(samples, meanLoad(samples, measure) ?? 0, host) };
}

export function ruleForStrain(strain: Strain): Heuristic {
  return defineHeuristic({
    id: strain.id,
    scope: 'host',
    title: strain.title,
    explanation: `${strain.meaning} The severity depends on how much of the capture is at or above the limit. It is never critical, because a high load can be normal.`,
    remedy: strain.remedy,
    needs: ['samples'],
    options: {
      limit: strain.limit,
      share: steps([0.05, 0.2, 0.5, 1], 'Share of the capture at or above the limit'),
      minutes: steps([0.15, 0.5, 5, 60], 'Time at or above the limit'),
    },
    judge({ host }, options) {
      if (host.samples.every((sample) => strain.measure(sample, host) === undefined))
        return { lacks: `${strain.layer} figures: this capture does not hold them` };
      const { samples, description } = strainedPart(strain, options.limit, host.samples, host);
      if (samples.length === 0) return undefined;
      const [strainedMs, wholeMs] = [spanMsOf(samples), spanMsOf(host.samples)];
      const during = strainedMs === wholeMs ? 'all' : `${formatDuration(strainedMs)} of`;
      return {
        cause: strain.id,
        severity: mildest([
          grade(strainedMs / wholeMs, options.share),
          grade(strainedMs / MINUTE, options.minutes),
          'severe',
        ]),
        summary: `For ${during} ${formatDuration(wholeMs)}, ${description}: a ${strain.layer} bottleneck.`,
        evidence: [strain.evidence?.(samples, host)],
        advice: strain.remedy,
        explains: strain.explains,
      };
    },
  });
}
