export const SEVERITIES = ['none', 'low', 'moderate', 'severe', 'critical'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The values at which a measure becomes low, moderate, severe and critical. */
export type Steps = readonly [number, number, number, number];

/** Steps may rise or fall: a measure that is bad when small has falling steps. */
export function grade(value: number | undefined, steps: Steps): Severity {
  if (value === undefined) return 'none';
  const falls = steps[0] > steps[3];
  let passed = 0;
  for (const step of steps) if (falls ? value <= step : value >= step) passed++;
  return SEVERITIES[passed] as Severity;
}

export function rankOf(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return rankOf(severity) >= rankOf(threshold);
}

export function worst(severities: Severity[]): Severity {
  return severities.reduce((a, b) => (isAtLeast(a, b) ? a : b), 'none');
}

export function mildest(severities: Severity[]): Severity {
  return severities.reduce((a, b) => (isAtLeast(a, b) ? b : a), 'critical');
}
