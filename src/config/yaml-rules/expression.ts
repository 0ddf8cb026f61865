import { type ASTNode, type Environment, EvaluationError } from '@marcbachmann/cel-js';
import { findKey, type Settings, type Subjects } from '../../diagnosis/api.js';
import { messageOf } from '../../model/user-error.js';
import { didYouMean, unknownKey, unknownSetting } from '../suggest.js';
import { CONSTANTS, celTypeOf } from './environment.js';
import type { YamlScope } from './schema.js';
import { withTimeLimit } from './time-limit.js';
import { VARIABLES } from './variables.js';

export type Subject = Subjects[YamlScope];

export interface Expression {
  /** The CEL type of its value, with `double` for every number. */
  type: string;
  evaluate(subject: Subject): unknown;
}

/** An expression needs a value that the input does not hold. The message names it. */
export class UnknownValue extends Error {}

type Read = [variable: string, field: string, read: (subject: Subject) => unknown];

/** With a pattern or nested loops, a short expression can run for years. */
const UNBOUNDED = ['matches', 'all', 'exists', 'exists_one', 'map', 'filter', 'bind'];

/** Throws what is wrong with the expression, in words. */
export function compileExpression(
  source: string,
  scope: YamlScope,
  environment: Environment,
): Expression {
  const run = inWords(() => environment.parse(source));
  const nodes = nodesIn(run.ast);
  const reads = nodes.flatMap((node) => readsOf(node, scope));
  const { type = 'dyn', error } = run.check();
  if (error) {
    const typed = source.slice(error.range?.start, error.range?.end);
    const known = [...Object.keys(VARIABLES[scope]), 'settings', ...Object.keys(CONSTANTS)];
    const hint = didYouMean(typed, known) || `; a ${scope} rule has ${known.join(', ')}`;
    throw new Error(error.summary + (error.code === 'unknown_variable' ? hint : ''));
  }
  for (const node of nodes) refuseTraps(node);
  const isUnbounded = nodes.some((node) => node.op === 'rcall' && UNBOUNDED.includes(node.args[0]));
  const runInTime = isUnbounded ? withTimeLimit(run) : run;
  return {
    type: type === 'int' ? 'double' : type,
    evaluate(subject) {
      const context: Record<string, Record<string, unknown>> = {};
      for (const [variable, field, read] of reads)
        context[variable] = { ...context[variable], [field]: read(subject) };
      const value = inWords(() => runInTime(context));
      if (typeof value === 'number' && !Number.isFinite(value)) throw new UnknownValue(source);
      return typeof value === 'bigint' ? Number(value) : value;
    },
  };
}

function inWords<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (error instanceof EvaluationError && error.code === 'no_such_key' && error.node?.input)
      throw new UnknownValue(error.node.input.slice(error.node.start, error.node.end));
    throw new Error(messageOf(error).split('\n')[0]);
  }
}

function nodesIn(tree: unknown): ASTNode[] {
  if (Array.isArray(tree)) return tree.flatMap(nodesIn);
  const node = tree as ASTNode | undefined;
  return node?.op ? [node, ...nodesIn(node.args)] : [];
}

/** Fields are checked here, since CEL's own check passes a typo inside `has()`. */
function readsOf(node: ASTNode, scope: YamlScope): Read[] {
  if ((node.op !== '.' && node.op !== '[]') || node.args[0].op !== 'id') return [];
  const variable = node.args[0].args;
  const field = node.op === '.' ? node.args[1] : node.args[1].args;
  if (variable === 'settings') {
    if (node.op === '.' || node.args[1].op !== 'value')
      throw new Error('write a setting as settings["its.full.name"]');
    const name = String(field);
    if (!findKey(name)) throw new Error(unknownSetting(name));
    return [[variable, name, ({ settings }) => typedSetting(settings, name)]];
  }
  const fields = VARIABLES[scope][variable];
  if (!fields) return [];
  const name = String(field);
  const read = Object.hasOwn(fields, name) && fields[name]?.[1];
  if (!read) throw new Error(`${variable}.${name}: ${unknownKey(name, Object.keys(fields))}`);
  return [[variable, name, (subject) => read(subject[variable as never])]];
}

function typedSetting(settings: Settings, name: string): unknown {
  const text = settings.text(name);
  const type = celTypeOf(settings.key(name));
  if (text === undefined || type === 'string') return text;
  return type === 'bool' ? settings.flag(name) : settings.number(name);
}

/** Valid CEL that would give a wrong result without an error, or fail only on a real job. */
function refuseTraps(node: ASTNode): void {
  const isWhole = ({ args }: ASTNode): boolean => typeof args === 'bigint';
  if (node.op === '/' && node.args.every(isWhole))
    throw new Error(`CEL rounds ${node.args[0].args} / ${node.args[1].args} down: write a decimal`);
  const pattern = node.op === 'rcall' && node.args[0] === 'matches' && node.args[2][0]?.args;
  if (typeof pattern === 'string') new RegExp(pattern);
}
