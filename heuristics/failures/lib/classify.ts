import { formatNumber, textToSearch } from '../../../src/diagnosis/api.js';
import { knownFailures } from '../known/index.js';
import type { ClassifiedError, KnownFailure } from './entry.js';
import { innermostLine, lineAt } from './error-line.js';
import { jvmOf } from './jvm.js';

interface Match {
  failure: KnownFailure;
  match: RegExpExecArray;
}

/** Names the cause in the error of an attempt, a stage, a job or a query. */
export function classifyError(error: string): ClassifiedError {
  const text = textToSearch(error);
  const jvm = jvmOf(text);
  const possible = knownFailures().filter(({ jvms }) => !jvm || (jvms?.includes(jvm) ?? true));
  const { failure: first, match } = firstMatch(possible, text);
  const cases = possible.filter(({ refines }) => refines?.includes(first.id));
  const byJvm = jvm && cases.find(({ pattern }) => !pattern);
  const matched = (!byJvm && nearestFrame(cases, text)) || first;
  const isUnknown = first.id === 'unknown';
  const innermost = isUnknown || first.precedence === 'wrapper' ? innermostLine(text) : undefined;
  const line = isUnknown ? innermost : innermost || lineAt(text, match.index);
  const groups = Object.entries(match.groups ?? {}).filter(([, value]) => value);
  return {
    text: error,
    failure: byJvm || matched,
    matched: matched.id,
    line,
    jvm,
    groups: Object.fromEntries(groups.map(([name, value]) => [name, printable(value)])),
    figures: Object.fromEntries(groups.map(([name, value]) => [name, Number(value)])),
    rank: knownFailures().indexOf(matched) + (isUnknown ? vagueness(line) : 0),
  };
}

function firstMatch(failures: KnownFailure[], text: string): Match {
  // A task that was interrupted is tried again, so only its last attempt tells what ended it.
  const lastAttempt = text.slice([...text.matchAll(/TaskAttempt \d+ failed/g)].at(-1)?.index);
  for (const failure of failures) {
    const match = !failure.refines && failure.pattern?.exec(text);
    if (match && (failure.precedence !== 'interruption' || failure.pattern?.test(lastAttempt)))
      return { failure, match };
  }
  throw new Error('The entry "unknown" must match every text');
}

/** Operators call one another, so the frame nearest to the allocation is the one that counts. */
function nearestFrame(cases: KnownFailure[], text: string): KnownFailure | undefined {
  const ownTrace = text.slice(Math.max(0, text.lastIndexOf('java.lang.OutOfMemoryError')));
  const nearest = (trace: string): KnownFailure | undefined =>
    cases
      .map((failure) => ({ failure, index: failure.pattern ? trace.search(failure.pattern) : -1 }))
      .filter(({ index }) => index >= 0)
      .sort((a, b) => a.index - b.index)[0]?.failure;
  return nearest(ownTrace) ?? nearest(text);
}

/** Prefers an exception to any other line, and any line to no line. */
function vagueness(line?: string): number {
  return line ? Number(!/Exception|Error:/.test(line)) : 2;
}

function printable(value: string): string {
  return /^\d+$/.test(value) ? formatNumber(Number(value)) : value;
}
