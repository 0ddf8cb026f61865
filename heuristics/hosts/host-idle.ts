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

export const idleLoad = threshold(0.15, 'A host is idle with CPU, disk and network below this');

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
  title: 'A host sat idle',
  explanation:
    'CPU, disks and network all had little to do for nearly all of the capture. It is never above low: it rules the host out.',
  remedy: IDLE_ADVICE,
  needs: ['samples'],
  options: { idleLoad, share: threshold(0.9, 'Share of the capture that must be idle') },
  judge({ host }, options) {
    const share = idleShareOf(host.samples, host, options.idleLoad);
    if (!(share >= options.share)) return undefined;
    return {
      cause: 'host-idle',
      severity: 'low',
      summary: `The host sat idle for ${formatPercent(share)} of ${formatDuration(spanMsOf(host.samples))}.`,
      advice: IDLE_ADVICE,
    };
  },
});
