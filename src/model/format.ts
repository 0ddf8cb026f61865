import { MINUTE, SECOND } from './units.js';

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

/** `12,345`, `3.4` or `0.025`. Intl would cost more to load than a small job takes to judge. */
export function formatNumber(value: number): string {
  if (Math.abs(value) < 10 && !Number.isInteger(value)) return String(Number(value.toPrecision(2)));
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatBytes(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${formatNumber(power === 0 ? Math.round(bytes) : bytes / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

export function formatDuration(ms: number): string {
  if (ms < SECOND) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / SECOND);
  if (seconds < 60) return `${formatNumber(ms / SECOND)}s`;
  if (ms < 10 * MINUTE) return inTwoUnits(seconds, 'm', 's');
  const minutes = Math.round(ms / MINUTE);
  if (minutes >= 6000) return `${formatNumber(minutes / 60)}h`;
  return minutes < 60 ? `${minutes}m` : inTwoUnits(minutes, 'h', 'm');
}

function inTwoUnits(small: number, largeUnit: string, smallUnit: string): string {
  const large = `${Math.floor(small / 60)}${largeUnit}`;
  return small % 60 === 0 ? large : `${large} ${small % 60}${smallUnit}`;
}

export function formatPercent(share: number): string {
  return `${formatNumber(share * 100)}%`;
}

/** `1 task`, `2,000 tasks`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** `4.7 billion rows`. */
export function formatRows(count: number): string {
  if (count < 1e6) return plural(count, 'row');
  return count < 1e9
    ? `${formatNumber(count / 1e6)} million rows`
    : `${formatNumber(count / 1e9)} billion rows`;
}

const MAX_NAMES = 3;

/** `a, b, c and 2 more`. */
export function listed(names: readonly string[]): string {
  const more = names.length > MAX_NAMES ? [`${formatNumber(names.length - MAX_NAMES)} more`] : [];
  const shown = [...names.slice(0, MAX_NAMES), ...more];
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : `${shown}`;
}
