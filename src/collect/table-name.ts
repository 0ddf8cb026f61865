import { existsSync } from 'node:fs';

const TABLE = /^(?:\w+\.\w+|`\w+`\.`\w+`)$/;
/** A mistyped file's name must not be sent to Hive as a table's. */
const ENDS_AS_FILE =
  /\.(?:txt|log|out|err|hql|sql|q|json|xml|csv|tsv|md|html|jhist|gz|bz2|zst|zip|tar|tgz)$/i;

/** The table that the user means by `db.table`. Only such a plain name is put into a statement. */
export function tableNamedBy(target: string): string | undefined {
  return TABLE.test(target) && !ENDS_AS_FILE.test(target) && !existsSync(target)
    ? target.replaceAll('`', '').toLowerCase()
    : undefined;
}
