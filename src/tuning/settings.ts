import type { JobMetrics, QueryMetrics } from '../metrics/index.js';
import { type Engine, MIB, type SettingValues, toBytes } from '../model/index.js';
import { findKey } from './catalogue/index.js';
import type { Key, Scope } from './catalogue/key.js';
import type { Cluster } from './cluster.js';
import { type HiveRelease, releasesLike } from './versions.js';

export interface SettingsInit {
  values?: SettingValues;
  engine?: Engine;
  hiveVersion?: string;
  isHive?: boolean;
  cluster: Cluster;
  query?: QueryMetrics;
}

/**
 * The settings that a job ran with, backed by the defaults of its Hive version. Ask for a key by
 * its MapReduce name: on Tez the answer comes from the key that Tez reads in its place.
 */
export class Settings {
  readonly values: SettingValues;
  readonly engine?: Engine;
  readonly hiveVersion?: string;
  readonly releases: readonly HiveRelease[];
  readonly isHive: boolean;
  readonly cluster: Cluster;
  private readonly query?: QueryMetrics;

  constructor({ values = {}, engine, hiveVersion, isHive = true, cluster, query }: SettingsInit) {
    this.values = values;
    this.engine = engine;
    this.hiveVersion = hiveVersion ?? cluster.hiveVersion;
    this.releases = releasesLike(this.hiveVersion);
    this.isHive = isHive;
    this.cluster = cluster;
    this.query = query;
  }

  static ofJob({ settingValues, engine, isHive, query }: JobMetrics, cluster: Cluster): Settings {
    return new Settings({
      values: settingValues,
      engine,
      hiveVersion: query.recorded.hiveVersion,
      isHive,
      cluster,
      query,
    });
  }

  /** Those of its first job, which are the query's own unless it never ran one. */
  static ofQuery(query: QueryMetrics, cluster: Cluster): Settings {
    const {
      jobs: [first],
      settingValues,
      engine,
      recorded,
    } = query;
    if (first) return Settings.ofJob(first, cluster);
    return new Settings({
      values: settingValues,
      engine,
      hiveVersion: recorded.hiveVersion,
      cluster,
      query,
    });
  }

  /** The same settings after these `set` commands. */
  with(changes: SettingValues): Settings {
    const renamed = Object.entries(changes).map(([name, value]) => [
      findKey(name)?.name ?? name,
      value,
    ]);
    return new Settings({
      ...this,
      query: this.query,
      values: { ...this.values, ...Object.fromEntries(renamed) },
    });
  }

  /** The key that this engine reads for `name`. */
  key(name: string): Key {
    const key = findKey(name);
    if (!key) throw new Error(`${name} is not in the settings catalogue`);
    return this.engine === 'tez' && key.onTez ? this.key(key.onTez) : key;
  }

  /** What the input records, without any default. */
  recorded(name: string): string | undefined {
    return this.values[this.key(name).name] || this.values[name] || undefined;
  }

  isAssumed(name: string): boolean {
    return this.recorded(name) === undefined;
  }

  /** The input shows its value, or shows that it has none. */
  isKnown(name: string): boolean {
    return this.isComplete || this.key(name).name in this.values || name in this.values;
  }

  /** The input holds a whole configuration. Tez's plan and log hold only a few of Tez's own keys. */
  private get isComplete(): boolean {
    const { sessionSettings, jobs = [] } = this.query?.recorded ?? {};
    return [sessionSettings, ...jobs.map((job) => job.settings)].some((values) =>
      Object.keys(values ?? {}).some((name) => !name.startsWith('tez.')),
    );
  }

  /** Its value dates from the start of the Tez session, so the query may have set another. */
  isFromSession(name: string): boolean {
    const { sessionSettings = {}, settings, jobs = [] } = this.query?.recorded ?? {};
    const own = [settings, ...jobs.map((job) => job.settings)];
    return name in sessionSettings && !own.some((values) => values?.[name] !== undefined);
  }

  /** The line of the query's script that would override a `set` given before the script. */
  lineThatSets(name: string): { file: string; line: number } | undefined {
    const { script } = this.query?.recorded ?? {};
    const line = script?.setAt[this.key(name).name] ?? script?.resetAt;
    return script && line ? { file: script.file, line } : undefined;
  }

  text(name: string): string | undefined {
    const { defaults, default: usual } = this.key(name);
    return this.recorded(name) ?? this.inEveryRelease((release) => defaults?.[release]) ?? usual;
  }

  number(name: string): number | undefined {
    const value = Number(this.text(name));
    return Number.isFinite(value) ? value : undefined;
  }

  flag(name: string): boolean {
    return this.text(name)?.toLowerCase() === 'true';
  }

  /** Whether `set` is sure to accept the key: all possible versions have it, or this job did. */
  exists(name: string): boolean {
    const key = this.key(name);
    if (!key.releases || this.releases.every((release) => key.releases?.includes(release)))
      return true;
    return (
      this.releases.length > 1 &&
      key.name in this.values &&
      this.releases.some((release) => key.releases?.includes(release))
    );
  }

  scope(name: string): Scope | 'never' {
    const { scopes, scope = 'query' } = this.key(name);
    return this.inEveryRelease((release) => scopes?.[release]) ?? scope;
  }

  get blockBytes(): number {
    if (this.cluster.blockSizeMb) return this.cluster.blockSizeMb * MIB;
    const [, digits, unit] = /^([1-9]\d*)([kmg])?$/i.exec(this.text('dfs.blocksize') ?? '') ?? [];
    return digits ? toBytes(Number(digits), unit) : 128 * MIB;
  }

  private inEveryRelease<Fact>(
    factIn: (release: HiveRelease) => Fact | undefined,
  ): Fact | undefined {
    const [first, ...others] = this.releases.map(factIn);
    return others.every((fact) => fact === first) ? first : undefined;
  }
}
