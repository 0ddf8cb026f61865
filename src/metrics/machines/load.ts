import { groupBy, type Host, type HostSample } from '../../model/index.js';
import { maxOf, ratio, sumOf } from '../distribution.js';
import { memoise } from '../memoise.js';

export type Measure = (sample: HostSample) => number | undefined;

export function spanMsOf(samples: readonly HostSample[]): number {
  return sumOf(samples.map(({ spanMs }) => spanMs)) ?? 0;
}

/** Weighted by time, over the samples that know the value. */
export function meanLoad(samples: readonly HostSample[], measure: Measure): number | undefined {
  const known = samples.filter((sample) => measure(sample) !== undefined);
  return ratio(
    sumOf(known.map((sample) => (measure(sample) ?? 0) * sample.spanMs)),
    spanMsOf(known),
  );
}

/** The core, disk or interface that these samples name for the longest time. */
export function usualDevice(
  samples: readonly HostSample[],
  device: 'core' | 'disk' | 'link',
): string | undefined {
  const groups = [...groupBy(samples, (sample) => sample[device])];
  return groups.sort((a, b) => spanMsOf(b[1]) - spanMsOf(a[1]))[0]?.[0];
}

const GBIT = 1e9 / 8;
const USUAL_LINK_SPEEDS = [1, 10, 25, 40, 100, 400].map((gbits) => gbits * GBIT);

export interface LinkSpeed {
  bytesPerSecond: number;
  /** It is the slowest usual speed that could carry the traffic seen. */
  isAssumed: boolean;
}

/** By interface. A recorded speed that the traffic exceeds, as on virtual machines, is wrong. */
export const linkSpeedsOf = memoise((host: Host): Map<string | undefined, LinkSpeed> => {
  const speeds = new Map<string | undefined, LinkSpeed>();
  for (const [link, samples] of groupBy(host.samples, (sample) => sample.link)) {
    const peak = maxOf(samples.map((sample) => sample.linkBytesPerSecond)) ?? 0;
    const recorded = host.linkSpeeds?.[link ?? ''];
    // nmon's intervals are not exact, so a full link can read a little above its speed.
    const bytesPerSecond = [recorded ?? 0, ...USUAL_LINK_SPEEDS].find(
      (speed) => speed * 1.05 > peak,
    );
    if (bytesPerSecond)
      speeds.set(link, { bytesPerSecond, isAssumed: bytesPerSecond !== recorded });
  }
  return speeds;
});

/** How full the busiest interface was. */
export function linkShareOf(sample: HostSample, host: Host): number | undefined {
  return ratio(sample.linkBytesPerSecond, linkSpeedsOf(host).get(sample.link)?.bytesPerSecond);
}
