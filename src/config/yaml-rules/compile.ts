import type * as z from 'zod/mini';
import {
  findKey,
  grade,
  type Heuristic,
  type Steps,
  set,
  steps,
  type Verdict,
  valueProblem,
} from '../../diagnosis/api.js';
import { messageOf } from '../../model/user-error.js';
import type { Mistakes } from '../mistakes.js';
import { settingProblem } from '../setting-problem.js';
import { unknownSetting } from '../suggest.js';
import { celTypeOf, environmentFor } from './environment.js';
import { compileExpression, type Expression, type Subject, UnknownValue } from './expression.js';
import { yamlRuleSchema } from './schema.js';
import { asProse, asValue, compileTemplate, type Template } from './template.js';

type Written = z.infer<typeof yamlRuleSchema>;
type Complain = (path: string[], message: string) => void;

interface Compiled {
  when?: Expression;
  measure?: Expression;
  message?: Template;
  advice?: Template;
  settings: [name: string, value?: Template][];
}

const TYPE_NAMES: Record<string, string> = {
  bool: 'true or false',
  double: 'a number',
  string: 'text',
};

export function addYamlRules(heuristics: Heuristic[], listed: unknown[], mistakes: Mistakes): void {
  for (const [index, entry] of listed.entries()) {
    const at = ['customRules', index];
    const complain: Complain = (path, message) => mistakes.add([...at, ...path], message);
    const written = mistakes.check(yamlRuleSchema, entry, at);
    if (!written) continue;
    if (heuristics.some(({ id }) => id === written.id))
      complain(['id'], `there is already a rule ${written.id}`);
    heuristics.push(toHeuristic(written, compile(written, complain)));
  }
}

function compile(written: Written, complain: Complain): Compiled {
  const environment = environmentFor(written.scope);
  const expression = (source: string): Expression =>
    compileExpression(source, written.scope, environment);
  const template = (text: string): Template => compileTemplate(text, expression);
  const attempt = <Result>(path: string[], action: () => Result): Result | undefined => {
    try {
      return action();
    } catch (error) {
      complain(path, messageOf(error));
      return undefined;
    }
  };
  const field = <Result>(
    name: 'when' | 'measure' | 'message' | 'advice',
    make: (source: string) => Result,
  ): Result | undefined => {
    const source = written[name];
    return source === undefined ? undefined : attempt([name], () => make(source));
  };
  return {
    when: field('when', (source) => ofType('bool', expression(source))),
    measure: field('measure', (source) => ofType('double', expression(source))),
    message: field('message', template),
    advice: field('advice', template),
    settings: Object.entries(written.settings).map(([name, value]) => [
      name,
      attempt(['settings', name], () => fitForKey(name, template(String(value)))),
    ]),
  };
}

function ofType(wanted: string, expression: Expression): Expression {
  if (expression.type === wanted) return expression;
  const found = TYPE_NAMES[expression.type] ?? expression.type;
  throw new Error(`must give ${TYPE_NAMES[wanted]}, but gives ${found}`);
}

function fitForKey(name: string, template: Template): Template {
  const key = findKey(name);
  if (!key) throw new Error(unknownSetting(name));
  const [first, second] = template;
  if (typeof first === 'object' && !second && key.type !== 'text') ofType(celTypeOf(key), first);
  const sample = template.map((piece) => (typeof piece === 'string' ? piece : '1')).join('');
  const isComputedFlag = key.type === 'bool' && typeof first === 'object' && !second;
  const problem = !isComputedFlag && (settingProblem(name, sample) ?? valueProblem(key, sample));
  if (problem) throw new Error(problem);
  return template;
}

function toHeuristic(written: Written, compiled: Compiled): Heuristic {
  const { id, scope, title, when, measure } = written;
  const tests = [when && `Applies when ${when}.`, measure && `Graded by ${measure}.`];
  return {
    id,
    scope,
    title: title ?? written.message,
    explanation: tests.filter(Boolean).join(' '),
    remedy: written.advice ?? 'The rule gives none.',
    needs: 'The values that its expressions use.',
    options: written.steps ? { steps: steps(written.steps, `Values of ${measure}`) } : {},
    judge(subject, options) {
      try {
        return judge(written, compiled, subject as Subject, options.steps as Steps);
      } catch (error) {
        if (!(error instanceof UnknownValue)) throw error;
        return { lacks: `${error.message}: the input does not give it` };
      }
    },
  };
}

function judge(written: Written, compiled: Compiled, subject: Subject, at: Steps): Verdict<string> {
  const { when, measure, message = [], advice, settings } = compiled;
  if (when && !when.evaluate(subject)) return undefined;
  const severity = written.severity ?? grade(Number(measure?.evaluate(subject)), at);
  if (severity === 'none') return undefined;
  const values = settings.map(([name, template = []]) => {
    const value = asValue(template, subject, findKey(name)?.type === 'float');
    const problem = settingProblem(name, value);
    if (problem) throw new Error(`${name} ${problem}`);
    return [name, value];
  });
  return {
    cause: written.id,
    severity,
    summary: asProse(message, subject),
    advice: advice && asProse(advice, subject),
    proposals: [set(Object.fromEntries(values))],
  };
}
