import type { Settings } from '../settings.js';
import { newConflict } from './conflicts.js';

export type Line = [name: string, value: string];

/**
 * HiveServer2 may refuse any line, and the script then stops. This orders the lines so that the
 * settings are sound after each one, and keeps their order where it can. Undefined if no order does.
 */
export function inSafeOrder(lines: Line[], settings: Settings): Line[] | undefined {
  const ordered: Line[] = [];
  while (ordered.length < lines.length) {
    const next = lines.find(
      (line) =>
        !ordered.includes(line) &&
        !newConflict(settings, settings.with(Object.fromEntries([...ordered, line]))),
    );
    if (!next) return undefined;
    ordered.push(next);
  }
  return ordered;
}
