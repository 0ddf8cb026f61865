import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEvent } from '../../../src/readers/mapreduce/jhist/event.js';
import { Line } from '../../../src/readers/mapreduce/jhist/line.js';
import { LEARN_AFTER_BYTES, Shapes } from '../../../src/readers/mapreduce/jhist/shapes.js';

const name = fc.oneof(
  fc.constantFrom('ROWS', 'RECORDS_OUT_1_mart.größe', 'a "b"\\', '"value":', ''),
  fc.string({ unit: 'grapheme', maxLength: 6 }),
);
const named = (rest) =>
  fc
    .tuple(name, name, rest)
    .map(([own, displayName, fields]) => ({ name: own, displayName, ...fields }));
const counter = named(fc.record({ value: fc.integer({ min: -5, max: 1e14 }) }));
const group = named(fc.record({ counts: fc.array(counter, { maxLength: 3 }) }));
const counters = fc.array(group, { maxLength: 4 }).map((groups) => ({ name: 'COUNTERS', groups }));

const textOf = ([totalCounters, mapCounters]) =>
  JSON.stringify({
    type: 'JOB_FINISHED',
    event: { 'history.JobFinished': { jobid: 'job_1_1', totalCounters, mapCounters } },
  });

function lineOf(bytes) {
  return Object.assign(new Line(bytes), { end: bytes.length });
}

function shapesOfJobs() {
  const shapes = new Shapes();
  const text = textOf([0, 1].map(() => ({ name: 'COUNTERS', groups: [] })));
  for (let bytes = 0; bytes <= LEARN_AFTER_BYTES; bytes += text.length)
    shapes.learn(lineOf(Buffer.from(text)), parseEvent(JSON.parse(text)));
  return shapes;
}

test('one shape reads any counters as the parser does', () => {
  const shapes = shapesOfJobs();
  fc.assert(
    fc.property(fc.tuple(counters, counters).map(textOf), (text) => {
      const { event } = parseEvent(JSON.parse(text));
      expect(shapes.match(lineOf(Buffer.from(text)))?.event).toEqual(event);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a damaged line matches only if the parser reads it in the same way', () => {
  const shapes = shapesOfJobs();
  const byte = fc.constantFrom(...Buffer.from('{}[]",:\\0-x.\n'), 0xff);
  fc.assert(
    fc.property(fc.tuple(counters, counters).map(textOf), fc.nat(), byte, (text, at, wrong) => {
      const bytes = Buffer.from(text);
      expect(shapes.match(lineOf(bytes))).toBeDefined();
      bytes[at % bytes.length] = wrong;
      let shape;
      try {
        shape = shapes.match(lineOf(bytes));
      } catch {
        expect(() => JSON.parse(bytes.toString())).toThrow();
      }
      if (shape) expect(shape.event).toEqual(parseEvent(JSON.parse(bytes.toString())).event);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
