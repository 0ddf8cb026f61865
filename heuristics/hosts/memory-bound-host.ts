import {
  defineHeuristic,
  engineOf,
  fact,
  formatBytes,
  formatPercent,
  groupBy,
  hasOwnContainers,
  MEMORY_HEADROOM,
  type MemoryProposal,
  MIB,
  MINUTE,
  meanLoad,
  type Subjects,
  sizeFor,
  spanMsOf,
  stagesOf,
  threshold,
} from '../../src/diagnosis/api.js';
import { hasHosts, judgeHosts } from './lib/same-hours.js';

export const memoryBoundHost = defineHeuristic({
  id: 'memory-bound-host',
  scope: 'query',
  title: "A host's memory was full while its cores were idle",
  explanation:
    "For most of the query, memory (without the file cache) was nearly all in use, and the CPUs were neither busy nor waiting for disks. Memory, not cores, then limits how many tasks run. nmon does not see single tasks, so a container size is suggested only when the tasks' peak memory is known.",
  remedy: 'Use smaller containers, so that more tasks run at once.',
  needs: ['host-load'],
  options: {
    memory: threshold(0.85, 'Share of memory in use that counts as full'),
    cpu: threshold(0.5, 'Share of CPU time, busy or waiting, below which cores are spare'),
    share: threshold(0.5, "Share of the query's time in which memory must be full and cores idle"),
    minutes: threshold(1, 'Time for which memory must be full and cores idle'),
  },
  appliesTo: hasHosts,
  judge: (subject, options) =>
    judgeHosts(subject, (samples, host) => {
      const bound = samples.filter(
        ({ memory = 0, cpu = 1, ioWait = 0 }) =>
          memory >= options.memory && cpu + ioWait < options.cpu,
      );
      const leastMs = Math.max(spanMsOf(samples) * options.share, options.minutes * MINUTE);
      if (spanMsOf(bound) < leastMs) return undefined;
      const mean = (measure: 'memory' | 'cpu'): string =>
        formatPercent(meanLoad(bound, (sample) => sample[measure]) ?? 0);
      const proposals = smallerContainers(subject);
      const sizes = proposals.map(({ containerMb = 0 }) => formatBytes(containerMb * MIB));
      return {
        cause: 'container-too-large',
        severity: 'moderate',
        summary: `While the query ran, ${mean('memory')} of the memory of ${host.name} was in use, but only ${mean('cpu')} of its CPU.`,
        evidence: [fact('Containers that would do', sizes.join(', ') || undefined)],
        advice:
          proposals.length > 0
            ? 'Use smaller containers, so that more tasks run at once.'
            : 'Smaller containers would let more tasks run at once, but the input does not show whether the tasks fit in less memory. Try a smaller size on one run, or move other services off the host.',
        proposals,
      };
    }),
});

/** For each container setting, a smaller size if that holds the peak of every stage under it. */
function smallerContainers({ query, settings }: Subjects['query']): MemoryProposal[] {
  if (query.status !== 'succeeded') return [];
  const pools = groupBy(stagesOf(query).filter(hasOwnContainers), ({ kind }) =>
    engineOf(query).poolOf(kind),
  );
  return [...pools].flatMap(([side, stages]): MemoryProposal[] => {
    const peakBytes = Math.max(...stages.map((stage) => stage.peakMemoryBytes ?? Number.NaN));
    const current = stages[0]?.container;
    if (!peakBytes || !current || current.isAssumed) return [];
    // The peak must fit in the heap, since that is all that Tez measures.
    const heapMb = Math.ceil((peakBytes * MEMORY_HEADROOM) / MIB);
    const { mb } = sizeFor({ kind: 'memory', side, heapMb }, current, settings);
    return mb < current.mb ? [{ kind: 'memory', side, containerMb: mb }] : [];
  });
}
