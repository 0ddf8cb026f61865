import { hash } from 'node:crypto';
import { groupBy } from '../../model/order.js';
import type { Plan } from '../../model/plan.js';
import type { LineReader, Sink } from '../format.js';
import { afterPrompt, Echo, EXPLAIN, LEADING_COMMENTS, unframed } from '../transcript.js';
import { outlineOfFragment, startsFragment } from './fragment.js';
import { itemsOfJson, Outliner } from './outline.js';
import { readJsonPlan, readStagePlan } from './stage-plan.js';
import { readUserPlan } from './user-plan.js';

interface Reading {
  form: 'stages' | 'user' | 'json' | 'fragment';
  line: number;
  statement: string;
  id?: string;
  /** The indentation of the whole plan, as it was pasted. */
  margin: number;
  lines: string[];
}

const STAGES_START =
  /(?:^ *|EXPLAIN output for queryid (\S+) : )STAGE DEPENDENCIES:|^ *STAGE PLANS:/;
const USER_START = /^ *(?:Vertex dependency in |Plan (?:not )?optimized by CBO|Stage-0$)/;
const USER_LINE =
  /^[ |]*(?:<-(?:Map|Reducer|Union) \d+ \[|(?:<-)?[A-Z][A-Za-z _]{2,30} \[[A-Z]+_\d+\](?: \(rows|$)|(?:Map|Reducer) \d+ (?:vectorized|llap)[ ,a-z]*$)/;
/** The lines that a plan has at its margin; any other ends it. Hive's tests mask some with `#`. */
const AT_MARGIN = /^(?:STAGE PLANS:|Stage-\d|Vertex dependency|(?:Map|Reducer|Union) \d+ <-|#)/;

/** Reads every EXPLAIN in a file or a transcript. */
export function open(sink: Sink): LineReader {
  const echo = new Echo();
  let reading: Reading | undefined;
  /** A plan that is printed again says nothing new, and must not take memory. */
  const added = new Set<string>();

  const close = (): void => {
    if (reading) {
      const { id, statement, lines } = reading;
      const digest = hash('sha1', `${id}\n${statement}\n${lines.join('\n')}`);
      if (!added.has(digest) && add(reading, sink)) added.add(digest);
    }
    reading = undefined;
  };
  const start = (text: string, line: number): void => {
    const stages = STAGES_START.exec(text);
    const isJson = /^\s*\{(?:\s*$|.*?"(?:STAGE PLANS|input_partitions)")/.test(text);
    const whole = stages ? 'stages' : isJson ? 'json' : USER_START.test(text) && 'user';
    const form = whole || (USER_LINE.test(text) ? 'user' : startsFragment(text) && 'fragment');
    if (!form) return;
    const first = stages?.[1] ? 'STAGE DEPENDENCIES:' : text;
    // A part of a plan goes on further left than it starts.
    const margin = whole ? first.search(/\S/) : 0;
    reading = {
      form,
      line,
      statement: echo.take().replace(LEADING_COMMENTS, ''),
      id: stages?.[1],
      margin,
      lines: [first],
    };
    if (isJson && text.trim() !== '{') close();
  };

  return {
    line(raw, number) {
      const text = unframed(raw);
      if (reading && continues(reading, text) && afterPrompt(raw) === undefined) {
        reading.lines.push(text);
        if (reading.form === 'json' && text.search(/\S/) === reading.margin) close();
        return;
      }
      close();
      start(text, number);
      if (!reading) echo.line(raw);
    },
    end: close,
  };
}

function continues({ form, margin }: Reading, text: string): boolean {
  if (form === 'fragment' && STAGES_START.test(text)) return false;
  const indent = text.search(/\S/);
  if (indent < 0 || indent > margin) return true;
  if (form === 'json') return text.trim() === '}';
  return (
    AT_MARGIN.test(text.trimStart()) ||
    (form === 'user' ? USER_LINE.test(text) : form === 'fragment' && startsFragment(text))
  );
}

/** Whether it added a whole plan. */
function add(reading: Reading, sink: Sink): boolean {
  const { form, line, statement, id, lines } = reading;
  const mentions = (text: string): boolean => lines.some((each) => each.includes(text));
  if (form === 'json' && !mentions('"STAGE PLANS"') && !mentions('"input_partitions"'))
    return false;
  if (form === 'fragment' && !mentions('Operator')) return false;
  const plan = form === 'json' ? planOfJson(lines.join('\n')) : planOfText(reading);
  const isCut = !plan || isMissingVertices(plan) || (form === 'stages' && isMissingStages(lines));
  if (isCut) sink.damaged(`line ${line}: the plan is cut off`);
  // The plan of a DDL statement holds nothing to judge, nor does a logged one that runs no job.
  const hasWork = plan && (id ? plan.engine : plan.stages.length > 0);
  if (!plan || !(hasWork || plan.partitionsRead)) return false;
  const text = id || EXPLAIN.test(statement) ? statement.replace(EXPLAIN, '').trim() : undefined;
  sink.add('log', {
    query: { id, text: text?.replace(/ ?;$/, '') || undefined, engine: plan.engine, plan },
  });
  return !isCut;
}

function isMissingStages(lines: string[]): boolean {
  const naming = lines.filter((line) => line.includes('Stage-'));
  const namesIn = (pattern: RegExp): string[] =>
    naming.flatMap((line) => pattern.exec(line.trim())?.[1] ?? []);
  const printed = new Set(namesIn(/^Stage: (Stage-\d+)/));
  return printed.size === 0 || namesIn(/^(Stage-\d+)/).some((name) => !printed.has(name));
}

function isMissingVertices({ stages }: Plan): boolean {
  const names = new Set(stages.map(({ name }) => name));
  return stages.some(({ edges = [] }) => edges.some(({ from }) => !names.has(from)));
}

function planOfText({ form, lines }: Reading): Plan {
  if (form === 'fragment') {
    const { root, namesEngine } = outlineOfFragment(lines);
    return { ...readStagePlan(root), ...(!namesEngine && { engine: undefined }) };
  }
  const outliner = new Outliner();
  for (const line of lines) {
    const indent = line.search(/[^\s|]/);
    if (indent < 0 || line[indent] === '#') continue;
    // An input's arrow may stand right below the operator that reads it.
    outliner.add(indent + Number(line.startsWith('<-', indent)), line.slice(indent).trimEnd());
  }
  return form === 'user' ? readUserPlan(outliner.root) : readStagePlan(outliner.root);
}

function planOfJson(text: string): Plan | undefined {
  let json: { input_partitions?: unknown };
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!json.input_partitions) return readJsonPlan(json);
  const tables = itemsOfJson(json.input_partitions).flatMap(
    (item) => /^partitionName (\w+@\w+)@/.exec(item.text)?.[1]?.replace('@', '.') ?? [],
  );
  const counts = [...groupBy(tables, String)].map(([table, all]) => [table, all.length]);
  return { stages: [], partitionsRead: Object.fromEntries(counts) };
}
