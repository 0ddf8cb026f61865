import {
  defineHeuristic,
  findKey,
  type Key,
  MIB,
  type Problem,
  toBytes,
  valueProblem,
} from '../../src/diagnosis/api.js';
import { hasSetLines, judgeSetLines } from './lib/set-lines.js';

const JAVA_FLOAT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?[fd]?$/i;
const SHARE = /percent|fraction|slowstart|min\.reduction/;

export const scriptValue = defineHeuristic({
  id: 'script-value',
  scope: 'query',
  title: 'A `set` with a value that Hive rejects or misreads',
  explanation:
    'Sizes must be plain whole numbers: 256MB, 4g or 2.56e8 stop the script or fail the job. A boolean other than true or false is ignored, quotes become part of a value, and a fraction must be written as 0.5, not as 50. A missing semicolon makes the next statement part of the value.',
  remedy: 'Write the plain value, without unit or quotes.',
  needs: ['set-lines'],
  options: {},
  appliesTo: hasSetLines,
  judge: ({ query }) =>
    judgeSetLines(query, ({ name, value }) => {
      const key = findKey(name);
      const fault = key && value && !value.includes('${') && faultOf(key, value);
      const [typed] = value?.split('\n') ?? [];
      if (!fault) return undefined;
      return {
        ...fault,
        cause: 'bad-setting-value',
        summary: `${name}=${typed?.slice(0, 60)} ${fault.summary}`,
      };
    }),
});

function faultOf(key: Key, value: string): Omit<Problem, 'cause'> | undefined {
  const { name, type } = key;
  if (
    value.includes('\n') &&
    (type !== 'text' || /\n\s*(set|select|insert|with|create|use)\s/i.test(value))
  )
    return {
      severity: 'critical',
      summary: 'has no semicolon, so the next line is part of its value.',
      advice: 'End it with a semicolon.',
    };
  if (type === 'text') {
    const isQuoted = /^['"]/.test(value) && !name.endsWith('opts');
    return isQuoted
      ? {
          severity: 'severe',
          summary: 'keeps its quotes as part of the value.',
          advice: 'Remove the quotes.',
        }
      : undefined;
  }
  if (type === 'float' && JAVA_FLOAT.test(value)) {
    const share = Number.parseFloat(value);
    if (!SHARE.test(name) || share <= 2) return undefined;
    return {
      severity: 'severe',
      summary: 'must be a fraction between 0 and 1, not a percentage.',
      advice: `Write ${share / 100}.`,
    };
  }
  if (!valueProblem(key, value.replace(/^\+/, ''))) return undefined;
  if (type === 'bool')
    return {
      severity: 'moderate',
      summary: 'is neither true nor false, so the default is used.',
      advice: 'Write true or false.',
    };
  const plain = plainNumber(name, value);
  return {
    severity: 'critical',
    summary: `is not a plain ${type === 'float' ? 'number' : `whole number that fits a Java ${type}`}, so the query fails.`,
    advice: plain && !valueProblem(key, plain) ? `Write ${plain}.` : undefined,
  };
}

/** What was meant, in the unit of the key: MiB where its name says so, else bytes. */
function plainNumber(name: string, value: string): string | undefined {
  const [, number, unit] =
    /^([\d.]{1,20}(?:e\d{1,2})?) ?(?:([kmgt])i?b?)?$/i.exec(value.replace(/['",_]/g, '')) ?? [];
  const isInMb = /[.-]mb$|container\.size$/.test(name);
  return number && String(Math.round(toBytes(Number(number), unit) / (unit && isInMb ? MIB : 1)));
}
