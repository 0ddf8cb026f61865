import type { LakeFormat, Table } from '../../model/table.js';
import { isWithin, tableAt } from '../../model/table-names.js';
import { detach } from '../lines.js';

const METADATA =
  /\/(?:(_delta_log)|(\.hoodie))(?:\/|$)|\/metadata\/(?:[^/]*\.metadata\.json(?:\.gz)?|snap-[^/]*\.avro|[^/]*-m\d+\.avro)$/;

/** Finds the Iceberg, Hudi and Delta tables in a listing, by the folder of each one's metadata. */
export class Lakes {
  private readonly formats = new Map<string, LakeFormat>();

  notice(path: string): void {
    const match = METADATA.exec(path);
    if (!match) return;
    const format = match[1] ? 'Delta' : match[2] ? 'Hudi' : 'Iceberg';
    this.formats.set(detach(path.slice(0, match.index)), format);
  }

  /** Gives each folder below such a table the table's own location, and drops its metadata. */
  claim(folders: Table[]): Table[] {
    // `-du` and `-count` show no file names, only Iceberg's two folders.
    const unnamed = new Set(folders.flatMap(({ name }) => (name.includes('/') ? name : [])));
    for (const name of unnamed) {
      const root = name.replace(/\/metadata$/, '');
      if (root !== name && unnamed.has(`${root}/data`)) this.formats.set(root, 'Iceberg');
    }
    const roots = [...this.formats];
    return folders.map((folder) => {
      const { location = '', listing } = folder;
      const [root, lakeFormat] = roots.find(([each]) => isWithin(location, each)) ?? [];
      if (root === undefined) return folder;
      const isMetadata = isWithin(location, `${root}/metadata`);
      const name = tableAt(root) ?? root;
      return {
        name,
        location: root,
        format: 'other',
        lakeFormat,
        listing: isMetadata ? undefined : listing,
      };
    });
  }
}
