import {
  defineHeuristic,
  forBothSides,
  hasOwnContainers,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';
import { judgeTooLarge } from './lib/too-large.js';
import { judgeTooSmall } from './lib/too-small.js';

export const taskMemory = forBothSides(({ name }) =>
  defineHeuristic({
    id: `${name}-memory`,
    scope: 'stage',
    title: `The ${name}s' containers are too large or too small`,
    explanation:
      'Compares the container size with the highest peak memory of any task. If the input has only totals, the mean can show waste, but no setting is suggested. One setting applies to every stage of a query, so a container is too large only if all stages that use the setting would fit in a smaller one. A container is too small when it is nearly full and tasks also run out of memory or spend much time collecting garbage. A full container alone is not enough, because a JVM uses more resident memory when it is allowed more heap. On Tez the peak is the committed heap, an upper bound on what a task needs.',
    remedy:
      'Change the container and the heap together. The suggested size is rounded to what YARN grants. A smaller container must still hold the peak memory plus a margin, the virtual memory that YARN checks, the sort buffer and any map join. It is at least half of the current size, and holds the highest peak of all runs of the query in the input. No smaller size is suggested after a failure, an out-of-memory error or heavy garbage collection.',
    needs: ['peak-memory', 'container-size'],
    options: {
      usedShare: steps([0.75, 0.65, 0.45, 0.3], 'Peak memory as a share of the granted container'),
      headroom: threshold(1.25, 'A smaller container must hold this many times the peak'),
      smallestMb: threshold(0, 'A container is not shrunk below this size', 1024),
      fullShare: threshold(0.95, 'Peak memory, as a share of the container, that counts as full'),
      gcShare: threshold(0.1, 'Share of CPU time in garbage collection that shows memory pressure'),
      growth: threshold(1.5, 'How many times larger a container that is too small becomes'),
    },
    appliesTo: ({ stage }) => hasOwnContainers(stage) && stage.taskCount !== 0,
    judge: (subject, options) => judgeTooSmall(subject, options) ?? judgeTooLarge(subject, options),
  }),
);
