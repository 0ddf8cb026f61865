import { engineOf } from '../../../engines/index.js';
import { clamp } from '../../../metrics/index.js';
import { type SetProposal, set } from '../../proposal.js';
import { fixedCountMayLoseRows } from '../../safety/lost-rows.js';
import type { Settings } from '../../settings.js';
import { mapRange, type Range, rangeOf } from '../range.js';
import { AUTO, BYTES_PER_REDUCER, CAP, FIXED, MAX_FACTOR, MIN_FACTOR } from './keys.js';
import { bytesInto, type CountedStage, type Mechanics, sizeForParts } from './mechanics.js';
import {
  estimate,
  isAuto,
  plannedBytes,
  reducerControl,
  scannedBytes,
  TOLERANCE,
} from './reducer-estimate.js';

/** A size that may be this many times larger cannot be divided into reducers. */
const VAGUE = 3;

/** Tez starts with more reducers than estimated, then merges neighbours if that at least halves them. */
function afterAutoReduce(estimated: number, shuffleBytes: number, settings: Settings): number {
  const scaled = (factor: string): number =>
    clamp(Math.floor(estimated * (settings.number(factor) ?? 1)), 1, settings.number(CAP) || 1);
  const started = scaled(MAX_FACTOR);
  if (estimated * (settings.number(MIN_FACTOR) ?? 1) < 1) return started;
  const wanted = Math.max(scaled(MIN_FACTOR), estimate(shuffleBytes, settings));
  return Math.ceil(started / Math.max(1, Math.floor(started / wanted)));
}

/** A MapReduce configuration always holds a count, so only Hive's own message shows it was not fixed. */
function mayBeFixed(stage: CountedStage, settings: Settings): boolean {
  return (
    reducerControl(stage, settings) === 'user' ||
    (stage.recorded.taskCountSetBy !== 'estimate' && (settings.number(FIXED) ?? 0) > 0)
  );
}

/** Without the settings, a count that fits no default may also come from another cap or size. */
function isSurelyFixed({ recorded }: CountedStage, settings: Settings): boolean {
  return recorded.taskCountSetBy === 'user' || settings.isKnown(FIXED);
}

/** The size that Hive divides cannot be told well enough to work out a size for each reducer. */
function isVague(
  stage: CountedStage,
  planned: Range,
  isFewer: boolean,
  settings: Settings,
): boolean {
  if (!settings.isKnown(BYTES_PER_REDUCER)) return true;
  const isWide = planned.low > 1 && planned.high > VAGUE * planned.low;
  if (reducerControl(stage, settings) === 'estimate') return isWide;
  // MapReduce divides the size of the files, of which a columnar scan shows only a part.
  const mayBeColumnar = isWide || (bytesInto(stage) ?? 0) > VAGUE * planned.likely;
  return !isFewer && engineOf(settings).plansFrom === 'files' && mayBeColumnar;
}

/** A cap that gives no more than `count`, then a size that gives enough. */
function capped(
  stage: CountedStage,
  count: number,
  planned: Range | undefined,
  settings: Settings,
): SetProposal {
  const isFixed = mayBeFixed(stage, settings);
  const cap = { [CAP]: count };
  if (count < stage.taskCount && !isFixed) return { ...set(cap), overridesDefault: true };
  const current = settings.number(BYTES_PER_REDUCER) || 1;
  // The size that Hive planned with can be derived only if the current bytes per reducer are known.
  const measured =
    engineOf(settings).plansFrom === 'files' ? scannedBytes(stage, settings)?.low : undefined;
  const isDerived = !measured && reducerControl(stage, settings) === 'estimate';
  const bytes = measured ?? planned?.low ?? 0;
  const size = sizeForParts(bytes, count);
  const isKnown = settings.isKnown(BYTES_PER_REDUCER);
  return {
    ...set({
      ...cap,
      [BYTES_PER_REDUCER]: isKnown ? Math.min(current, size) : size,
      ...(isFixed && { [FIXED]: -1 }),
    }),
    overridesDefault: !isKnown,
    // No size can give fewer reducers than one.
    dependsOn: isDerived && stage.taskCount > 1 ? [BYTES_PER_REDUCER] : [],
  };
}

