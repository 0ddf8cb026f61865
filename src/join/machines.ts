import type { Host } from '../model/host.js';
import type { Jvm } from '../model/jvm.js';
import { fill, mergeBy } from './merge.js';
import type { Part } from './part.js';

export function joinJvms(parts: Part[]): Jvm[] {
  return mergeBy(
    parts.flatMap((part) => part.jvm ?? []),
    (jvm) => jvm.name,
    fill,
  );
}

export function joinHosts(parts: Part[]): Host[] {
  return mergeBy(
    parts.flatMap((part) => part.host ?? []),
    (host) => host.name,
    mergeCaptures,
  );
}

function mergeCaptures(preferred: Host, other: Host): Host {
  const all = [...preferred.samples, ...other.samples];
  const samples = mergeBy(all, (sample) => String(sample.startMs), fill);
  return { ...fill(preferred, other), samples: samples.sort((a, b) => a.startMs - b.startMs) };
}
