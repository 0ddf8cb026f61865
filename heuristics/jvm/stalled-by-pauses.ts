import {
  defineHeuristic,
  fact,
  formatDuration,
  grade,
  type Jvm,
  mildest,
  overlapMs,
  plural,
  ranIn,
  SECOND,
  type Subjects,
  spanOfJvm,
  steps,
  sumOf,
  windowIn,
} from '../../src/diagnosis/api.js';
import { judgeMatches, type Match } from '../hosts/lib/same-hours.js';
import { nameOf } from './lib/jvm.js';

export const stalledByPauses = defineHeuristic({
  id: 'stalled-by-pauses',
  scope: 'query',
  title: 'HiveServer2 or the application master was paused while the query ran',
  explanation:
    "Adds up that JVM's pauses of a second or more that fall between the query's start and its end. Tasks that are already running continue during a pause, so the sum is an upper limit on the delay.",
  remedy:
    'Follow the advice in the findings for that JVM. Tuning the query will not remove the pauses.',
  needs: ['query-time'],
  options: {
    share: steps([0.05, 0.1, 0.3, 1], "Share of the query's time"),
    seconds: steps([2, 10, 60, 600], 'Time paused'),
  },
  appliesTo: (subject) => jvmsOf(subject).length > 0,
  judge: (subject, options) =>
    judgeMatches(jvmsOf(subject), (jvm, window) => {
      const stalls = (jvm.longPauses ?? []).flatMap((pause) => {
        const startMs = (jvm.startMs ?? 0) + pause.atMs;
        const ms = overlapMs(window, { startMs, finishMs: startMs + pause.ms });
        return ms > 0 ? { ...pause, ms } : [];
      });
      const stalledMs = sumOf(stalls.map(({ ms }) => ms));
      if (!stalledMs) return undefined;
      const queryMs = window.finishMs - window.startMs;
      const isHost = stalls.every(({ cause, isStarved }) => cause === 'host-stall' || isStarved);
      const ownCause = jvm.role === 'hiveserver2' ? 'hiveserver2-heap' : 'gc-pauses';
      return {
        cause: isHost ? 'host-stall' : ownCause,
        severity: mildest([
          grade(stalledMs / queryMs, options.share),
          grade(stalledMs / SECOND, options.seconds),
          'severe',
        ]),
        summary: `${nameOf(jvm)} was paused for ${formatDuration(stalledMs)} of the query's ${formatDuration(queryMs)}, in ${plural(stalls.length, 'pause')}.`,
        evidence: [fact('JVM', jvm.name)],
        advice: "Tuning the query will not remove these pauses: see that JVM's findings.",
      };
    }),
});

/** A task's pauses stall only that task, and a master's only its own application. */
function jvmsOf({ query, model }: Subjects['query']): Match<Jvm>[] {
  return model.jvms.flatMap((machine) => {
    const { role, applicationId, longPauses, utcOffsetMs } = machine;
    if (role === 'task' || !longPauses?.length) return [];
    if (applicationId && !ranIn(query.recorded, applicationId)) return [];
    const span = spanOfJvm(machine);
    const isLocal = utcOffsetMs === undefined;
    const window = span && windowIn({ ...span, isLocal, utcOffsetMs }, query, model);
    return window ? { machine, window } : [];
  });
}
