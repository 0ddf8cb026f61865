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
      'Compares the container with the most memory that any one task held, never the mean; totals that hold only a mean can show waste, but give no setting. One setting sizes every stage of a query, so a container is too large only if all stages that share it would fit in a smaller one. It is too small when it is nearly full and tasks also die of memory or spend their time collecting garbage: resident memory alone grows with the heap allowed and proves no need. On Tez the peak is the committed heap, an upper bound on what a task needs.',
    remedy:
      'The container and the heap change together, rounded to what YARN grants. A smaller container still holds the peak with headroom, the virtual memory that YARN checks, the sort buffer in use and any map join. It is at least half of the present one, and holds the highest peak of all given runs of the query. Nothing is shrunk after a failure, a memory death or heavy garbage collection.',
    needs: ['peak-memory', 'container-size'],
    options: {
      usedShare: steps([0.75, 0.65, 0.45, 0.3], 'Peak memory over the container granted'),
      headroom: threshold(1.25, 'A smaller container must hold this many times the peak'),
      fullShare: threshold(0.95, 'Peak memory over the container at which it counts as full'),
      gcShare: threshold(0.1, 'Share of CPU time in garbage collection that shows memory pressure'),
      growth: threshold(1.5, 'How many times larger a container that is too small becomes'),
    },
    appliesTo: ({ stage }) => hasOwnContainers(stage) && stage.taskCount !== 0,
    judge: (subject, options) => judgeTooSmall(subject, options) ?? judgeTooLarge(subject, options),
  }),
);
