import {
  type Cause,
  engineOf,
  fact,
  heapFlagMb,
  MIB,
  type Problem,
  set,
} from '../../../src/diagnosis/api.js';
import type { FailureContext } from './entry.js';
import { sideOf } from './task-memory.js';

const LIMIT = '-XX:MaxMetaspaceSize=';
/** A task of Hive 4 failed with 32 MB and ran with 256 MB. Above that, a leak is the likely cause. */
const SIZES_MB = { tooSmall: 64, ample: 256 };

function taskFlags(context: FailureContext): { key: string; flags: string; limitMb: number } {
  const key = engineOf(context.settings).taskKeys(sideOf(context)).flags;
  const flags = context.settings.recorded(key) ?? '';
  return { key, flags, limitMb: heapFlagMb(flags, LIMIT) ?? Number.POSITIVE_INFINITY };
}

/** YARN's "Halting due to Out Of Memory Error" does not say which memory ran out. The flags may. */
export function lacksClassSpace(context: FailureContext): boolean {
  const namesHeap = /heap space|GC overhead/.test(context.text);
  return !namesHeap && taskFlags(context).limitMb < SIZES_MB.tooSmall;
}

/** Raises a small limit in the flags of the tasks, and keeps their other flags. */
export function moreClassSpace(context: FailureContext): Partial<Problem> {
  const { key, flags, limitMb } = taskFlags(context);
  const isTask = context.jvm ? context.jvm === 'task' : !!context.stage;
  if (!isTask || limitMb >= SIZES_MB.ample) return {};
  const raised = flags.replace(new RegExp(`${LIMIT}\\w+`, 'g'), `${LIMIT}${SIZES_MB.ample}m`);
  return {
    cause: 'metaspace' as Cause,
    summary: 'A task ran out of space for classes.',
    advice: `More heap does not help. Raise -XX:MaxMetaspaceSize in ${key}.`,
    evidence: [fact('Space for classes', limitMb * MIB, 'bytes')],
    proposals: [set({ [key]: raised })],
  };
}
