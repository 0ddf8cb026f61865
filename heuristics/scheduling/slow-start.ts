import {
  containerGbHours,
  defineHeuristic,
  engineOf,
  fact,
  feedersOf,
  forecastOf,
  formatDuration,
  formatPercent,
  grade,
  hasOwnContainers,
  isCounted,
  lacksHistory,
  mildest,
  ratio,
  settingsForSlowStart,
  slowStartOf,
  stageFacts,
  steps,
  threshold,
} from '../../src/diagnosis/api.js';
import { loadOf, tasksOf } from '../task-count/lib/resize.js';

/** A later start must save this share of what waiting for all tasks would. Slow last tasks prevent that. */
const ENOUGH_SAVED = 0.75;

export const slowStart = defineHeuristic({
  id: 'slow-start',
  scope: 'stage',
  title: 'Reducers that start early and wait',
  explanation:
    "Reducers start when a share of the upstream tasks is done, 5% by default on MapReduce, and then hold their containers until the last upstream task ends. The severity depends on that wait's share of the job's container time. If reducers start later, mappers and other jobs can use those containers. That does not speed up a slow mapper, so the finding is at most severe. It is at most moderate when the reducers wait for an unusually slow task.",
  remedy: 'Start reducers when nearly all upstream tasks are done.',
  needs: ['task-times'],
  options: {
    waitShare: steps(
      [0.1, 0.15, 0.35, 0.6],
      "Share of the job's container time that reducers spent waiting",
    ),
    startAt: threshold(0.95, 'Share of upstream tasks to wait for'),
  },
  appliesTo: ({ stage }) => stage.kind === 'reduce' && isCounted(stage) && hasOwnContainers(stage),
  judge({ stage, job, settings }, options) {
    const hasTimes = stage.tasks.length > 0 && feedersOf(stage).some(({ finishMs }) => finishMs);
    if (!isCounted(stage) || !hasTimes) return lacksHistory('task times', job);
    const waitMs = loadOf(stage, settings)?.waitMs ?? 0;
    const share = ratio(waitMs, job.containerMs);
    const severity = grade(share, options.waitShare);
    if (severity === 'none') return undefined;

    const waitGbHours = containerGbHours(stage, waitMs);
    const choices = [Math.min(1, options.startAt), 1].flatMap((startAt) => {
      const proposal = startAt > slowStartOf(settings) && settingsForSlowStart(startAt, settings);
      if (!proposal) return [];
      const { ms, gbHours } = forecastOf(proposal, stage, settings);
      return { startAt, proposal, gain: { ms: -ms, gbHours: Math.min(-gbHours, waitGbHours) } };
    });
    const mostSaved = choices.at(-1)?.gain.gbHours ?? 0;
    const choice =
      choices.find(({ gain }) => gain.gbHours >= ENOUGH_SAVED * mostSaved) ?? choices.at(-1);
    // The slow upstream task is the main problem. A later start only lowers its cost.
    const hasStraggler = feedersOf(stage).some(({ work }) => work && work.max > 3 * work.median);
    const isAssumed = engineOf(settings).slowStartKeys.every((name) => settings.isAssumed(name));
    return {
      cause: 'early-reducers',
      severity: choice ? mildest([severity, hasStraggler ? 'moderate' : 'severe']) : 'low',
      summary: `${tasksOf(stage, stage.taskCount)} waited for upstream tasks, ${formatDuration(waitMs / stage.taskCount)} on average: ${formatPercent(share ?? 0)} of the job's container time.`,
      evidence: [
        stageFacts.tasks(stage),
        stageFacts.runtime(stage),
        fact('Average wait', waitMs / stage.taskCount, 'ms'),
        fact('Started at upstream progress', slowStartOf(settings), 'share', isAssumed),
      ],
      advice: choice
        ? `Start the reducers when ${formatPercent(choice.startAt)} of the upstream tasks are done.`
        : 'No setting starts these reducers later. Make the upstream stage faster.',
      gain: choice?.gain ?? { gbHours: waitGbHours },
      proposals: choice ? [choice.proposal] : [],
      explains: ['shuffle-sort'],
    };
  },
});
