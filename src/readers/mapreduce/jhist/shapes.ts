import { isDeepStrictEqual } from 'node:util';
import { KIB } from '../../../model/units.js';
import type { ParsedEvent } from './event.js';
import type { Line } from './line.js';
import { Shape } from './shape.js';
import { TextCounters } from './text-counters.js';

const MAX_SHAPES = 96;
/** A small history is parsed in less time than shapes take to learn and to compile. */
export const LEARN_AFTER_BYTES = 512 * KIB;
const OPENING = '{"type":"';

/** The shapes seen in one run. The next job's history is likely to have the same. */
export class Shapes {
  private readonly shapes: Shape[] = [];
  private readonly counters = new Map<string, TextCounters>();
  private parsedBytes = 0;

  /** The shape of this line, with the line's values in its event. */
  match(line: Line): Shape | undefined {
    const { shapes } = this;
    for (let index = 0; index < shapes.length; index++) {
      const shape = shapes[index] as Shape;
      if (!shape.match(line)) continue;
      // Common shapes move ahead of rare ones, because a wrong shape fails only late in the line.
      if (index > 0) {
        shapes[index] = shapes[index - 1] as Shape;
        shapes[index - 1] = shape;
      }
      return shape;
    }
    return undefined;
  }

  /** A shape is kept only if it reads its own line as the parser did. */
  learn(line: Line, parsed: ParsedEvent): void {
    this.parsedBytes += line.end - line.start;
    if (this.parsedBytes < LEARN_AFTER_BYTES) return;
    const opening = line.bytes.toString('latin1', line.start, line.start + OPENING.length);
    if (opening !== OPENING) return;
    const shape = new Shape(parsed, (place) => this.countersOf(place));
    if (!shape.match(line) || !isDeepStrictEqual(shape.event, parsed.event)) return;
    if (this.shapes.unshift(shape) > MAX_SHAPES) this.shapes.pop();
  }

  private countersOf(place: string): TextCounters {
    const counters = this.counters.get(place) ?? new TextCounters();
    this.counters.set(place, counters);
    return counters;
  }
}
