import type { Jvm, JvmPoint, LongPause, PauseCause, PauseTally } from '../../model/jvm.js';
import { MINUTE, SECOND } from '../../model/units.js';
import { Series } from '../series.js';
import { type Collection, parseDate, type Stamp } from './pause.js';
import { absorbPoint, addTally, count, emptyTally } from './totals.js';

export const LONG_PAUSE_MS = SECOND;
const SPELL_MS = 5 * MINUTE;
const MAX_POINTS = 240;
const MAX_LONG_PAUSES = 500;

/** These start a full collection however much of the heap is free. */
const NOT_FOR_LACK_OF_HEAP: unknown[] = ['system-gc', 'diagnostic', 'metaspace', 'host-stall'];
const FAILURES: unknown[] = ['concurrent-mode-failure', 'evacuation-failure', 'allocation-stall'];

/** What a log says about the JVM itself. */
export type Traits = Pick<
  Jvm,
  'role' | 'engine' | 'applicationId' | 'containerId' | 'collector' | 'fromMonitor' | 'maxHeapBytes'
>;

/** The running totals of one JVM. Its size does not depend on the length of the log. */
export class JvmRun {
  /** On the log's own clock: uptime if it has that, else the date. */
  firstMs?: number;
  lastMs = 0;
  hasUptime = false;
  /** The log shows the JVM starting, so this continues no other file. */
  isFromStart = false;
  start?: ReturnType<typeof parseDate>;

  readonly all = emptyTally();
  private fullGcs = 0;
  private readonly causes: Partial<Record<PauseCause, PauseTally>> = {};
  private readonly forced = emptyTally();
  private spell = emptyTally();
  private spellEndMs = -1;
  private worstSpell = this.spell;
  private committedBytes = 0;
  private peakLiveBytes = 0;
  private readonly timeline = new Series<JvmPoint>(MAX_POINTS, ({ atMs }) => atMs, absorbPoint);
  private longPauses: LongPause[] = [];

  constructor(public traits: Traits) {}

  /** Starts the clock, `earlierMs` before this stamp. */
  begin(stamp: Stamp, clockMs: number, earlierMs = 0): void {
    this.firstMs = clockMs - earlierMs;
    this.lastMs = this.firstMs;
    this.hasUptime = stamp.uptimeMs !== undefined;
    this.start = stamp.date ? parseDate(stamp.date) : undefined;
    if (this.start) this.start.epochMs -= earlierMs;
  }

  add(event: Collection, clockMs?: number): void {
    const { kind, ms, cause, beforeBytes, afterBytes } = event;
    const atMs = this.advance(event, clockMs);
    const isFull = kind === 'full';
    const pauseMs = isFull || kind === 'pause' ? ms : 0;
    if (isFull || kind === 'pause') count(this.all, ms);
    if (event.hasNested) count(this.all, 0);
    if (isFull) this.fullGcs++;
    if (cause) {
      this.causes[cause] ??= emptyTally();
      count(this.causes[cause], ms);
    }
    if (isFull ? !NOT_FOR_LACK_OF_HEAP.includes(cause) : cause && FAILURES.includes(cause))
      this.addForced(atMs, ms);
    this.committedBytes = Math.max(this.committedBytes, event.committedBytes ?? 0);
    if (isFull) this.peakLiveBytes = Math.max(this.peakLiveBytes, afterBytes ?? 0);
    const liveBytes = event.sweptOld ? afterBytes : undefined;
    this.timeline.add({ atMs, pauseMs, maxPauseMs: pauseMs, beforeBytes, afterBytes, liveBytes });
    if (pauseMs >= LONG_PAUSE_MS)
      this.addLong({ atMs, ms, isFull: isFull || undefined, cause, isStarved: event.isStarved });
  }

  /** Takes in the next file of a rotated set. */
  append(later: JvmRun): void {
    const shiftMs = (later.firstMs ?? 0) - (this.firstMs ?? 0);
    this.traits = { ...later.traits, ...this.traits };
    this.lastMs = later.lastMs;
    addTally(this.all, later.all);
    addTally(this.forced, later.forced);
    this.fullGcs += later.fullGcs;
    for (const [cause, tally] of Object.entries(later.causes) as [PauseCause, PauseTally][]) {
      this.causes[cause] ??= emptyTally();
      addTally(this.causes[cause], tally);
    }
    if (later.worstSpell.ms > this.worstSpell.ms) this.worstSpell = later.worstSpell;
    this.committedBytes = Math.max(this.committedBytes, later.committedBytes);
    this.peakLiveBytes = Math.max(this.peakLiveBytes, later.peakLiveBytes);
    for (const point of later.timeline.points)
      this.timeline.add({ ...point, atMs: point.atMs + shiftMs });
    for (const pause of later.longPauses) this.addLong({ ...pause, atMs: pause.atMs + shiftMs });
  }

  toJvm(name: string): Jvm {
    const { firstMs, all, forced } = this;
    return {
      name,
      ...this.traits,
      startMs: this.start && Math.max(0, Math.round(this.start.epochMs)),
      utcOffsetMs: this.start?.utcOffsetMs,
      elapsedMs: firstMs === undefined ? undefined : Math.round(this.lastMs - firstMs),
      pauses: all.count,
      fullGcs: this.fullGcs,
      totalPauseMs: toMicroseconds(all.ms),
      maxPauseMs: all.count > 0 ? toMicroseconds(all.maxMs) : undefined,
      causes: this.causes,
      forced,
      worstSpell: forced.count > 0 ? this.worstSpell : undefined,
      committedBytes: this.committedBytes || undefined,
      peakLiveBytes: this.peakLiveBytes || undefined,
      timeline: this.timeline.points,
      longPauses: longest(this.longPauses).sort((a, b) => a.atMs - b.atMs),
    };
  }

  /** When the event began. Without a clock, the pauses so far are all the time that is known. */
  private advance(event: Collection, clockMs?: number): number {
    if (clockMs === undefined)
      return Math.round(this.firstMs === undefined ? this.all.ms : this.lastMs - this.firstMs);
    const earlierMs = event.isStampedLast ? event.ms : 0;
    if (this.firstMs === undefined) this.begin(event, clockMs, earlierMs);
    this.lastMs = Math.max(this.lastMs, clockMs - earlierMs + event.ms);
    return Math.max(0, Math.round(clockMs - earlierMs - (this.firstMs ?? 0)));
  }

  private addForced(atMs: number, ms: number): void {
    if (atMs > this.spellEndMs) {
      this.spell = emptyTally();
      this.spellEndMs = atMs + SPELL_MS;
    }
    count(this.forced, ms);
    count(this.spell, ms);
    if (this.spell.ms > this.worstSpell.ms) this.worstSpell = this.spell;
  }

  private addLong(pause: LongPause): void {
    if (this.longPauses.push(pause) > 2 * MAX_LONG_PAUSES)
      this.longPauses = longest(this.longPauses);
  }
}

function longest(pauses: LongPause[]): LongPause[] {
  return pauses.toSorted((a, b) => b.ms - a.ms).slice(0, MAX_LONG_PAUSES);
}

function toMicroseconds(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}
