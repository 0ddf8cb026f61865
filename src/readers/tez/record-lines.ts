import type { Read } from '../format.js';
import { parseObject } from '../json.js';
import { forEachLine } from '../lines.js';
import { entitiesIn } from './documents.js';
import { TezHistory } from './fold/history.js';

const RECORD_START = /\{("|\s*$)/;
const TASK_RECORD = /^\{(?:"entitytype":"TEZ_TASK_ID",)?"entity":"(task_\w+)"/;

/** Reads one JSON record per line. A broken record does not affect the others. */
function recordReader(encoding: BufferEncoding): Read {
  return async ({ chunks }, sink) => {
    const history = sink.gather(TezHistory);
    const onLine = (line: string, number: number): void => {
      const start = line.search(RECORD_START);
      if (start < 0) return;
      // Two fifths of a history is tasks that repeat the counters of their attempts.
      const taskId = TASK_RECORD.exec(line)?.[1];
      if (taskId && line.includes('}}', line.length - 3) && history.taskOf(taskId, sink)?.isSettled)
        return;
      let record: unknown;
      try {
        record = parseObject(line.slice(start, line.lastIndexOf('}') + 1));
      } catch {
        sink.damaged(`line ${number} is cut off or is not valid JSON`);
      }
      for (const entity of entitiesIn(record)) history.add(entity, sink);
    };
    await forEachLine(chunks, onLine, encoding);
  };
}

/** Its writer keeps only the low byte of each character. */
export const simpleHistory = { read: recordReader('latin1') };
export const entityLog = { read: recordReader('utf8') };
