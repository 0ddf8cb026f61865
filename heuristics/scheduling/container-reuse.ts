import {
  defineHeuristic,
  engineOf,
  fact,
  formatPercent,
  grade,
  hasOwnContainers,
  type JobMetrics,
  lacksSettings,
  mildest,
  predict,
  ratio,
  SECOND,
  set,
  steps,
  sumOf,
} from '../../src/diagnosis/api.js';

const REUSE = 'tez.am.container.reuse.enabled';

export const containerReuse = defineHeuristic({
  id: 'container-reuse',
  scope: 'job',
  title: 'Tez starts a new container for every task',
  explanation:
    'With container reuse switched off, every task after the first wave waits for YARN, starts a JVM and warms it up again. The setting applies to a whole session and slows each of its queries, so this rule reports smaller savings than other rules do.',
  remedy: `Start the session with ${REUSE}=true, which is Tez's default.`,
  needs: ['job-time'],
  options: {
    share: steps([0.02, 0.05, 0.3, 0.6], "The estimated saving as a share of the DAG's time"),
    seconds: steps([3, 10, 300, 1200], 'The estimated saving'),
  },
  appliesTo: ({ job }) =>
    !!engineOf(job).containerReuseKey &&
    job.status === 'succeeded' &&
    job.stages.some(hasOwnContainers),
  judge({ job, query, settings }, options) {
    const { attempts, containers } = containersOf(job);
    if (containers < attempts) return undefined;
    if (settings.isAssumed(REUSE) && !query.recorded.sessionSettings)
      return lacksSettings('whether containers are reused', job);
    if (settings.flag(REUSE)) return undefined;
    const forecast = predict(query, { changes: { [REUSE]: 'true' }, cluster: settings.cluster });
    const { ms = 0, gbHours = 0 } = forecast.jobs.find((each) => each.job === job) ?? {};
    const savedMs = Math.max(0, -ms);
    const share = ratio(savedMs, job.durationMs) ?? 0;
    return {
      cause: 'container-reuse-off',
      severity: mildest([grade(share, options.share), grade(savedMs / SECOND, options.seconds)]),
      summary: `Container reuse is off, so every task started a JVM of its own, which took ${formatPercent(share)} of the time.`,
      evidence: [
        fact('Number of tasks', sumOf(job.stages.map(({ taskCount }) => taskCount))),
        fact(
          'Containers',
          job.stages.some(({ isSample }) => isSample) ? undefined : containers || undefined,
        ),
      ],
      advice:
        'Start the session with --hiveconf tez.am.container.reuse.enabled=true. This helps every query in the session.',
      gain: { ms: savedMs, gbHours: -gbHours },
      recurs: true,
      proposals: [set({ [REUSE]: true })],
    };
  },
});

function containersOf({ stages }: JobMetrics): { attempts: number; containers: number } {
  const ids = stages
    .flatMap(({ attempts }) => attempts.map(({ containerId }) => containerId))
    .filter(Boolean);
  return { attempts: ids.length, containers: new Set(ids).size };
}
