import { SaxesParser } from 'saxes';
import { BUILT_IN_RULES } from '../../heuristics/index.js';
import { analyzeWithModel } from '../../src/analyze.js';
import { REPORT_FORMATS } from '../../src/report/formats.js';
import { probe } from '../config/support.js';
import { modelSource } from '../support/builders.js';

/** A rule that returns this verdict, or what this function makes of each subject. */
export function ruleSaying(id, verdict, scope = 'query') {
  return { ...probe, id, scope, judge: typeof verdict === 'function' ? verdict : () => verdict };
}

export function problem(severity, fields = {}) {
  return { cause: 'test', severity, summary: `It is ${severity}.`, ...fields };
}

/** By these rules alone. */
export function analysisOf(model, ...plugins) {
  const rules = Object.fromEntries(BUILT_IN_RULES.map(({ id }) => [id, 'off']));
  return analyzeWithModel([modelSource(model)], { plugins, config: { rules } });
}

export async function rendered(format, { report, ...batch }, options = {}) {
  const { render } = await REPORT_FORMATS[format]();
  const defaults = { width: 100, color: false, verbose: false, failOn: 'critical', batch };
  const output = render(report, { ...defaults, ...options });
  return typeof output === 'string' ? output : [...output].join('');
}

/** Every element, in order. Throws unless the XML is well formed. */
export function elementsOf(xml) {
  const [all, open] = [[], []];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const element = { ...attributes, tag: name, text: '', children: [] };
    open.at(-1)?.children.push(element);
    all.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    if (open.length > 0) open.at(-1).text += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return all;
}
