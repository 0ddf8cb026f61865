import { SEVERITIES, set, threshold } from 'hive-doctor';

const described = { explanation: 'Reads a marker.', remedy: 'Remove it.', needs: 'Counters' };

/** Rules that say what their input tells them to, so that tests do not hang on any threshold. */
export default [
  {
    ...described,
    id: 'marker',
    scope: 'job',
    title: 'A job with a MARKER counter',
    options: { offset: threshold(0, 'Added to the marker') },
    judge({ job }, { offset }) {
      const { MARKER = 0, GAIN_MS, CRASH } = job.counters;
      if (CRASH) throw new Error('on purpose');
      return {
        cause: 'marked',
        severity: SEVERITIES[MARKER + offset],
        summary: 'It is marked.',
        gain: GAIN_MS && { ms: GAIN_MS },
        proposals: [set({ 'hive.exec.parallel': true })],
      };
    },
  },
  {
    ...described,
    id: 'marked-table',
    scope: 'table',
    title: 'Any table',
    options: {},
    judge: () => ({
      cause: 'marked',
      severity: 'moderate',
      summary: 'It is a table.',
      proposals: [
        set({ 'hive.merge.size.per.task': 1_000_000 }),
        set({ 'hive.security.authorization.sqlstd.confwhitelist.append': 'x' }),
      ],
    }),
  },
];
