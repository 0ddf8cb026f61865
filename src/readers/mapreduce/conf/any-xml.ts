import { messageOf, UserError } from '../../../model/user-error.js';
import { MAX_DEPTH } from '../../json.js';
import type { IsWanted, Properties } from './configuration.js';

export const ROOT_END = '</configuration>';
/** A prompt below the root element is shorter than this. */
const MAX_TRAILING = 1000;

/** For a configuration that has been edited, reformatted or damaged. */
export async function readAnyXml(
  xml: string,
  isWanted: IsWanted,
  properties: Properties,
): Promise<void> {
  const { SaxesParser } = await import('saxes');
  // Only XML 1.1 allows the control characters that Hive uses as delimiters.
  const parser = new SaxesParser({ forceXMLVersion: true, defaultXMLVersion: '1.1' });
  let text = '';
  let depth = 0;
  let property: { name?: string; value?: string } = {};
  const addText = (piece: string): void => {
    text += piece;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', () => {
    text = '';
    if (++depth > MAX_DEPTH) parser.fail(`it is nested over ${MAX_DEPTH} deep`);
  });
  parser.on('closetag', ({ name: tag, attributes }) => {
    depth--;
    if (tag === 'name' || tag === 'value') property[tag] = text;
    if (tag !== 'property') return;
    const { name = '', value = '' } = { ...attributes, ...property };
    if (isWanted(name.trim())) properties.set(name.trim(), value);
    property = {};
  });
  properties.clear();
  // A prompt may stand above the root element. Its line breaks stay, for the line numbers.
  const start = xml.search(/<configuration[\s>]/);
  const above = xml.slice(0, start).replace(/[^\n]/g, '');
  const closing = xml.indexOf(ROOT_END, start);
  const end = closing < 0 ? xml.length : closing + ROOT_END.length;
  try {
    parser.write(above + xml.slice(start, end)).close();
  } catch (error) {
    throw new UserError(`the XML is damaged or cut off at line ${messageOf(error)}`);
  }
  if (xml.length - end > MAX_TRAILING)
    throw new UserError('what follows the configuration was not read: give it as a separate file');
}
