import {
  defineHeuristic,
  ENGINES,
  findKey,
  type Problem,
  type SetLine,
  type Settings,
  set,
} from '../../src/diagnosis/api.js';
import { hasSetLines, judgeSetLines } from './lib/set-lines.js';

const QUEUE = 'mapreduce.job.queuename';
const SCOPES: Record<string, string> = {
  launch:
    'is read when the Tez session starts. Set it when you start the session, with --hiveconf or in the JDBC URL.',
  cluster: 'is read by a service of the cluster. Ask its administrator.',
};

export const scriptIgnored = defineHeuristic({
  id: 'script-ignored',
  scope: 'query',
  title: 'A `set` that has no effect',
  explanation:
    'Hive accepts a MapReduce key on Tez, a Tez key on MapReduce, and a key that is read before the script runs, but these have no effect. That is usually harmless. But if the script sets the queue with the key of the wrong engine, the query runs in the wrong queue.',
  remedy:
    'Use the key for the engine that runs the query. Set a session key when the session starts, and ask an administrator to set a cluster key.',
  needs: ['set-lines'],
  options: {},
  appliesTo: hasSetLines,
  judge: ({ query, settings }) => judgeSetLines(query, (line) => judgeLine(line, settings)),
});

function judgeLine({ name, value }: SetLine, settings: Settings): Problem | undefined {
  const key = findKey(name);
  const { engine } = settings;
  if (!key) return undefined;
  const ignored = (reason: string): Problem => ({
    cause: 'ignored-setting',
    severity: 'low',
    summary: `${name} ${reason}`,
  });
  if (!engine || (key.engine ?? engine) === engine) {
    const scope = SCOPES[settings.scope(name)];
    return scope ? ignored(scope) : undefined;
  }
  if (Object.values(ENGINES).some(({ ownKeys }) => (ownKeys[QUEUE] ?? QUEUE) === key.name)) {
    const own = settings.key(QUEUE).name;
    if (own in settings.values) return undefined;
    return {
      cause: 'wrong-queue-key',
      severity: 'moderate',
      summary: `${name} is for a different engine: ${ENGINES[engine].title} takes its queue from ${own}.`,
      advice: `Set ${own} instead.`,
      proposals: value ? [set({ [own]: value })] : [],
    };
  }
  // Tez falls back on the MapReduce key where its own is not set.
  return settings.hasEffect(name)
    ? undefined
    : ignored(`has no effect on ${ENGINES[engine].title}.`);
}
