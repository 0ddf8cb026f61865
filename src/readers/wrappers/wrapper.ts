import { RETYPED_COMPACTION_ROW } from '../acid/signs.js';
import type { Restore } from '../restore.js';
import { escapedLines } from './escapes.js';
import { jsonRecords } from './json-records.js';
import { landmarkIn, type Sighting } from './landmarks.js';
import { sharedPrefixes } from './prefixes.js';

/** Enough to learn from. The rest of a text is taken to be wrapped like its start. */
const MAX_SIGHTINGS = 300;
const MAX_SEARCHED = 16_384;

/** What removes the outermost wrapper from the text that starts so, if it has one. */
export function wrapperOf(start: string): Restore | undefined {
  const lines: string[] = [];
  const sightings: Sighting[] = [];
  for (let from = 0; from < start.length && sightings.length < MAX_SIGHTINGS; ) {
    const end = start.indexOf('\n', from) + 1 || start.length + 1;
    const line = start.slice(from, end - 1).trimEnd();
    from = end;
    if (!line) continue;
    lines.push(line);
    const sighting = landmarkIn(line.slice(0, MAX_SEARCHED));
    // The cells before the error of a compaction are no prefix.
    if (sighting && !RETYPED_COMPACTION_ROW.test(line.slice(0, sighting.at)))
      sightings.push({ ...sighting, line });
  }
  // In a text of one long line, all that precedes the first known line would pass for a prefix.
  const asOneLine = sightings.length <= 2 ? escapedLines(sightings) : undefined;
  return (
    jsonRecords(sightings) ??
    asOneLine ??
    sharedPrefixes(lines, sightings) ??
    escapedLines(sightings)
  );
}
