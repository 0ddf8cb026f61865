import type { Counters } from '../../../model/index.js';
import { amountOf, listOf } from '../../values.js';
import { nestedOf } from '../fields.js';

/** These groups repeat the main one, for each edge or table. */
const PER_EDGE_GROUP = 'TaskCounter_';

type Counter = [name: string, value: number];

/** From JSON or from the text of a log. Undefined when there are none. */
export function countersOf(recorded: unknown): Counters | undefined {
  const isLogText = typeof recorded === 'string' && recorded.startsWith('Counters:');
  return isLogText ? countersOfText(recorded) : column(recorded, 'counterValue');
}

/** The largest value in any one task, which a vertex records from Tez 0.10. */
export function counterMaximaOf(recorded: unknown): Counters | undefined {
  return column(recorded, 'counterMaxValue');
}

function column(recorded: unknown, key: string): Counters | undefined {
  const counters: Counter[] = [];
  for (const group of listOf(nestedOf(recorded).counterGroups)) {
    if (String(group.counterGroupName).startsWith(PER_EDGE_GROUP)) continue;
    for (const counter of listOf(group.counters)) {
      const name = counter.counterName;
      const value = amountOf(counter[key]);
      if (typeof name !== 'string' || value === undefined) continue;
      counters.push([name, value]);
    }
  }
  return collect(counters);
}

/** `Counters: 2, group, NAME=1, NAME=0`. Zeros are dropped, as the other formats drop them. */
function countersOfText(text: string): Counters | undefined {
  const counters: Counter[] = [];
  let isRepeat = false;
  for (const piece of text.split(', ')) {
    const equals = piece.lastIndexOf('=');
    if (equals < 0) isRepeat = piece.startsWith(PER_EDGE_GROUP);
    if (equals < 0 || isRepeat) continue;
    const value = amountOf(piece.slice(equals + 1));
    if (!value) continue;
    counters.push([piece.slice(0, equals), value]);
  }
  return collect(counters);
}

function collect(counters: Counter[]): Counters | undefined {
  return counters.length > 0 ? Object.fromEntries(counters) : undefined;
}
