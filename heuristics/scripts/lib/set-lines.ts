import type { Problem, QueryMetrics, SetLine } from '../../../src/diagnosis/api.js';

export function hasSetLines({ query }: { query: QueryMetrics }): boolean {
  return !!query.recorded.setLines?.length;
}

/** Judges each `set` of the query's script, and starts each summary with its place. */
export function judgeSetLines(
  query: QueryMetrics,
  judge: (line: SetLine) => Problem | undefined,
): Problem[] {
  return (query.recorded.setLines ?? []).flatMap((line) => {
    const problem = judge(line);
    const place = [line.file ?? 'Line', line.line].filter(Boolean).join(line.file ? ':' : ' ');
    return problem ? { ...problem, summary: `${place}: ${problem.summary}` } : [];
  });
}
