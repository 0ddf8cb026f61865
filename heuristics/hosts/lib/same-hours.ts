import {
  type Host,
  type HostSample,
  type Missing,
  mildest,
  type Problem,
  rankOf,
  type Subjects,
  samplesIn,
  spanOfHost,
  type Verdict,
  type Window,
  windowIn,
} from '../../../src/diagnosis/api.js';

/** A host or JVM whose records cover the query, or would in another time zone. */
export interface Match<Machine> {
  machine: Machine;
  window: Window | 'other-zone';
}

const OTHER_ZONE: Missing = {
  lacks:
    'a time zone, because the times of the query and of the machine are hours apart: add a GC log with date stamps',
};

/** The worst problem that `judge` finds on any machine. It says so if the time zone was guessed. */
export function judgeMatches<Machine>(
  matches: Match<Machine>[],
  judge: (machine: Machine, window: Window) => Problem | undefined,
): Verdict {
  if (matches.every(({ window }) => window === 'other-zone')) return OTHER_ZONE;
  const problems = matches.flatMap(({ machine, window }) => {
    if (window === 'other-zone') return [];
    const problem = judge(machine, window);
    return (problem && window.isUnsure ? hedge(problem) : problem) ?? [];
  });
  return problems.sort((a, b) => rankOf(b.severity) - rankOf(a.severity))[0];
}

function hedge(problem: Problem): Problem {
  return {
    ...problem,
    severity: mildest([problem.severity, 'moderate']),
    summary: `${problem.summary} The times may not match: one input has no time zone, so UTC was assumed.`,
  };
}

function hostsOf({ query, model }: Subjects['query']): Match<Host>[] {
  return model.hosts.flatMap((machine) => {
    const span = spanOfHost(machine);
    const window = span && windowIn({ ...span, isLocal: true }, query, model);
    return window ? { machine, window } : [];
  });
}

export function hasHosts(subject: Subjects['query']): boolean {
  return hostsOf(subject).length > 0;
}

/** Judges each host by its samples from while the query ran. */
export function judgeHosts(
  subject: Subjects['query'],
  judge: (samples: readonly HostSample[], host: Host, window: Window) => Problem | undefined,
): Verdict {
  return judgeMatches(hostsOf(subject), (host, window) => {
    const samples = samplesIn(host, window);
    return samples.length > 0 ? judge(samples, host, window) : undefined;
  });
}
