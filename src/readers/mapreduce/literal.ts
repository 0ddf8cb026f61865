export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

const WORD_BYTES = 8;

/** Bytes that are expected again, compared eight at a time and without making a string. */
export class Literal {
  readonly length: number;
  /** The last word overlaps the one before. No text reads as NaN or -0, so equal means equal. */
  private readonly words: number[] = [];
  /** The first bytes, which are all of a literal shorter than a word. */
  private readonly short: number[];

  constructor(bytes: Buffer) {
    this.length = bytes.length;
    const last = bytes.length - WORD_BYTES;
    this.short = [...bytes.subarray(0, WORD_BYTES - 1)];
    for (let at = 0; last >= 0 && at < bytes.length; at += WORD_BYTES)
      this.words.push(bytes.readDoubleLE(Math.min(at, last)));
  }

  /** The caller makes sure that the view has room for it. */
  isAt(view: DataView, start: number): boolean {
    const { words, short, length } = this;
    if (length < WORD_BYTES) {
      for (let at = 0; at < length; at++) if (view.getUint8(start + at) !== short[at]) return false;
      return true;
    }
    const last = words.length - 1;
    for (let index = 0; index < last; index++)
      if (view.getFloat64(start + index * WORD_BYTES, true) !== words[index]) return false;
    return view.getFloat64(start + length - WORD_BYTES, true) === words[last];
  }
}
