import { basename } from 'node:path';
import type { Host, HostSample } from '../../model/host.js';
import { MINUTE, SECOND } from '../../model/units.js';
import type { LineReader, Sink } from '../format.js';
import { Series } from '../series.js';
import { absorbSample } from './merge-samples.js';
import { type ReadRow, Row, readerOf } from './sections.js';

const MAX_SAMPLES = 1440;
const MAX_LINE_LENGTH = 65_536;
/** What nmon uses when it is given no interval. */
const USUAL_INTERVAL_MS = 5 * MINUTE;
const TAG = /^T\d+$/;
const BYTES_PER_MBIT = 1e6 / 8;

interface Section {
  read?: ReadRow;
  columns?: string[];
}

/** One run of nmon. Its lines can come by snapshot or, in a sorted file, by section. */
class Capture {
  private readonly host: Host;
  private readonly series = new Series<HostSample>(
    MAX_SAMPLES,
    ({ startMs }) => startMs,
    absorbSample,
  );
  private readonly sections = new Map<string, Section>();
  private readonly open = new Map<string, HostSample>();
  private latestTag?: string;
  private intervalMs = USUAL_INTERVAL_MS;
  private describedLink?: string;

  constructor(private readonly sink: Sink) {
    this.host = { name: basename(sink.path), samples: [] };
  }

  get hasSnapshots(): boolean {
    return this.latestTag !== undefined;
  }

  line(section: string, text: string, number: number): void {
    if (section === 'AAA') this.readFact(text.split(','));
    else if (section === 'ZZZZ') this.readTime(text.split(','), number);
    else if (section.startsWith('BBB')) this.readLinkSpeed(text);
    else this.readRow(section, text);
  }

  finish(): void {
    this.closeLatest();
    const samples = this.series.points.sort((a, b) => a.startMs - b.startMs);
    if (samples.length > 0) this.sink.add('log', { host: { ...this.host, samples } });
    else this.sink.damaged('the nmon capture holds no snapshot with a time and CPU figures');
  }

  private readFact([, key, value = '']: string[]): void {
    const count = Number.parseInt(value, 10);
    if (key === 'host' && value) this.host.name = value;
    else if (key === 'AIX') this.host.os = `AIX ${value}`;
    else if (key === 'OS') this.host.os = value;
    else if (!(count > 0 && count < 1e6)) return;
    else if (key === 'cpus') this.host.cpus = count;
    else if (key === 'interval') this.intervalMs = count * SECOND;
  }

  /** From AIX's table of interfaces, or the output of `lshw` on Linux. */
  private readLinkSpeed(text: string): void {
    const [, aixLink, aixMbits] = /^BBBN,\d+,(\w+),\d+,([1-9]\d{0,6}),/.exec(text) ?? [];
    const [, named] = /logical name: ([\w.-]+)/.exec(text) ?? [];
    const [, speed, unit] = /speed=([1-9]\d{0,5})([MG])bit/.exec(text) ?? [];
    this.describedLink = aixLink ?? named ?? this.describedLink;
    const mbits = Number(aixMbits ?? speed) * (unit === 'G' ? 1000 : 1);
    if (mbits && this.describedLink)
      this.host.linkSpeeds = {
        ...this.host.linkSpeeds,
        [this.describedLink]: mbits * BYTES_PER_MBIT,
      };
  }

  /** A snapshot tells of the interval that ends at its time. */
  private readTime([, tag = '', time, date]: string[], number: number): void {
    this.closeLatest();
    this.latestTag = tag;
    const startMs = Date.parse(`${date} ${time} UTC`) - this.intervalMs;
    if (startMs > 0) this.sampleOf(tag).startMs = startMs;
    else this.sink.note(`line ${number}: a snapshot has no readable time, and is left out`);
  }

  private readRow(name: string, text: string): void {
    const section = this.sections.get(name) ?? this.addSection(name);
    if (!section?.read) return;
    const fields = text.split(',');
    const tag = fields[1] ?? '';
    if (!TAG.test(tag)) section.columns = fields;
    else if (section.columns)
      section.read(new Row(name, section.columns, fields), this.sampleOf(tag), this.host);
    else this.sink.damaged(`the header line of section ${name} is missing`);
  }

  private addSection(name: string): Section | undefined {
    if (!/^[A-Z][A-Z_\d]{1,20}$/.test(name)) return undefined;
    const section = { read: readerOf(name) };
    this.sections.set(name, section);
    return section;
  }

  private sampleOf(tag: string): HostSample {
    const sample = this.open.get(tag) ?? { startMs: 0, spanMs: this.intervalMs };
    this.open.set(tag, sample);
    return sample;
  }

  private closeLatest(): void {
    const sample = this.open.get(this.latestTag ?? '');
    this.open.delete(this.latestTag ?? '');
    if (sample?.startMs && sample.cpu !== undefined) this.series.add(sample);
  }
}

/** Reads one capture, or several that follow each other in a file. */
export function open(sink: Sink): LineReader {
  let capture = new Capture(sink);
  return {
    line(line, number) {
      const text = line.trim();
      const comma = text.indexOf(',');
      if (comma < 0 || text.length > MAX_LINE_LENGTH) return;
      if (capture.hasSnapshots && text.startsWith('AAA,progname,')) {
        capture.finish();
        capture = new Capture(sink);
      }
      capture.line(text.slice(0, comma), text, number);
    },
    end: () => capture.finish(),
  };
}
