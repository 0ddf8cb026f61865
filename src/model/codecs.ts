import type { TableFormat } from './table.js';

/** The table property that names the codec. */
export const CODEC_PROPERTIES: Partial<Record<TableFormat, string>> = {
  orc: 'orc.compress',
  parquet: 'parquet.compression',
  avro: 'avro.output.codec',
};
