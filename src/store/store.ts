import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, groupBy } from '../model/index.js';
import { causeOf, UserError } from '../model/user-error.js';
import { isStore, MARKER } from '../sources/store-marker.js';
import { checkVersion, dayOfRun, lineOf, readDay } from './day-file.js';
import { RunSet } from './merge.js';
import { replaceFile } from './replace.js';
import { STORE_VERSION, type StoredRun } from './stored-run.js';

const DAY_FOLDER = /^day=(\d{4}-\d\d-\d\d|unknown)$/;

/** A folder with a file of runs for each day, laid out as a partitioned Hive table. */
export class Store {
  /** A folder that holds anything else is refused, since it is more likely a mistake than a store. */
  constructor(readonly folder: string) {
    if (!existsSync(folder)) return;
    if (!statSync(folder).isDirectory())
      throw new UserError(`${folder}: not a store: it is a file`);
    const isEmpty = readdirSync(folder).every((name) => /^\.|^lost\+found$/.test(name));
    if (isStore(folder)) {
      const marker = readFileSync(join(folder, MARKER), 'utf8');
      checkVersion(Number(/"storeVersion":\s*(\d+)/.exec(marker)?.[1]), folder);
    } else if (!isEmpty)
      throw new UserError(`${folder}: not a store, and not empty: give --store a new folder`);
  }

  days(): string[] {
    const root = join(this.folder, 'runs');
    const names = existsSync(root) ? readdirSync(root) : [];
    return names.flatMap((name) => DAY_FOLDER.exec(name)?.[1] ?? []).sort();
  }

  runsOf(day: string): Iterable<StoredRun> {
    return readDay(this.fileOf(day));
  }

  /** `known` are the records that the store was seen to hold of these runs, in any day. */
  async add(runs: StoredRun[], known: StoredRun[]): Promise<void> {
    const [records, lines] = [new Set(known), new Set(known.map(lineOf))];
    const isNew = (run: StoredRun): boolean =>
      known.length === 0 || !(records.has(run) || lines.has(lineOf(run)));
    const merged = setOf([...known, ...runs.filter(isNew)]).runs;
    if (merged.every((run) => records.has(run))) return;
    const changed = merged.filter(isNew);
    for (const [day, own] of groupBy(changed, dayOfRun))
      await this.rewrite(day, (present) => setOf([...present, ...own]).runs);
    // More evidence can move a run to another day. It is removed last, so a kill cannot lose it.
    const places = setOf(merged);
    const moved = known.filter((run) => dayOfRun(run) !== dayOfRun(places.get(run) ?? run));
    for (const [day, gone] of groupBy(moved, dayOfRun)) {
      const goneLines = new Set(gone.map(lineOf));
      await this.rewrite(day, (present) => present.filter((run) => !goneLines.has(lineOf(run))));
    }
  }

  /** Replaces a file of the store, and makes the store if it is new. */
  async write(path: string, content: () => Iterable<string | Buffer>): Promise<void> {
    try {
      if (!isStore(this.folder))
        await replaceFile(join(this.folder, MARKER), () => [`{"storeVersion":${STORE_VERSION}}\n`]);
      await replaceFile(path, content);
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).syscall) throw error;
      throw new UserError(`cannot write the store ${this.folder}: ${causeOf(error)}`);
    }
  }

  private rewrite(day: string, change: (present: StoredRun[]) => StoredRun[]): Promise<void> {
    return this.write(this.fileOf(day), () =>
      change([...this.runsOf(day)])
        .sort((a, b) => (a.startMs ?? 0) - (b.startMs ?? 0) || compareText(a.id, b.id))
        .map(lineOf),
    );
  }

  private fileOf(day: string): string {
    return join(this.folder, 'runs', `day=${day}`, 'runs.jsonl');
  }
}

function setOf(runs: StoredRun[]): RunSet {
  return runs.reduce((set, run) => set.add(run), new RunSet());
}
