import { MIB, toBytes } from './units.js';

/** The row runs to the end of its line or, in a trace that was pasted as one line, to a frame. */
const ROW =
  /(Error while processing (?:row|writable|vector batch))\b.*?(?=\sat [a-z]+\.[\w.$]{1,200}\(|Caused by: |$)/gm;

/** Hive quotes the row that it failed on. That is user data, and may read like any error. */
export function withoutRows(error: string): string {
  return error.replace(ROW, '$1');
}

const END_LENGTH = 32_768;

/** Of a huge error only the two ends are searched: the outer message and the innermost cause. */
export function textToSearch(error: string): string {
  if (error.length <= 2 * END_LENGTH) return withoutRows(error);
  return withoutRows(`${error.slice(0, END_LENGTH)}\n${error.slice(-END_LENGTH)}`);
}

/** The figures with which YARN reports killing a container. */
export interface ContainerUsage {
  containerMb: number;
  usedMb: number;
  virtualLimitMb: number;
  virtualUsedMb: number;
}

/** The decimal mark is that of the NodeManager's locale, and a paste may be wrapped anywhere. */
const SIZE = String.raw`(\d{1,9}(?:[.,]\d{1,3})?)\s?([KMGT]?)B`;
const USAGE = new RegExp(
  `Current usage: ${SIZE} of ${SIZE} physical memory used; ${SIZE} of ${SIZE} virtual`.replaceAll(
    ' ',
    String.raw`\s{1,20}`,
  ),
);

export function containerUsageIn(error: string): ContainerUsage | undefined {
  const usage = USAGE.exec(error);
  if (!usage) return undefined;
  const mb = (group: number): number =>
    Math.round(toBytes(Number(usage[group]?.replace(',', '.')), usage[group + 1]) / MIB);
  return { usedMb: mb(1), containerMb: mb(3), virtualUsedMb: mb(5), virtualLimitMb: mb(7) };
}
