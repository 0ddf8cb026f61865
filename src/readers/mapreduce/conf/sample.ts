import type { Properties } from './configuration.js';

/** A property, and where its file has it. */
export interface Property {
  name: string;
  /** Only of a wanted property. */
  value: string | undefined;
  start: number;
  end: number;
}

/** A configuration that has been parsed. What another one repeats of it byte for byte needs no parsing. */
export class Sample {
  private readonly bytes: Buffer;
  private readonly places: Map<string | undefined, number>;
  /** How many properties are compared at once from each place. It halves whenever they differ. */
  private readonly strides: number[];
  private place = 0;

  constructor(
    bytes: Buffer,
    readonly properties: Property[],
  ) {
    this.bytes = Buffer.from(bytes);
    this.places = new Map(properties.map(({ name }, place) => [name, place]));
    this.strides = properties.map((_, place) => properties.length - place);
  }

  /**
   * Adds the wanted ones of the properties that are repeated from `from` on, and gives the place
   * after them. `after` names the property before it, unless the file has just begun.
   */
  passRepeats(bytes: Buffer, from: number, after: string | undefined, into: Properties): number {
    const { properties, strides } = this;
    let place = after === undefined ? 0 : (this.places.get(after) ?? this.place - 1) + 1;
    let at = from;
    while (place < properties.length) {
      const stride = strides[place] as number;
      const { start } = properties[place] as Property;
      const { end } = properties[place + stride - 1] as Property;
      const to = at + end - start;
      if (to <= bytes.length && bytes.compare(this.bytes, start, end, at, to) === 0) {
        for (const last = place + stride; place < last; place++) {
          const { name, value } = properties[place] as Property;
          if (value !== undefined) into.set(name, value);
        }
        at = to;
      } else if (stride > 1) strides[place] = stride >> 1;
      else break;
    }
    this.place = place;
    return at;
  }
}
