import type { Engine } from '../../model/index.js';
import type { HiveRelease } from '../versions.js';

/** Where a setting takes effect: after `set`, only at launch, or through an administrator. */
export type Scope = 'query' | 'launch' | 'cluster';

export interface Key {
  name: string;
  type: 'int' | 'long' | 'float' | 'bool' | 'text';
  /** Older names of the same key. */
  aliases?: string[];
  /** The only engine on which it has effect. */
  engine?: Engine;
  /** The key that Tez reads in its place. This one is only its fallback there. */
  onTez?: string;
  /** The Hive releases that have it; absent means all. */
  releases?: HiveRelease[];
  default?: string;
  /** The lowest and highest value that advice may give it. */
  bounds?: readonly [number, number];
  /** Releases in which the default is another. */
  defaults?: Partial<Record<HiveRelease, string>>;
  /** Absent means `query`. `never` marks a key that is only read, or that does nothing. */
  scope?: Scope | 'never';
  scopes?: Partial<Record<HiveRelease, Scope>>;
  /** The releases whose default HiveServer2 whitelist lets `set` change it; absent means all. */
  whitelisted?: HiveRelease[];
  /** An old name that the whitelist allows in every release. */
  whitelistedAlias?: string;
}

export const SHARE = [0, 1] as const;
/** Of a split, or of a reducer's input, in bytes. */
export const TASK_INPUT = [1e6, 1e11] as const;
export const CONTAINER_MB = [128, 256 * 1024] as const;
