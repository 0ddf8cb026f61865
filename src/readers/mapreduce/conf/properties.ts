import { ROOT_END, readAnyXml } from './any-xml.js';
import type { IsWanted, Properties } from './configuration.js';
import { type Property, Sample } from './sample.js';

const ROOT = '<configuration>';
const PROPERTY_END = Buffer.from('</property>');
/** One property exactly as Hadoop writes it. */
const PROPERTY =
  /^\s*<property><name>([^<&\s]*)<\/name>(?:<value>([^<]*)<\/value>|<value\/>)(?:<final>\w*<\/final>)?(?:<source>[^<]*<\/source>)*<\/property>$/;
const ENTITY = /&(?:#x([\da-f]{1,5})|#(\d{1,6})|(amp|lt|gt|quot|apos));/gi;
const NAMED_ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };
/** A sample is given up when a file differs from it in more than this share of its properties. */
const MOST_UNLIKE = 0.2;

/** The configurations of one cluster differ in a few of their thousand properties. */
export class PropertyReader {
  /** By their rough size, which tells Hive's jobs from those of other tools. */
  private readonly samples = new Map<number, Sample>();

  /** Adds the wanted properties of a Hadoop configuration, as far as it can be read. */
  async read(bytes: Buffer, isWanted: IsWanted, properties: Properties): Promise<void> {
    if (!this.readAsWritten(bytes, isWanted, properties))
      await readAnyXml(bytes.toString(), isWanted, properties);
  }

  /** A file that nobody has touched needs no XML parser, which would cost most of a batch's time. */
  private readAsWritten(bytes: Buffer, isWanted: IsWanted, properties: Properties): boolean {
    let at = bytes.indexOf(ROOT) + ROOT.length;
    if (at < ROOT.length || bytes.lastIndexOf('<!--', at) >= 0) return false;
    const size = Math.round(2 * Math.log2(bytes.length));
    const sample = this.samples.get(size);
    const parsed: Property[] = [];
    for (;;) {
      at = sample?.passRepeats(bytes, at, parsed.at(-1)?.name, properties) ?? at;
      const property = parse(bytes, at, isWanted);
      if (!property) break;
      if (property.value !== undefined) properties.set(property.name, property.value);
      parsed.push(property);
      at = property.end;
    }
    if (bytes.toString('latin1', at).trim() !== ROOT_END) return false;
    if (!sample) this.samples.set(size, new Sample(bytes, parsed));
    else if (parsed.length > MOST_UNLIKE * sample.properties.length) this.samples.delete(size);
    return true;
  }
}

function parse(bytes: Buffer, start: number, isWanted: IsWanted): Property | undefined {
  const end = bytes.indexOf(PROPERTY_END, start) + PROPERTY_END.length;
  const [, name, value = ''] = PROPERTY.exec(bytes.toString(undefined, start, end)) ?? [];
  if (name === undefined) return undefined;
  return { name, value: isWanted(name) ? decodeText(value) : undefined, start, end };
}

function decodeText(text: string): string {
  if (!/[&\r]/.test(text)) return text;
  return text
    .replace(/\r\n?/g, '\n')
    .replace(ENTITY, (entity, hex, decimal, name) =>
      name ? (NAMED_ENTITIES[name] ?? entity) : String.fromCodePoint(Number(decimal ?? `0x${hex}`)),
    );
}
