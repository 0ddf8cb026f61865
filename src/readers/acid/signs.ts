const GAP = String.raw`[\s|,;'"]{1,300}`;

export const COMPACTION_STATES =
  'initiated|working|ready for cleaning|succeeded|failed|attempted|did not initiate|refused|aborted';

export const COMPACTION_TYPES = 'MAJOR|MINOR|REBALANCE|SMART_OPTIMIZE|ABORT_TXN_CLEANUP';

/** A line that has each of these as a whole cell. A SELECT or a spreadsheet can put them in any order. */
function withCells(...cells: string[]): string {
  const has = (cell: string): string =>
    String.raw`(?=(?:.{0,4000}[\t|,;])?[ '"]{0,40}(?:${cell})[ '"]{0,99}(?:[\t|,;]|$))`;
  return `^${cells.map(has).join('')}`;
}

/** Each is found in every row of its output. */
export const COMPACTION_ROW = new RegExp(
  String.raw`(?:---|=[^\s|,;'"=]{1,999}|NULL)${GAP}(?:${COMPACTION_TYPES})${GAP}(?:${COMPACTION_STATES})\b|${withCells(COMPACTION_TYPES, COMPACTION_STATES)}`,
  'm',
);
/** Too weak a sign to recognise a text by: a list of bugs has `Major` and `Failed` too. */
export const RETYPED_COMPACTION_ROW = new RegExp(COMPACTION_ROW.source, 'i');
export const LOCK_ROW = /(?:ACQUIRED|WAITING)[\s|,;'"\d.NUL]{1,99}(?:SHARED_|EXCL)/;
export const REORDERED_LOCK_ROW = withCells('ACQUIRED|WAITING', String.raw`(?:SHARED_|EXCL)\w+`);
export const REORDERED_TRANSACTION_ROW = withCells('OPEN|ABORTED', '[0-9]+');
/** Without the transaction manager, Hive keeps its locks in ZooKeeper and shows only these two cells. */
export const PLAIN_LOCK_ROW = new RegExp(
  String.raw`^[ |'"]{0,40}\w{1,128}@\S{1,999}?${GAP}(?:SHARED|EXCLUSIVE)[ |'"]{0,99}$`,
  'm',
);

/** The first two columns: side by side, or with a value between them in the vertical form. */
const HEADER = new RegExp(
  `^[ |'"]{0,40}(?:${[
    ['compactionid', 'dbname|Database'],
    ['dbname', 'tabname'],
    ['lock ?id', 'database'],
    ['txnid|Transaction ID', '(?:Transaction )?state'],
    ['tab_name', 'mode'],
  ]
    .map(([first, second]) => `(?:${first})(?: .{1,300}\\n|${GAP})(?:${second})`)
    .join('|')})\\b`,
  'im',
);
const TIMED_TRANSACTION = new RegExp(String.raw`(?:OPEN|ABORTED)(?:${GAP}[12]\d{12}){2}\b`);
const REORDERED_HEADER = new RegExp(
  [
    withCells('lock[ _]?id', '(?:lock[ _])?state'),
    withCells('txnid|Transaction ID', '(?:Transaction )?state'),
  ].join('|'),
  'im',
);
const SIGNS = [HEADER, TIMED_TRANSACTION, LOCK_ROW, PLAIN_LOCK_ROW];

/** The cells of the vertical form that can read like an error. */
const STATE_OR_ERROR = /^(?:state|errormessage) {2}/;

/** A quick test before the slow ones, which every line of a log would otherwise get. */
const STATE_OR_TYPE = new RegExp(`ACQUIRED|WAITING|OPEN|ABORTED|${COMPACTION_TYPES}`, 'i');
const REORDERED_ROW = new RegExp(`${REORDERED_LOCK_ROW}|${REORDERED_TRANSACTION_ROW}`);

export function showsTransactions(text: string): boolean {
  return (
    SIGNS.some((sign) => sign.test(text)) ||
    (/lock[ _]?id|txnid|Transaction ID/i.test(text) && REORDERED_HEADER.test(text)) ||
    (/M[AI][JN]OR/.test(text) && COMPACTION_ROW.test(text))
  );
}

export function isLineOfTransactions(line: string): boolean {
  return (
    STATE_OR_ERROR.test(line) ||
    (STATE_OR_TYPE.test(line) && (REORDERED_ROW.test(line) || RETYPED_COMPACTION_ROW.test(line))) ||
    showsTransactions(line)
  );
}
