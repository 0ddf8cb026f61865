import {
  defineHeuristic,
  formatDuration,
  formatPercent,
  grade,
  MINUTE,
  mildest,
  spanMsOf,
  steps,
} from '../../src/diagnosis/api.js';
import { CPU_STRAIN } from './host-cpu.js';
import { DISK_STRAIN } from './host-disk.js';
import { IDLE_ADVICE, idleLoad, idleShareOf } from './host-idle.js';
import { INTERRUPTS_STRAIN } from './host-interrupts.js';
import { IO_WAIT_STRAIN } from './host-io-wait.js';
import { NETWORK_STRAIN } from './host-network.js';
import { SWAPPING_STRAIN } from './host-swapping.js';
import { hasHosts, judgeHosts } from './lib/same-hours.js';
import { strainedPart } from './lib/strain.js';

/** Causes come before their symptoms. */
const STRAINS = [
  SWAPPING_STRAIN,
  INTERRUPTS_STRAIN,
  CPU_STRAIN,
  DISK_STRAIN,
  IO_WAIT_STRAIN,
  NETWORK_STRAIN,
];
const MOSTLY = 0.9;
/** A symptom lasts about as long as its cause. Lasting a few seconds more must not make it the cause. */
const NEARLY_AS_LONG = 0.8;

/** `host-io-wait` has the option `ioWaitLimit`. */
function limitName(id: string): string {
  return `${id.replace('host-', '').replace(/-(\w)/g, (_, letter) => letter.toUpperCase())}Limit`;
}

const limits = Object.fromEntries(STRAINS.map(({ id, limit }) => [limitName(id), limit]));

export const bottleneckLayer = defineHeuristic({
  id: 'bottleneck-layer',
  scope: 'query',
  title: 'A host was short of CPU, memory, disk or network while the query ran',
  explanation:
    'Applies the host rules to the nmon snapshots between the start and the end of the query. It names the resource (CPU, memory, disk or network) that was overloaded for the longest time. An idle host gets a low finding. nmon sees the whole host, so other work may be the cause.',
  remedy:
    'Follow the remedy of the host rule for that resource, or run the query when the host is less busy.',
  needs: ['host-load'],
  options: {
    ...limits,
    idleLoad,
    share: steps([0.2, 0.4, 0.75, 1], "Share of the query's time at or above a limit"),
    minutes: steps([0.15, 1, 5, 60], 'Time at or above a limit'),
  },
  appliesTo: hasHosts,
  judge: (subject, options) =>
    judgeHosts(subject, (samples, host, window) => {
      const parts = STRAINS.map((strain) => {
        const limit = Number(Reflect.get(options, limitName(strain.id)));
        const part = strainedPart(strain, limit, samples, host);
        return { ...part, strain, ms: spanMsOf(part.samples) };
      });
      const longestMs = Math.max(...parts.map(({ ms }) => ms));
      const part = parts.find(({ ms }) => ms > longestMs * NEARLY_AS_LONG);
      if (!part) {
        if (idleShareOf(samples, host, options.idleLoad) < MOSTLY) return undefined;
        const summary = `${host.name} was idle while the query ran.`;
        return { cause: 'host-idle', severity: 'low', summary, advice: IDLE_ADVICE };
      }
      const { strain, ms, description } = part;
      const queryMs = window.finishMs - window.startMs;
      return {
        cause: strain.id,
        severity: mildest([
          grade(ms / queryMs, options.share),
          grade(ms / MINUTE, options.minutes),
          'severe',
        ]),
        summary: `The bottleneck on ${host.name} was ${strain.layer}: for ${formatPercent(Math.min(1, ms / queryMs))} of the query's ${formatDuration(queryMs)}, ${description}.`,
        evidence: [strain.evidence?.(part.samples, host)],
        advice: strain.remedy,
      };
    }),
});
