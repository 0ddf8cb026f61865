import {
  ENGINES,
  engineOf,
  grantedMb,
  HEAP_SHARE,
  heapFlagMb,
  type Proposal,
  type SeenContainer,
  set,
  withHeap,
} from '../../../src/diagnosis/api.js';
import type { FailureContext } from './entry.js';

/** The sizes that the run's settings state. */
export function statedForMaster({ settings }: FailureContext): SeenContainer {
  if (!settings.engine) return {};
  const { container, flags } = ENGINES[settings.engine].masterKeys;
  return {
    containerMb: Number(settings.recorded(container)) || undefined,
    heapMb: heapFlagMb(settings.recorded(flags)),
  };
}

/** The application master's container, from its recorded size or heap; else 0. */
export function masterMb(context: FailureContext): number {
  const { settings } = context;
  const { containerMb, heapMb } = statedForMaster(context);
  if (containerMb || !heapMb) return containerMb ?? 0;
  // A tiny heap does not mean a tiny container.
  const usualMb = settings.number(engineOf(settings).masterKeys.container) ?? 0;
  return Math.max(heapMb / HEAP_SHARE, usualMb);
}

/**
 * Sizes the container of the application master, and with `fit` its heap too. Each engine ignores
 * the keys of the other, so both are proposed when the engine is not known.
 */
export function masterOfSize(
  context: FailureContext,
  wantedMb: number,
  heap: 'fit' | 'keep',
): Proposal[] {
  const { settings } = context;
  const mb = grantedMb(wantedMb || context.unknownContainerMb, settings);
  const engines = settings.engine
    ? [ENGINES[settings.engine].masterKeys]
    : Object.values(ENGINES).map(({ masterKeys }) => masterKeys);
  return engines.flatMap((keys) => {
    const container = {
      ...set({ [keys.container]: mb }),
      dependsOn: wantedMb ? [] : [keys.container],
    };
    const flags = settings.text(keys.flags);
    // Hive gives Tez's master the -Xmx of MapReduce's, unless it has flags of its own (TezSessionState).
    if (heap === 'keep' || (flags && !heapFlagMb(flags))) return [container];
    const fitted = set({ [keys.flags]: withHeap(flags, Math.floor(mb * HEAP_SHARE)) });
    const dependsOn = [...container.dependsOn, keys.flags];
    return settings.isKnown(keys.flags) || !wantedMb
      ? [{ ...set({ ...container.values, ...fitted.values }), dependsOn }]
      : [container, { ...fitted, dependsOn }];
  });
}
