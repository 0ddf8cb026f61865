import {
  type Attempt,
  containerGbHours,
  criticalPathOf,
  defineHeuristic,
  engineOf,
  fact,
  grade,
  groupBy,
  type JobMetrics,
  plural,
  runtimeOf,
  steps,
  sumOf,
  threshold,
} from '../../src/diagnosis/api.js';

/** Tez blames the attempt that made the output, so its node is where the output was. */
const wasLost = ({ endCause }: Attempt): boolean =>
  endCause === 'OUTPUT_LOST' || endCause === 'NODE_FAILED';
const couldNotRead = ({ endCause }: Attempt): boolean => endCause === 'INPUT_READ_ERROR';

export const lostOutput = defineHeuristic({
  id: 'lost-output',
  scope: 'job',
  title: 'Tasks could not read their input from a node',
  explanation:
    "A task's output stays on its node until the next vertex fetches it. When the fetches fail, or the node is lost, Tez runs the task again, and the tasks that read its output wait. The rule finds the nodes behind the attempts that lost their output or could not read their input.",
  remedy:
    "No setting helps. Ask an administrator to look at the node's NodeManager, its shuffle service and its disks.",
  needs: ['task-hosts'],
  options: {
    attempts: steps(
      [1, 2, 20, 500],
      'Attempts whose output was lost, or that could not read their input',
    ),
    nodeShare: threshold(0.6, 'Share of those attempts at which one node is named as the cause'),
  },
  appliesTo: ({ job }) =>
    engineOf(job).job === 'dag' && job.stages.some(({ attempts }) => attempts.length > 0),
  judge({ job }, options) {
    const lost = job.stages.flatMap(({ attempts }) => attempts.filter(wasLost));
    const readers = job.stages.flatMap(({ attempts }) => attempts.filter(couldNotRead));
    // Where no producer was blamed, the fault lies with the readers' own nodes.
    const traced = lost.length > 0 ? lost : readers;
    const nodes = [...groupBy(traced, ({ host }) => host)].sort(
      (a, b) => b[1].length - a[1].length,
    );
    const [host, onHost] = nodes[0] ?? [];
    if (!onHost) return undefined;
    const isOneNode = host !== undefined && onHost.length >= options.nodeShare * traced.length;
    const what = lost.length > 0 ? 'lost their output' : 'could not read their input';
    const where = isOneNode
      ? `${onHost.length} of them on ${host}`
      : `on ${plural(nodes.length, 'node')}`;
    return {
      cause: 'fetch-failure',
      severity: grade(lost.length + readers.length, options.attempts),
      summary: `${plural(traced.length, 'attempt')} ${what}, ${where}.`,
      evidence: [
        fact('Readers that failed', readers.length || undefined),
        fact('Failed fetches', job.counters.NUM_FAILED_SHUFFLE_INPUTS),
      ],
      advice: isOneNode
        ? `Ask an administrator to look at the NodeManager, its shuffle service and the disks of ${host}.`
        : 'The failures are spread over several nodes. Ask an administrator whether nodes were removed, for example by autoscaling, or whether the shuffle service is overloaded.',
      gain: { ms: delayMs(job), gbHours: repeatedGbHours(job) },
      explains: ['retries', 'slow-node'],
    };
  },
});

const wasHit = (attempt: Attempt): boolean => wasLost(attempt) || couldNotRead(attempt);

/** The time on the critical path of the attempts that had to repeat another. */
function delayMs(job: JobMetrics): number | undefined {
  const repeats = new Set<Attempt | undefined>(
    job.stages.flatMap(({ recorded }) =>
      recorded.tasks.filter((task) => task.otherAttempts?.some(wasHit)),
    ),
  );
  const onPath = criticalPathOf(job)?.steps.filter(({ attempt }) => repeats.has(attempt)) ?? [];
  return sumOf(onPath.map(({ startMs, finishMs }) => finishMs - startMs));
}

function repeatedGbHours({ stages }: JobMetrics): number | undefined {
  return sumOf(
    stages.map((stage) =>
      containerGbHours(stage, sumOf(stage.attempts.filter(wasHit).map(runtimeOf)) ?? 0),
    ),
  );
}
