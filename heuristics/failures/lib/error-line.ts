const MAX_LENGTH = 300;

const THROWABLE = /(?:[a-z][\w$]{0,40}\.){1,12}[A-Z][\w$]{0,80}(?:Exception|Error)\b(?=[:(]|$)/g;

/** Lines that only say that something failed, or that clean up after it. */
const WITHOUT_CAUSE =
  /^(?:at |\.\.\. \d+ |\|- |[-\],\s]*$|Container (?:killed|exited)|Task failed|Job failed as|Status: |Vertex (?:killed|re-running)|DAG (?:did not|failed due)|Error running hive query|Failed to execute tez graph)|return code -?\d+ from [\w.]{1,100}(?: \(state=\w*,code=-?\d+\)$|$|[:,'"])/;

/** The place where a sentence or a bracketed report starts. */
const SENTENCE_START = /^.*(?:\n|\. |=\[|\] ?(?=[A-Z]))/s;
const LEAD_LENGTH = 160;

/** The last `Caused by`, else the first exception, else the first line that may name a cause. */
export function innermostLine(text: string): string | undefined {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !WITHOUT_CAUSE.test(line));
  const line =
    lines.findLast((each) => each.includes('Caused by: ')) ??
    lines.find((each) => each.search(THROWABLE) >= 0) ??
    lines[0];
  return line && unwrap(line);
}

/** The line that holds this position, from the start of that sentence. */
export function lineAt(text: string, index: number): string {
  const before = text.slice(Math.max(0, index - LEAD_LENGTH), index);
  const lead = before.replace(
    index <= LEAD_LENGTH || SENTENCE_START.test(before) ? SENTENCE_START : /^\S*/,
    '',
  );
  const [rest = ''] = text.slice(index, index + 2 * MAX_LENGTH).split('\n', 1);
  return unwrap(lead + rest);
}

/** Each wrapper repeats the message of its cause, so the last exception on a line is the cause. */
function unwrap(line: string): string {
  const inner = line
    .slice([...line.matchAll(THROWABLE)].at(-1)?.index ?? 0)
    .trim()
    .replace(/^Error: /, '');
  return inner.length > MAX_LENGTH ? `${inner.slice(0, MAX_LENGTH - 3)}...` : inner;
}
