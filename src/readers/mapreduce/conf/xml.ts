import { MIB } from '../../../model/units.js';
import { readWhole } from '../../../sources/whole.js';
import type { Input, Sink } from '../../format.js';
import { addConfiguration, isWanted, type Properties } from './configuration.js';
import { PropertyReader } from './properties.js';

const MAX_BYTES = 128 * MIB;

export async function read({ source, chunks }: Input, sink: Sink): Promise<void> {
  const bytes = await readWhole(chunks, MAX_BYTES);
  await readConf(bytes, sink, /(job_\d+_\d+)(_\d+)?_conf[^/\\]*$/.exec(source.path)?.[1]);
  source.recycle?.(bytes);
}

export async function readConf(bytes: Buffer, sink: Sink, filedId?: string): Promise<void> {
  const properties: Properties = new Map();
  try {
    await sink.gather(PropertyReader).read(bytes, (name) => isWanted(name, sink), properties);
  } finally {
    addConfiguration(sink, properties, filedId);
  }
}
