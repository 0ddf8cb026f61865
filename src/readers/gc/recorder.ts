import { basename } from 'node:path';
import { SECOND } from '../../model/units.js';
import type { Sink } from '../format.js';
import { JvmGatherer } from './gatherer.js';
import { type Collection, parseDate, type Stamp } from './pause.js';
import { JvmRun, type Traits } from './run.js';

/** Threads write their lines slightly out of order. */
const CLOCK_SLACK_MS = SECOND;
const CONTAINER_ID = /container_(?:e\d+_)?(\d+_\d+)_\d+_(\d+)/;

/** Sorts the events of one input into runs: a log can outlive many restarts of its JVM. */
export class Recorder {
  /** The latest event, which the lines after it may still add to. */
  last?: Collection;
  traits: Traits;
  private run?: JvmRun;
  private previousMs = 0;

  constructor(
    private readonly sink: Sink,
    traits?: Traits,
  ) {
    this.traits = { ...traitsOfPath(sink.path), ...traits };
  }

  describe(traits: Traits): void {
    this.flush();
    this.traits = { ...this.traits, ...traits };
  }

  /** The log is a JVM's, even if that never collects. */
  exists(): void {
    this.run ??= new JvmRun(this.traits);
  }

  started(stamp: Stamp): void {
    this.flush();
    if (this.run?.all.count) this.close();
    this.run = new JvmRun(this.traits);
    this.run.isFromStart = true;
    const clockMs = clockOf(stamp);
    if (clockMs !== undefined) this.run.begin(stamp, clockMs);
    this.previousMs = clockMs ?? 0;
  }

  add(event: Collection): void {
    this.flush();
    this.last = event;
  }

  end(): void {
    this.flush();
    if (this.run) this.run.traits = this.traits;
    this.close();
  }

  private flush(): void {
    const event = this.last;
    if (!event) return;
    this.last = undefined;
    // A garbled line can lose its uptime, and its date is on another scale.
    const clockMs = this.run?.hasUptime ? event.uptimeMs : clockOf(event);
    if (clockMs !== undefined) {
      if (clockMs < this.previousMs - CLOCK_SLACK_MS) this.close();
      this.previousMs = clockMs;
    }
    this.run ??= new JvmRun(this.traits);
    this.run.traits = this.traits;
    this.run.add(event, clockMs);
  }

  private close(): void {
    if (this.run) this.sink.gather(JvmGatherer).add(this.run, this.sink);
    this.run = undefined;
  }
}

function clockOf({ uptimeMs, date }: Stamp): number | undefined {
  return uptimeMs ?? (date ? parseDate(date)?.epochMs : undefined);
}

/** YARN gives the first container of an application to its master. */
function traitsOfPath(path: string): Traits {
  const [containerId, application, number] = CONTAINER_ID.exec(path) ?? [];
  if (!containerId) return /hiveserver2/i.test(basename(path)) ? { role: 'hiveserver2' } : {};
  return {
    containerId,
    applicationId: `application_${application}`,
    role: Number(number) === 1 ? 'am' : 'task',
  };
}
