import * as z from 'zod/mini';
import type { Heuristic } from '../diagnosis/api.js';

export interface OptionDescription {
  name: string;
  /** The default. */
  value: unknown;
  /** The default under `--small`, where it differs. */
  small?: unknown;
  description: string;
}

export function describeOptions({ options }: Pick<Heuristic, 'options'>): OptionDescription[] {
  return Object.entries(options).map(([name, schema]) => ({
    name,
    value: z.parse(schema, undefined),
    small: z.globalRegistry.get(schema)?.small,
    description: z.globalRegistry.get(schema)?.description ?? '',
  }));
}
