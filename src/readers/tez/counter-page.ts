import type { Stage } from '../../model/stage.js';
import { counterValueOf, savedCellsOf } from '../counter-cells.js';
import { CounterOrder, VALUES_FIRST } from '../counter-order.js';
import type { LineReader, Sink } from '../format.js';
import { Dag } from '../logs/dag.js';
import { countersOf } from '../logs/mapreduce-job.js';

const CELL_BORDER = /<[^<>]{0,500}>|[\s|]+/;
const GROUP = /^(?:org\.apache\.[\w.$]+|(?:TaskCounter|HIVE)\w*)$/;
const NAME = /^[A-Z][A-Z\d]*_[\w.]+$/;
/** As a browser or a spreadsheet writes a number in other languages. A counter has no fraction. */
const GROUPED = /(?<![\w.,])\d{1,3}([ .'\u202f])\d{3}(?:\1\d{3}){0,5}(?![\w.,])/g;
const VERTEX = /_(Map|Reducer)_(\d+)(?:_(?:IN|OUT)PUT_|$)/;

/** Reads counters that were copied or saved from the Tez UI or Hue: a name and then its value, on one line or two. */
export function open(sink: Sink): LineReader {
  const dag = new Dag();
  dag.table.counterGroup = 'totals';
  const order = new CounterOrder();
  let name: string | undefined;
  const take = (cell: string): void => {
    const value = counterValueOf(cell, sink);
    if (name && value !== undefined) dag.count(name, value);
    const isGroup = GROUP.test(cell);
    if (isGroup) dag.table.counterGroup = cell;
    name = !isGroup && NAME.test(cell) ? cell : undefined;
    order.cell(name ? 'name' : value === undefined ? undefined : 'value');
    const [, kind, number] = ((isGroup || name) && VERTEX.exec(cell)) || [];
    if (kind) dag.vertex(`${kind} ${number}`);
  };
  return {
    line(text) {
      const line = text.slice(0, 100_000);
      for (const cell of savedCellsOf(line) ?? copiedCellsOf(line)) if (cell) take(cell);
      order.endRow();
    },
    end() {
      if (order.hasValuesFirst) return sink.damaged(VALUES_FIRST);
      const { counters, stages } = dag.toJob();
      if (!counters) return;
      // Memory is set for all vertices together, so their total is worth judging.
      const { CPU_MILLISECONDS, GC_TIME_MILLIS } = counters;
      const times = countersOf({ CPU_MILLISECONDS, GC_TIME_MILLIS });
      const all: Stage = {
        name: 'all vertices',
        kind: 'map',
        tasks: [],
        taskCount: counters.NUM_SUCCEEDED_TASKS,
        counters: times,
      };
      const hasOwn = stages.some((stage) => stage.counters?.CPU_MILLISECONDS);
      sink.add('summary', {
        job: { engine: 'tez', counters, stages: times && !hasOwn ? [...stages, all] : stages },
      });
    },
  };
}

function copiedCellsOf(line: string): string[] {
  return line.replace(GROUPED, (number) => number.replace(/\D/g, '')).split(CELL_BORDER);
}
