import {
  containerGbHours,
  defineHeuristic,
  distribution,
  fact,
  formatNumber,
  grade,
  groupBy,
  hostsOf,
  type JobMetrics,
  mildest,
  type Problem,
  plural,
  type StageMetrics,
  type Steps,
  skewsOf,
  steps,
  succeeded,
  sumOf,
  type TaskMetrics,
  threshold,
} from '../../src/diagnosis/api.js';

/** With fewer nodes there is no majority to compare one with. */
const MIN_NODES = 3;

export const slowNode = defineHeuristic({
  id: 'slow-node',
  scope: 'job',
  title: 'One node is slow, or its attempts fail',
  explanation:
    "Compares each task with the median task of its stage, allowing for a larger input, and takes the median for each node. A node is failing when it holds most of the job's failed attempts and those tasks then succeeded on other nodes.",
  remedy: "No setting helps. Ask an administrator to check the node's disks, network and load.",
  needs: ['task-hosts'],
  options: {
    slowdown: steps([1.5, 2, 3, 5], "How many times longer the node's median task takes"),
    fewestTasks: threshold(3, 'Tasks or failures that a node needs to be judged'),
    failures: steps([3, 3, 20, 200], 'Failed attempts on the node'),
    failureShare: threshold(0.8, "The node's share of all failed attempts"),
  },
  judge({ job }, options) {
    if (hostsOf(job).size < MIN_NODES) return undefined;
    return [findSlow(job, options), findFailing(job, options)].filter(
      (found) => found !== undefined,
    );
  },
});

interface Options {
  slowdown: Steps;
  fewestTasks: number;
  failures: Steps;
  failureShare: number;
}

/** The median task's time, or more for a task with more input. */
function expectedMs({ work, input }: StageMetrics, { inputBytes = 0 }: TaskMetrics): number {
  return (
    (work?.median ?? 0) * Math.max(1, inputBytes / (input?.median || Number.POSITIVE_INFINITY))
  );
}

/** For each node, how many times longer than expected each of its tasks took. */
function slowdownsByNode(stages: readonly StageMetrics[]): Map<string, number[]> {
  const nodes = new Map<string, number[]>();
  for (const stage of stages) {
    stage.tasks.forEach((task) => {
      const { host } = task.recorded;
      if (!host) return;
      if (!nodes.has(host)) nodes.set(host, []);
      nodes.get(host)?.push(task.workMs / expectedMs(stage, task));
    });
  }
  return nodes;
}

function findSlow(job: JobMetrics, options: Options): Problem | undefined {
  const stages = job.stages.filter(({ work, tasks }) => work?.median && tasks.length >= MIN_NODES);
  const nodes = [...slowdownsByNode(stages)]
    .filter(([, slowdowns]) => slowdowns.length >= options.fewestTasks)
    .map(([host, slowdowns]) => ({
      host,
      tasks: slowdowns.length,
      slowdown: distribution(slowdowns)?.median ?? 0,
    }));
  const [slowest] = nodes.sort((a, b) => b.slowdown - a.slowdown);
  const severity = grade(slowest?.slowdown, options.slowdown);
  if (!slowest || severity === 'none') return undefined;
  const { host, tasks, slowdown } = slowest;
  const lostGbHours = (stage: StageMetrics): number[] =>
    stage.tasks
      .filter(({ recorded }) => recorded.host === host)
      .map((task) => containerGbHours(stage, Math.max(0, task.workMs - expectedMs(stage, task))));
  const straggled = job.stages.filter(
    (stage) =>
      skewsOf(stage).time?.largest?.recorded.host === host &&
      (skewsOf(stage).bytes?.imbalance ?? 1) < slowdown,
  );
  return {
    cause: 'slow-node',
    severity,
    summary: `Tasks on ${host} took ${formatNumber(slowdown)} times as long as similar tasks on other nodes.`,
    evidence: [fact('Tasks on the node', tasks), fact('Nodes', nodes.length)],
    advice: "Ask an administrator to look at the node's disks, network and other load.",
    gain: {
      ms: sumOf(straggled.map((stage) => skewsOf(stage).time?.excessMs)),
      gbHours: sumOf(stages.flatMap(lostGbHours)),
    },
    explains: straggled.flatMap((stage) =>
      ['mapper-skew', 'reducer-skew'].map((rule) => ({ rule, stage })),
    ),
  };
}

function findFailing(job: JobMetrics, options: Options): Problem | undefined {
  const failures = job.stages
    .flatMap(({ recorded }) => recorded.tasks.filter((task) => task.otherAttempts))
    .flatMap((task) =>
      (task.otherAttempts ?? [])
        .filter(({ status }) => status === 'failed')
        .map(({ host }) => ({ host, isCuredElsewhere: succeeded(task) && task.host !== host })),
    );
  const nodes = groupBy(
    failures.filter(({ host, isCuredElsewhere }) => host && isCuredElsewhere),
    ({ host }) => host,
  );
  const [host, cured = []] = [...nodes].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  if (cured.length < Math.max(options.fewestTasks, failures.length * options.failureShare))
    return undefined;
  return {
    cause: 'failing-node',
    severity: mildest([grade(cured.length, options.failures), 'severe']),
    summary: `${plural(cured.length, 'attempt')} failed on ${host} and then succeeded on other nodes.`,
    evidence: [fact('Failed attempts in the job', failures.length)],
    advice:
      "Ask an administrator to look at the node's disks and NodeManager log, or to take it out of the cluster.",
    explains: ['retries'],
  };
}
