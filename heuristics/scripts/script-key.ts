import {
  defineHeuristic,
  findKey,
  type Key,
  NO_VERSION,
  type Problem,
  type Settings,
} from '../../src/diagnosis/api.js';
import { hasSetLines, judgeSetLines } from './lib/set-lines.js';
import { intendedKey, isInHive23 } from './lib/spelling.js';

const STOPS = 'Hive stops the script at this line.';
/** Removed keys that Hive still lets through. */
const TOLERATED =
  /^hive\.(enforce\.(bucketing|sorting)|mapred\.supports\.subdirectories|outerjoin\.supports\.filters)$/;

export const scriptKey = defineHeuristic({
  id: 'script-key',
  scope: 'query',
  title: 'A `set` of a key that is misspelt, or not in this Hive version',
  explanation:
    'Hive stops a script at a hive.* key that it does not know, and accepts a wrong mapreduce.* or tez.* key without a warning. A key counts as misspelt only when it differs from a real key by one or two characters. Distributions add keys, so any other unknown key is reported only on Hive 2.3, and never as critical.',
  remedy: 'Correct the key, or remove the line.',
  needs: ['set-lines'],
  options: {},
  appliesTo: hasSetLines,
  judge: ({ query, settings }) =>
    judgeSetLines(query, ({ name }) => {
      const isChecked = name.startsWith('hive.') && settings.flag('hive.conf.validation');
      const key = findKey(name);
      return key ? absentKey(key, isChecked, settings) : unknownKey(name, isChecked, settings);
    }),
});

function absentKey(
  { name, versions = {} }: Key,
  isChecked: boolean,
  settings: Settings,
): Problem | undefined {
  if (settings.mayBe(versions)) return undefined;
  const isRejected = isChecked && !TOLERATED.test(name);
  // A distribution may have taken a key from a later release.
  const isLater = !!versions.since && settings.mustBe({ before: versions.since });
  const where = versions === NO_VERSION ? 'any Hive release' : `Hive ${settings.hiveVersion}`;
  return {
    cause: isRejected ? 'rejected-setting' : 'ignored-setting',
    severity: isRejected ? (isLater ? 'severe' : 'critical') : 'low',
    summary: `${name} does not exist in ${where}. ${isRejected ? STOPS : 'It does nothing.'}`,
    advice: 'Remove the line.',
  };
}

function unknownKey(name: string, isChecked: boolean, settings: Settings): Problem | undefined {
  if (TOLERATED.test(name) || name.includes('${')) return undefined;
  const intended = intendedKey(name);
  if (intended) {
    return {
      cause: 'misspelt-setting',
      severity: isChecked ? (findKey(intended) ? 'critical' : 'severe') : 'moderate',
      summary: `${name} is not a key; did you mean ${intended}? ${isChecked ? STOPS : 'As typed, it does nothing.'}`,
      advice: `Write ${intended}.`,
    };
  }
  if (!isChecked || !settings.hiveVersion?.startsWith('2.3') || isInHive23(name)) return undefined;
  return {
    cause: 'rejected-setting',
    severity: 'severe',
    summary: `${name} does not exist in Apache Hive 2.3. Unless your distribution adds it, ${STOPS}`,
    advice: 'Remove the line. For a variable of your own, use hivevar:NAME.',
  };
}
