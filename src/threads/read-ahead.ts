import { basename } from 'node:path';
import { groupBy } from '../model/order.js';
import { shareTexts } from '../model/shared.js';
import { KIB, MIB } from '../model/units.js';
import type { Reading, ReadsAhead } from '../readers/reading.js';
import type { Unit } from '../readers/units.js';
import { threadsFor } from './count.js';
import type { FileName } from './reading.js';

/** Hadoop and Tez put the numbers of an application in the names of all its files. */
const APPLICATION = /_(\d{10,13}_\d{4,})/;
/** Opening a file takes about as long as reading this much. */
const BYTES_PER_FILE = 64 * KIB;
const BYTES_PER_THREAD = 256 * MIB;
const BYTES_PER_LIST = 16 * MIB;

/** Only files that name their application are shared out, because those of one must stay together. */
export function readsAhead(wanted?: number, onInput?: (path: string) => void): ReadsAhead {
  const threadsOf = (applications: Unit[][]): number => {
    const shares = sizeOf(applications.flat()) / BYTES_PER_THREAD;
    return Math.min(applications.length, threadsFor(shares, wanted));
  };
  return {
    isWorthIt: (units) => threadsOf(applicationsIn(units)) > 1,
    async read(units, packer, isForCache) {
      const [{ Pool }, { reader }] = [await import('./pool.js'), await import('./reading.js')];
      const applications = applicationsIn(units);
      const threads = threadsOf(applications);
      const setup = { task: 'read', isForCache } as const;
      const lists = new Map(listsOf(applications, threads).map((list) => [namesOf(list), list]));
      const read: Map<Unit, Reading>[] = [];
      const pool = new Pool(packer);
      const take = (readings: Reading[], names: FileName[][]): void => {
        shareTexts([names, readings]);
        read.push(new Map(lists.get(names)?.map((unit, at) => [unit, readings[at] as Reading])));
        for (const { reports } of readings) for (const [, { path }] of reports) onInput?.(path);
      };
      await pool
        .share({ threads, setup, work: reader(setup, packer) }, lists.keys(), take)
        .finally(() => pool.close());
      return read;
    },
  };
}

function applicationsIn(units: Unit[]): Unit[][] {
  const applications = groupBy(units, ({ files, states }) => {
    const path = (states.length > 0 && files[0]?.path) || '';
    return (APPLICATION.exec(basename(path)) ?? APPLICATION.exec(path))?.[1];
  });
  applications.delete(undefined);
  return [...applications.values()];
}

function listsOf(applications: Unit[][], threads: number): Unit[][] {
  const most = Math.min(BYTES_PER_LIST, sizeOf(applications.flat()) / threads);
  const lists: Unit[][][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const units of applications) {
    if (size >= most) {
      lists.push([]);
      size = 0;
    }
    lists.at(-1)?.push(units);
    size += sizeOf(units);
  }
  return lists.map((list) => list.flat());
}

function sizeOf(units: Unit[]): number {
  return units
    .flatMap(({ states }) => states)
    .reduce((sum, { bytes }) => sum + bytes + BYTES_PER_FILE, 0);
}

function namesOf(units: Unit[]): FileName[][] {
  return units.map(({ files }) => files.map(({ path, named }) => ({ path, named })));
}
