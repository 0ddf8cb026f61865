import {
  defineHeuristic,
  formatDuration,
  formatPercent,
  type Host,
  type HostSample,
  linkShareOf,
  maxOf,
  spanMsOf,
  threshold,
} from '../../src/diagnosis/api.js';

export const idleLoad = threshold(0.15, 'Highest CPU, disk and network load of an idle host');

/** The share of the time in which no layer of the host had anything to do. */
export function idleShareOf(samples: readonly HostSample[], host: Host, limit: number): number {
  const isIdle = (sample: HostSample): boolean =>
    (maxOf([sample.cpu, sample.ioWait, sample.diskBusy, linkShareOf(sample, host)]) ?? 1) < limit;
  return spanMsOf(samples.filter(isIdle)) / spanMsOf(samples);
}

export const IDLE_ADVICE =
  'If a query was slow then, the hardware is not the reason. Look for a wait in the queue, too few tasks, skew, or containers so large that few fit on the host.';

export const hostIdle = defineHeuristic({
  id: 'host-idle',
  scope: 'host',
  title: 'A host was idle',
  explanation:
    'CPU, disks and network all had little to do for nearly all of the capture. The finding is always low: it only shows that the host is not the cause.',
  remedy: IDLE_ADVICE,
  needs: ['samples'],
  options: { idleLoad, share: threshold(0.9, 'Share of the capture that must be idle') },
  judge({ host }, options) {
    const share = idleShareOf(host.samples, host, options.idleLoad);
    if (!(share >= options.share)) return undefined;
    return {
      cause: 'host-idle',
      severity: 'low',
      summary: `The host was idle for ${formatPercent(share)} of ${formatDuration(spanMsOf(host.samples))}.`,
      advice: IDLE_ADVICE,
    };
  },
});
