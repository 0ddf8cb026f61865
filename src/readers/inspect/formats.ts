import { KIB } from '../../model/units.js';
import { OPEN_OBJECT } from '../ascii.js';
import type { Format, Head } from '../format.js';

/** Room for a prompt, or for what a Hive client prints before its rows. */
const PREAMBLE_BYTES = 16 * KIB;

/** Every input is asked, so only JSON is searched in full, and nothing is decoded. */
function namesVersion({ bytes }: Head): boolean {
  const searched = bytes[0] === OPEN_OBJECT ? bytes : bytes.subarray(0, PREAMBLE_BYTES);
  return searched.includes('"modelVersion"');
}

export const INSPECT_FORMATS: Format[] = [
  {
    name: 'model-lines',
    recognises: (head) => namesVersion(head) && /\{""?modelVersion""?:1,""?source"/.test(head.text),
    load: () => import('./model-lines.js'),
  },
  {
    name: 'model',
    recognises: (head) => namesVersion(head) && /"modelVersion"\s*:/.test(head.json),
    load: () => import('./model-json.js'),
  },
];
