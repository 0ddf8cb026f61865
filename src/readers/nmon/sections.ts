import type { Host, HostSample } from '../../model/host.js';
import { KIB, MIB, SECOND } from '../../model/units.js';

const PAGE_BYTES = 4 * KIB;
/** Their traffic never leaves the host, or is counted again on a real interface. */
const VIRTUAL_LINK = /^(?:lo\d*$|veth|docker|virbr|vnet|br-|cali|cni)/;

/** A line of one snapshot, under its section's header. */
export class Row {
  constructor(
    readonly section: string,
    readonly columns: string[],
    private readonly fields: string[],
  ) {}

  /** nmon writes -1 or nothing for what it does not know. */
  at(index: number): number | undefined {
    const value = Number.parseFloat(this.fields[index] ?? '');
    return value >= 0 && value < Number.MAX_SAFE_INTEGER ? Math.abs(value) : undefined;
  }

  /** Undefined unless each of the columns is known. */
  sum(...names: string[]): number | undefined {
    let total = 0;
    for (const name of names) total += this.at(this.columns.indexOf(name)) ?? Number.NaN;
    return Number.isNaN(total) ? undefined : total;
  }

  share(...names: string[]): number | undefined {
    const percent = this.sum(...names);
    return percent && Math.min(1, percent / 100);
  }
}

export type ReadRow = (row: Row, sample: HostSample, host: Host) => void;

const SECTIONS: [RegExp, ReadRow][] = [
  [/^CPU_ALL$/, readCpu],
  [/^CPU\d+$/, readCore],
  [/^MEM$/, readMemory],
  [/^MEMNEW$/, readAixMemory],
  [/^VM$/, readSwapping],
  [/^PAGE$/, readAixSwapping],
  [/^DISKBUSY\d*$/, readDisks],
  [/^NET$/, readNetwork],
];

/** Other sections are never read: some hold command lines, with their passwords. */
export function readerOf(section: string): ReadRow | undefined {
  return SECTIONS.find(([name]) => name.test(section))?.[1];
}

function readCpu(row: Row, sample: HostSample, host: Host): void {
  sample.cpu = row.share('User%', 'Sys%', 'Steal%') ?? row.share('User%', 'Sys%');
  sample.system = row.share('Sys%');
  sample.ioWait = row.share('Wait%');
  host.cpus ??= row.sum('CPUs');
}

function readCore(row: Row, sample: HostSample): void {
  const system = row.share('Sys%');
  if (system === undefined || system <= (sample.coreSystem ?? -1)) return;
  sample.coreSystem = system;
  sample.core = row.section;
}

function readMemory(row: Row, sample: HostSample, host: Host): void {
  const totalMb = row.sum('memtotal') ?? row.sum('Real total(MB)');
  if (!totalMb) return;
  host.memoryBytes = Math.round(totalMb * MIB);
  const spareMb = row.sum('memfree', 'cached', 'buffers');
  if (spareMb !== undefined) sample.memory = Math.max(0, 1 - spareMb / totalMb);
}

function readAixMemory(row: Row, sample: HostSample): void {
  sample.memory = row.share('Process%', 'System%');
}

/** Linux counts pages since the last snapshot. */
function readSwapping(row: Row, sample: HostSample): void {
  // Old versions that misread the kernel's table begin the row with -1, and shift the rest.
  const pages = row.at(2) === undefined ? undefined : row.sum('pswpin', 'pswpout');
  sample.swapBytesPerSecond = pages && (pages * PAGE_BYTES * SECOND) / sample.spanMs;
}

/** AIX counts pages a second. */
function readAixSwapping(row: Row, sample: HostSample): void {
  const pages = row.sum('pgsin', 'pgsout');
  sample.swapBytesPerSecond = pages && pages * PAGE_BYTES;
}

/** Partitions and volumes repeat their disk's I/O, which a maximum does not count twice. */
function readDisks(row: Row, sample: HostSample): void {
  for (let index = 2; index < row.columns.length; index++) {
    const busy = Math.min(1, (row.at(index) ?? Number.NaN) / 100);
    if (!(busy > (sample.diskBusy ?? -1))) continue;
    sample.diskBusy = busy;
    sample.disk = row.columns[index];
  }
}

function readNetwork(row: Row, sample: HostSample): void {
  for (let index = 2; index < row.columns.length; index++) {
    const rate = (row.at(index) ?? Number.NaN) * KIB;
    if (!(rate > (sample.linkBytesPerSecond ?? -1))) continue;
    const link = row.columns[index]?.replace(/-(?:read|write)(?:-KB\/s)?$/, '');
    if (!link || VIRTUAL_LINK.test(link)) continue;
    sample.linkBytesPerSecond = rate;
    sample.link = link;
  }
}