export const reducers: Mechanics = {
  keys: [FIXED, BYTES_PER_REDUCER, CAP, AUTO, MIN_FACTOR, MAX_FACTOR],

  tasksAfter(stage, { before, after, changes }) {
    const control = reducerControl(stage, before);
    const fixed = Number(changes[FIXED] ?? (control === 'user' ? stage.taskCount : 0));
    if (control === 'plan') return rangeOf(stage.taskCount);
    if (fixed > 0) return rangeOf(fixed);
    const planned = before.isHive ? plannedBytes(stage, before) : undefined;
    const cap = Number(changes[CAP]);
    if (!planned) return cap < stage.taskCount ? rangeOf(cap, 1) : undefined;

    const wasAuto = isAuto(stage, before);
    const shuffleBytes = bytesInto(stage) ?? planned.likely;
    const countWith = (bytes: number, settings: Settings, auto: boolean): number =>
      auto
        ? afterAutoReduce(estimate(bytes, settings), shuffleBytes, settings)
        : estimate(bytes, settings);
    // Tez merges by what the first tasks wrote, uncompressed: the run shows how far off that is.
    const isAutoAfter =
      AUTO in changes ? engineOf(after).mergesReducers && after.flag(AUTO) : wasAuto;
    const correction =
      control === 'estimate' && wasAuto && isAutoAfter
        ? stage.taskCount / countWith(planned.likely, before, true)
        : 1;
    const counts = mapRange(planned, (bytes) =>
      clamp(
        Math.round(correction * countWith(bytes, after, isAutoAfter)),
        1,
        after.number(CAP) || 1,
      ),
    );
    // The user may have fixed the very count that Hive would have estimated.
    const staysFixed = !(FIXED in changes) && mayBeFixed(stage, before);
    return staysFixed ? rangeOf(counts.likely, counts.low, counts.high, stage.taskCount) : counts;
  },

  settingsFor(stage, count, settings) {
    const control = reducerControl(stage, settings);
    if (control === 'plan') return undefined;
    const planned = settings.isHive ? plannedBytes(stage, settings) : undefined;
    const isFewer = count < stage.taskCount;
    const current = settings.number(BYTES_PER_REDUCER) || 1;
    const unfix = mayBeFixed(stage, settings) ? { [FIXED]: -1 } : undefined;
    // Tez plans from statistics. Where they missed most of the data, no ratio can be trusted.
    const isBlind =
      !planned ||
      (engineOf(settings).plansFrom === 'statistics' &&
        planned.low === 1 &&
        (bytesInto(stage) ?? 0) > planned.high);
    // Fewer reducers are not worth a size so small that larger stages would get far more.
    const isFixedHigh =
      isFewer && control === 'user' && (planned?.likely ?? 0) / count < (1 - TOLERANCE) * current;
    const wantsFixed = isBlind || (isFixedHigh && isSurelyFixed(stage, settings));
    if (wantsFixed && !fixedCountMayLoseRows(stage.job.query, settings))
      return set({ [FIXED]: count });
    if (!planned || wantsFixed || isFixedHigh || isVague(stage, planned, isFewer, settings))
      return capped(stage, count, planned, settings);

    const isMerged = control === 'estimate' && isAuto(stage, settings);
    const bytes = isMerged ? stage.taskCount * current : planned.likely;
    const fitsAlready = Math.abs(Math.ceil(bytes / current) - count) <= TOLERANCE * count;
    const cap = settings.number(CAP) ?? 0;
    return set({
      ...(!fitsAlready && { [BYTES_PER_REDUCER]: sizeForParts(bytes, count) }),
      ...(count > cap && { [CAP]: count }),
      ...unfix,
    });
  },
};
