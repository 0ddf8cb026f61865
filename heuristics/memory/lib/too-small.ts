import {
  engineOf,
  fact,
  formatBytes,
  formatPercent,
  gcShareOf,
  grantedMb,
  MIB,
  memoryDeathsOf,
  type Problem,
  plural,
  type Subjects,
  savingOf,
  stageFacts,
} from '../../../src/diagnosis/api.js';

interface Options {
  fullShare: number;
  gcShare: number;
  growth: number;
}

export function judgeTooSmall(
  { stage, job, settings }: Subjects['stage'],
  options: Options,
): Problem | undefined {
  const { peakMemoryBytes, container, kind } = stage;
  // Tez reports the committed heap, which says nothing of how full the container is.
  if (!peakMemoryBytes || container.isAssumed || engineOf(job).peakMemory === 'committed heap')
    return undefined;
  const grantedBytes = grantedMb(container.mb, settings) * MIB;
  if (peakMemoryBytes < grantedBytes * options.fullShare) return undefined;

  const gcShare = gcShareOf(stage) ?? 0;
  const deaths = memoryDeathsOf(stage);
  const isCollecting = gcShare >= options.gcShare;
  const signs = [
    deaths > 0 && `${plural(deaths, 'attempt')} ran out of memory`,
    isCollecting && `${formatPercent(gcShare)} of CPU time was spent on garbage collection`,
    job.status === 'failed' && 'the job failed',
  ].filter(Boolean);
  const filled = `A task filled ${formatBytes(peakMemoryBytes)} of its ${formatBytes(grantedBytes)} container`;
  const found = {
    cause: 'container-too-small' as const,
    evidence: [
      stageFacts.tasks(stage),
      stageFacts.container(stage),
      fact('Max physical memory', peakMemoryBytes, 'bytes'),
    ],
  };
  if (signs.length === 0) {
    return {
      ...found,
      severity: 'low',
      summary: `${filled}.`,
      advice:
        'This caused no problem in this run, but YARN kills a task that uses more memory than its container has.',
    };
  }
  return {
    ...found,
    severity: 'severe',
    summary: `${filled}, and ${signs.join(', and ')}.`,
    advice: 'Give the tasks a larger container and heap.',
    gain: deaths === 0 && job.status !== 'failed' ? { ms: savingOf(stage, gcShare).ms } : undefined,
    // The delay in one run understates the risk: YARN kills a full container if it grows any further.
    recurs: true,
    proposals: [{ kind: 'memory', side: kind, containerMb: (grantedBytes / MIB) * options.growth }],
    explains: ['mapper-gc', 'reducer-gc'],
  };
}
