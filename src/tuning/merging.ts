import { engineOf } from '../engines/index.js';
import { type MergeProposal, type SetProposal, set } from './proposal.js';
import type { Settings } from './settings.js';

/** Hive merges a folder whose mean file size is below the trigger, so that is set to one block. */
export function settingsForMerge({ stage }: MergeProposal, settings: Settings): SetProposal {
  const trigger = 'hive.merge.smallfiles.avgsize';
  return set({
    [engineOf(settings).mergeKey(stage.kind)]: true,
    [trigger]: Math.max(settings.blockBytes, settings.number(trigger) ?? 0),
  });
}
