import { compareText, groupBy } from '../model/order.js';
import type { Listing, Table } from '../model/table.js';
import { finderByFolder, shortName } from '../model/table-names.js';
import { fill, fillOptional, mergeBy } from './merge.js';
import { type TablePart, withColumnsOnDemand } from './packed-columns.js';
import type { Part } from './part.js';

/** Joins descriptions by name, then gives each the listed folders that lie in its location. */
export function joinTables(parts: Part[]): Table[] {
  // The origin `log` is for what is known only by its folder: listings, and Iceberg's metadata tables.
  const listed = parts.flatMap(({ table, origin }) => (table && origin === 'log' ? table : []));
  const others = parts.flatMap(({ table, origin }) => (table && origin !== 'log' ? table : []));
  const described = mergeBy(qualify(others), (table) => table.name, mergeTables);
  const folders = listed.length > 0 ? groupBy(listed, ownerAmong(described)) : undefined;
  const taken = new Set(described.map(({ name }) => name));
  const unowned = groupBy(folders?.get(undefined) ?? [], ({ name, location }) => location ?? name);
  const strays = [...unowned.values()].map((same) => {
    const folder = withFolders(same[0] as TablePart, same);
    const name = taken.has(folder.name) ? (folder.location ?? folder.name) : folder.name;
    taken.add(name);
    return { ...folder, name };
  });
  return [...described.map((table) => withFolders(table, folders?.get(table))), ...strays]
    .map(withColumnsOnDemand)
    .sort((a, b) => compareText(a.name, b.name));
}

/** A name without a database takes that of the only other table of that name. */
function qualify(tables: TablePart[]): TablePart[] {
  if (tables.every(({ name }) => name.includes('.'))) return tables;
  const qualified = new Set(tables.map(({ name }) => name).filter((name) => name.includes('.')));
  const byShortName = groupBy(qualified, shortName);
  return tables.map((table) => {
    const [only, second] = byShortName.get(table.name) ?? [];
    return only && !second ? { ...table, name: only } : table;
  });
}

function mergeTables(preferred: TablePart, other: TablePart): TablePart {
  const partitions = [preferred, other].flatMap((table) => table.describedPartitions ?? []);
  return {
    ...fill(preferred, other),
    iceberg: fillOptional(preferred.iceberg, other.iceberg),
    columnStatistics: fillOptional(preferred.columnStatistics, other.columnStatistics),
    describedPartitions:
      partitions.length > 0 ? mergeBy(partitions, ({ path }) => path, fill) : undefined,
  };
}

/** A folder belongs to the table in whose location it lies, or else to one of its name that has no location. */
function ownerAmong(described: TablePart[]): (folder: TablePart) => TablePart | undefined {
  const located = described.filter(({ location }) => location);
  const around = finderByFolder(located, ({ location = '' }) => location);
  const unlocated = described.filter(({ location }) => !location);
  const byShortName = groupBy(unlocated, ({ name }) => shortName(name));
  return ({ location = '', name }) => {
    const folderName = location.slice(location.lastIndexOf('/') + 1).toLowerCase();
    const hasDatabase = name.includes('.') && !name.includes('/');
    const namesakes = byShortName.get(hasDatabase ? shortName(name) : folderName);
    return (
      around(location) ??
      namesakes?.find((table) => !hasDatabase || !table.name.includes('.') || table.name === name)
    );
  };
}

function withFolders(table: TablePart, folders: TablePart[] = []): TablePart {
  const [first] = folders;
  if (!first) return table;
  const known = [first, ...folders.filter(({ iceberg }) => iceberg)].reduce(mergeTables, table);
  const listings = folders.flatMap((folder) => folder.listing ?? []);
  const joined = { ...known, listing: listings[0] && listings.reduce(addListings) };
  // An ordinary Parquet table can be laid over the files of such a table.
  return joined.lakeFormat ? { ...joined, format: 'other' } : joined;
}

function addListings(a: Listing, b: Listing): Listing {
  const sum = (key: 'files' | 'bytes' | 'partitions'): number | undefined =>
    a[key] === undefined ? b[key] : a[key] + (b[key] ?? 0);
  return {
    files: sum('files'),
    bytes: sum('bytes'),
    partitions: sum('partitions'),
    largestFileBytes: Math.max(a.largestFileBytes ?? 0, b.largestFileBytes ?? 0) || undefined,
    unsplittable:
      (a.unsplittable?.bytes ?? 0) > (b.unsplittable?.bytes ?? 0) ? a.unsplittable : b.unsplittable,
    hasBucketNames: a.hasBucketNames && b.hasBucketNames,
    busiest: [...(a.busiest ?? []), ...(b.busiest ?? [])],
    iceberg: a.iceberg ?? b.iceberg,
  };
}
