import { compareText, type Heuristic } from '../src/diagnosis/api.js';
import * as rules from './rules.js';

export const BUILT_IN_RULES: Heuristic[] = Object.values(rules)
  .flat()
  .sort((a, b) => compareText(a.id, b.id));
