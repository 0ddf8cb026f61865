import { isOfOneRun } from '../../join/absurd-times.js';

/** The clock of one job's progress lines, on which a jump longer than any run takes no time. */
export class SteadyClock {
  private lastMs?: number;
  private strayMs?: number;
  private offsetMs = 0;

  read(timeMs: number): number {
    const { lastMs = timeMs, strayMs } = this;
    if (!isOfOneRun(timeMs, lastMs)) {
      if (strayMs === undefined || !isOfOneRun(timeMs, strayMs)) {
        this.strayMs = timeMs;
        return lastMs + this.offsetMs;
      }
      // Two lines agree, so the clock was set, or the first line was the wrong one.
      this.offsetMs += lastMs - strayMs;
    }
    this.lastMs = timeMs;
    this.strayMs = undefined;
    return timeMs + this.offsetMs;
  }
}
