import { SECOND } from '../../model/units.js';
import {
  causeIn,
  collection,
  decimal,
  NUMBER,
  SIZE,
  type Stamp,
  setHeap,
  setStarved,
} from './pause.js';
import type { Recorder } from './recorder.js';
import { LONG_PAUSE_MS } from './run.js';

/** The messages that matter, after `GC(n) ` and generational ZGC's `Y: `. */
const MESSAGE =
  /GC\(\d+\) (?:\w: )?(?:(Pause )|(To-space exhausted|Promotion failed)|(User=)|(Concurrent Reset \d)|((?:Garbage|Major|Minor) Collection|Concurrent cleanup) )/y;
const PAUSE_END = new RegExp(` (?:${SIZE}->${SIZE}\\(${SIZE}\\) )?(${NUMBER})ms\\s*$`, 'g');
const CYCLE_HEAP = new RegExp(` ${SIZE}(?:\\(\\d+%\\))?->${SIZE}\\((?:${SIZE}|\\d+%)\\)`);
const STALL = new RegExp(`Allocation Stall \\(.{0,200}\\) (${NUMBER})ms`);

/** `uptimemillis` and `timemillis` look alike, but no JVM has been up for ten years. */
const EPOCH_FROM_MS = 3e11;
const LATEST_MS = 1e14;

/** Reads the logs of JDK 9 and later, with any choice of decorators. */
export class UnifiedParser {
  private hasFailed = false;
  private hasSwept = false;

  constructor(private readonly recorder: Recorder) {}

  /** False for a line that belongs to no collection. */
  line(text: string): boolean {
    const start = text.indexOf('GC(');
    if (start < 0) return false;
    MESSAGE.lastIndex = start;
    const message = MESSAGE.exec(text);
    if (!message) return true;
    const { last } = this.recorder;
    if (message[1]) this.readPause(text, start, MESSAGE.lastIndex);
    else if (message[2]) this.hasFailed = true;
    else if (message[4]) this.hasSwept = true;
    else if (message[5]) this.readCycle(text, start, message[5]);
    else if (last && last.ms >= LONG_PAUSE_MS) setStarved(last, text);
    return true;
  }

  /** ZGC makes a thread wait for memory, and goes on. */
  readStall(text: string): void {
    const stall = STALL.exec(text);
    if (!stall) return;
    const event = collection('stall', decimal(stall[1]), stampOf(text, stall.index), true);
    event.cause = 'allocation-stall';
    this.recorder.add(event);
  }

  private readPause(text: string, start: number, name: number): void {
    PAUSE_END.lastIndex = name;
    const end = PAUSE_END.exec(text);
    // The line that announces a pause has no duration.
    if (!end) return;
    const kind = text.startsWith('Full', name) ? 'full' : 'pause';
    const event = collection(kind, decimal(end[7]), stampOf(text, start), true);
    const title = text.slice(name, end.index);
    event.cause = causeIn(title);
    if (this.hasFailed && (!event.cause || event.cause === 'humongous')) {
      const isCms = this.recorder.traits.collector === 'CMS';
      event.cause = isCms ? 'concurrent-mode-failure' : 'evacuation-failure';
    }
    setHeap(event, end);
    event.sweptOld ||= this.hasSwept || /^(?:Young \()?Mixed|^Degenerated/.test(title);
    this.hasFailed = false;
    this.hasSwept = false;
    this.recorder.add(event);
  }

  /** ZGC and Shenandoah give the heap at the end of a concurrent cycle, not with a pause. */
  private readCycle(text: string, start: number, name: string): void {
    const sizes = CYCLE_HEAP.exec(text);
    if (!sizes) return;
    const event = collection('concurrent', 0, stampOf(text, start), true);
    setHeap(event, sizes);
    event.sweptOld = name !== 'Minor Collection';
    this.recorder.add(event);
  }
}

/** From the decorators, which end before `end`. They are told apart by their shapes. */
export function stampOf(text: string, end: number): Stamp {
  const stamp: Stamp = { uptimeMs: undefined, date: undefined };
  for (let open = text.indexOf('['); open >= 0 && open < end; open = text.indexOf('[', open + 1)) {
    let close = text.indexOf(']', open);
    if (close < 0) break;
    while (text[close - 1] === ' ') close--;
    if (text[open + 11] === 'T' && text[open + 5] === '-')
      stamp.date ??= text.slice(open + 1, close);
    else if (text[close - 1] === 's') {
      const ms = millisecondsIn(text, open + 1, close);
      if (ms < EPOCH_FROM_MS) stamp.uptimeMs ??= ms;
      else if (ms < LATEST_MS) stamp.date ??= new Date(ms).toISOString().replace('Z', '+0000');
    }
    if (stamp.date && stamp.uptimeMs !== undefined) break;
  }
  return stamp;
}

/** Of `1.5s`, `1500ms` or `1500000000ns`. */
function millisecondsIn(text: string, start: number, end: number): number {
  if (text[end - 2] === 'm') return decimal(text, start, end - 2);
  if (text[end - 2] === 'n') return decimal(text, start, end - 2) / 1e6;
  return decimal(text, start, end - 1) * SECOND;
}
