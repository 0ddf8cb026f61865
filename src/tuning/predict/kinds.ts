import { engineOf } from '../../engines/index.js';
import type { Settings } from '../settings.js';
import { MAPPERS } from './counts/index.js';
import { reducers } from './counts/reducers.js';

export type ChangeKind =
  'reducers' | 'splits' | 'slow-start' | 'container-size' | 'container-reuse';

/** What the predictor takes a key to change on this engine; undefined for a key that it does not model. */
export function kindOfChange(name: string, settings: Settings): ChangeKind | undefined {
  const engine = engineOf(settings);
  if (reducers.keys.includes(name)) return 'reducers';
  if (MAPPERS[engine.mapperInput].keys.includes(name)) return 'splits';
  if (engine.slowStartKeys.includes(name)) return 'slow-start';
  // Every engine reads the mappers' size, if only as a fallback.
  if (name === 'mapreduce.map.memory.mb' || name === engine.taskKeys('reduce').container)
    return 'container-size';
  return name === engine.containerReuseKey ? 'container-reuse' : undefined;
}
