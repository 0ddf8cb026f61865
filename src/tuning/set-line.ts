import { findKey } from './catalogue/index.js';

/** Every printed `set` command is written here, so none can name a key that we do not know. */
export function setLine(name: string, value: string | number | boolean): string {
  if (!findKey(name)) throw new Error(`${name} is not in the settings catalogue`);
  return `set ${name}=${value};`;
}
