import {
  defineHeuristic,
  engineOf,
  fact,
  formatBytes,
  grade,
  MIB,
  steps,
} from '../../src/diagnosis/api.js';

export const distributedCache = defineHeuristic({
  id: 'distributed-cache',
  scope: 'job',
  title: 'A very large file is copied to every node',
  explanation:
    'Files from ADD FILE, ADD JAR and ADD ARCHIVE, and the hash tables of map joins, are copied to each node before its first task can start. The rule judges the largest file.',
  remedy:
    'No setting helps. Load large data into a table and join it, and leave unused dependencies out of jars.',
  needs: ['cached-files'],
  options: { mib: steps([250, 500, 2000, 10_000], 'Size of the largest cached file') },
  appliesTo: ({ job }) => engineOf(job).job === 'map-reduce',
  judge({ job }, options) {
    const [largest] = (job.recorded.cacheFiles ?? []).toSorted(
      (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0),
    );
    if (!largest?.bytes) return undefined;
    return {
      cause: 'large-cache-file',
      severity: grade(largest.bytes / MIB, options.mib),
      summary: `A file of ${formatBytes(largest.bytes)} is copied to every node that runs a task.`,
      evidence: [fact('File', largest.path)],
      advice:
        'If it is data, load it into a table and join that. If it is a jar or an archive, leave out what the job does not use.',
    };
  },
});
