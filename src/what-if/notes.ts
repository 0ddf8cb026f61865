import { engineOf } from '../engines/index.js';
import { containerOf, type QueryMetrics, stagesOf } from '../metrics/index.js';
import { type EngineName, formatBytes, MIB, plural } from '../model/index.js';
import {
  type ChangeKind,
  type Cluster,
  type Forecast,
  findKey,
  grantedMb,
  hostCount,
  isCounted,
  kindOfChange,
  largestContainerMb,
  type Question,
  reducerControl,
  Settings,
  slotsOf,
  typicalTask,
} from '../tuning/index.js';

const FROM_SOURCE = "follow Tez's source, and are not checked against reruns";

const BASIS: Record<ChangeKind, Record<EngineName, string>> = {
  reducers: {
    mr: 'Reducer counts are checked on real Hive, and their times against real cluster runs.',
    tez: `Reducer counts ${FROM_SOURCE}.`,
  },
  splits: {
    mr: 'Mapper counts are checked on real Hive on one node; their times are not checked.',
    tez: `Grouping depends on the slots that are free at the time. Mapper counts ${FROM_SOURCE}.`,
  },
  'slow-start': {
    mr: 'Slow start is checked against real cluster runs: its cost closely, its time roughly.',
    tez: `The effects of slow start ${FROM_SOURCE}.`,
  },
  'container-size': both(
    'Container size is not checked against reruns. It is taken to change cost and slots, not the speed of a task.',
  ),
  'container-reuse': both(
    'Container reuse is checked against real cluster runs: the direction holds, the size is rough. It must be given at launch.',
  ),
};

function both(text: string): Record<EngineName, string> {
  return { mr: text, tez: text };
}

/** What the prediction leaves out, what it assumes, and what it was checked against. */
export function notesOn(
  query: QueryMetrics,
  question: Question,
  forecast: Forecast,
  cluster: Cluster,
): string[] {
  if (query.jobs.length === 0) return ['Cannot tell: the input holds no run of this query.'];
  const settings = Settings.ofQuery(query, cluster);
  const names = Object.keys(question.changes);
  const kinds = new Set(names.flatMap((name) => kindOfChange(name, settings) ?? []));
  const untimed = stagesOf(query).filter(
    (stage) => isCounted(stage) && typicalTask(stage).workMs === undefined,
  );
  const slots = slotsOf(query, cluster);
  const notes = [
    query.status !== 'succeeded' &&
      'This run did not finish, so the figures cover only the part that ran.',
    ...names.map((name) => noteOnKey(name, settings)),
    ...forecast.jobs.flatMap(({ job, stages }) =>
      stages.map((stage) => noteOnStage(stage, kinds, Settings.ofJob(job, cluster))),
    ),
    ...notesOnMemory(forecast, question, cluster),
    untimed.length > 0 &&
      `Cannot tell how times change in ${plural(untimed.length, 'stage')} without task times.`,
    question.workerNodes &&
      hostCount(query) === 0 &&
      'Cannot tell how many nodes this run had: give cluster.slots instead.',
    (question.workerNodes || question.slots) &&
      'A change of cluster size is checked against one real pair of runs, and is rough.',
    kinds.has('reducers') &&
      query.jobs.length > 1 &&
      "The number of reducers also decides the next job's input files, which is left out.",
    kinds.size > 0 &&
      (slots.isLimit
        ? `Assumes ${plural(slots.count, 'task')} at once.`
        : 'Assumes room for every task at once, since none had to wait. Give cluster.slots in the configuration if there is less.'),
    ...[...kinds].map((kind) => BASIS[kind][settings.engine ?? 'mr']),
  ];
  return [...new Set(notes.filter((note) => typeof note === 'string'))];
}

function noteOnKey(name: string, settings: Settings): string | undefined {
  if (!findKey(name))
    return `Cannot tell what ${name} changes: it is not a tuning key that hive-doctor knows.`;
  if (kindOfChange(name, settings)) return undefined;
  return settings.engine && !settings.hasEffect(name)
    ? `${name} has no effect on this engine.`
    : `Cannot tell from one run what ${name} changes: it is left out.`;
}

/** The container is predicted alone, but YARN and the heap have a say. */
function notesOnMemory({ jobs }: Forecast, { changes }: Question, cluster: Cluster): string[] {
  return jobs.flatMap(({ job, stages }) => {
    const after = Settings.ofJob(job, cluster).with(changes);
    return stages.flatMap(({ stage, containerMb }) => {
      if (containerMb === stage.container.mb) return [];
      const { flags } = engineOf(after).taskKeys(stage.kind);
      const { heapMb } = containerOf(after.values, after.engine, stage.kind);
      const granted = grantedMb(containerMb, after);
      const largestMb = largestContainerMb(stage.container.mb, after);
      if (largestMb && containerMb > largestMb)
        return `YARN grants at most ${largestMb} MB, and refuses a larger container.`;
      if (heapMb >= granted)
        return `The heap of ${heapMb} MB can outgrow the container, and YARN then kills the task: lower -Xmx in ${flags} too.`;
      return granted > containerMb ? `YARN rounds ${containerMb} MB up to ${granted} MB.` : [];
    });
  });
}

function noteOnStage(
  { stage, tasks, containerMb }: Forecast['jobs'][number]['stages'][number],
  kinds: Set<ChangeKind>,
  settings: Settings,
): string | undefined {
  if (!isCounted(stage)) return undefined;
  const place = [stage.job.recorded.planStage, stage.name].filter(Boolean).join(' ');
  if (tasks === undefined)
    return `Cannot tell the tasks of ${place} without the size of its input.`;
  const peakBytes = stage.peakMemoryBytes ?? 0;
  if (containerMb < stage.container.mb && containerMb * MIB < peakBytes)
    return `A task of ${place} held ${formatBytes(peakBytes)}: it may fail in a container of ${formatBytes(containerMb * MIB)}.`;
  if (stage.kind !== 'reduce' || !kinds.has('reducers') || tasks !== stage.taskCount)
    return undefined;
  return {
    plan: `The plan fixes the reducers of ${place}.`,
    user: `${place} has a fixed number of reducers, which holds until mapreduce.job.reduces is set.`,
    estimate: undefined,
  }[reducerControl(stage, settings)];
}
