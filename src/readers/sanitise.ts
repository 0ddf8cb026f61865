import type { PackedColumns } from '../join/packed-columns.js';
import { checkHeap } from '../model/heap.js';
import type { SiteProperty } from '../model/site.js';
import type { Task } from '../model/task.js';
import { redact, SHORT_WORD, withoutEchoes } from '../secrets/redact.js';
import { homeOf, isSiteFact } from '../tuning/site/keys.js';
import type { Addition } from './format.js';
import { detach } from './lines.js';

type SettingName = (name: string) => string | undefined;
type Change = (text: string) => string;
type Fields = Record<string, unknown>;

/** Lines that can hold no secret, and then one that can. */
const UP_TO_TEXT = new RegExp(String.raw`((?:${SHORT_WORD}\n)*)([^\n]*)`, 'g');

/**
 * The only way into the model: whatever a reader found, only tuning keys get through and secrets
 * in text are hidden. Works in place.
 */
export function sanitise(addition: Addition, settingName: SettingName): void {
  checkHeap();
  for (const line of addition.query?.setLines ?? []) if (!settingName(line.name)) delete line.value;
  if (addition.site) addition.site.properties = harmless(addition.site.properties, settingName);
  const secrets = new Set<string>();
  rewrite(addition, (text) => detach(redact(text, secrets)), settingName);
  if (secrets.size > 0) rewrite(addition, (text) => withoutEchoes(text, secrets), settingName);
}

/** The names of other keys of Hadoop and Hive stay, since one may be a misspelt key. */
function harmless(properties: SiteProperty[], settingName: SettingName): SiteProperty[] {
  return properties.flatMap(({ value, ...rest }) => {
    if (settingName(rest.name) || isSiteFact(rest.name)) return { ...rest, value };
    return homeOf(rest.name) && /^[\w.-]+$/.test(rest.name) ? rest : [];
  });
}

function rewrite(addition: Addition, change: Change, settingName: SettingName): void {
  const clean = (value: unknown, key?: string): unknown => {
    if (typeof value === 'string')
      return key === 'columns' ? cleanColumns(value, change) : change(value);
    if (typeof value !== 'object' || value === null || key === 'counters') return value;
    if (key === 'settings' || key === 'sessionSettings' || key === 'siteSettings')
      return tuningSettings(value as Fields, change, settingName);
    if (key === 'tasks' && Array.isArray(value)) {
      for (const task of value.filter(hasText)) cleanTask(task, change);
      return value;
    }
    if (Array.isArray(value)) {
      for (let at = 0; at < value.length; at++) value[at] = clean(value[at]);
      return value;
    }
    const fields = value as Fields;
    for (const name in fields) {
      const field = fields[name];
      const cleaned = clean(field, name);
      // A store by a name that varies is slow, and most fields are numbers or absent.
      if (typeof field === 'string' || cleaned !== field) fields[name] = cleaned;
    }
    return fields;
  };
  clean(addition);
}

/** Each name and type by itself, or the type of a column `password` would pass for its value. */
function cleanColumns(packed: PackedColumns, change: Change): PackedColumns {
  const cleaned = packed.replace(UP_TO_TEXT, (_, words, line) => words + change(line));
  // The copy would double the memory of a warehouse until the next full collection.
  return cleaned === packed ? packed : cleaned;
}

/** Of a task's many fields only these hold free text, and tasks are too many to walk in full. */
function hasText({ error, split, otherAttempts }: Task): boolean {
  return error !== undefined || split !== undefined || otherAttempts !== undefined;
}

function cleanTask(task: Task, change: Change): void {
  for (const attempt of [task, ...(task.otherAttempts ?? [])]) {
    attempt.error &&= change(attempt.error);
    attempt.split &&= change(attempt.split);
  }
}

function tuningSettings(all: Fields, change: Change, settingName: SettingName): Fields {
  const kept: Fields = {};
  for (const typed in all) {
    const name = settingName(typed);
    // A key under its current name wins over the same key under an old one.
    if (name && (name === typed || !(name in all))) kept[name] = change(String(all[typed]).trim());
  }
  return kept;
}
