import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readJson } from '../../src/readers/json.js';
import { forEachLine } from '../../src/readers/lines.js';

async function* chunked(text, size) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

const chunkSize = fc.integer({ min: 1, max: 40 });

test('lines are the same wherever chunks end', async () => {
  await fc.assert(
    fc.asyncProperty(chunkSize, async (size) => {
      const lines = [];
      await forEachLine(chunked('é one\r\n\nthree €\nlast', size), (text, number) =>
        lines.push([number, text]),
      );
      expect(lines).toEqual([
        [1, 'é one'],
        [2, ''],
        [3, 'three €'],
        [4, 'last'],
      ]);
    }),
    { seed: 1 },
  );
});

test('JSON documents and streamed elements survive any layout and chunking', async () => {
  const object = fc.dictionary(fc.string(), fc.jsonValue());
  const document = fc.record({
    before: fc.jsonValue(),
    items: fc.array(object),
    after: fc.jsonValue(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(document), chunkSize, fc.nat(2), async (documents, size, indent) => {
      const texts = documents.map((each) => JSON.stringify(each, undefined, indent));
      const read = [];
      let items = [];
      await readJson(chunked(`\ufeff$ curl {host}\n${texts.join('\n')}\n$ `, size), {
        streamedKeys: ['items'],
        element: (item) => items.push(item),
        document(rest) {
          expect(rest.items).toEqual([]);
          read.push({ ...rest, items });
          items = [];
        },
      });
      expect(JSON.stringify(read)).toBe(JSON.stringify(documents));
    }),
    { seed: 1 },
  );
});

test('cut-off and invalid JSON are errors that name the place and quote nothing', async () => {
  const read = (text) => readJson(chunked(text, 5), { document() {} });
  await expect(read('{"a":[1,')).rejects.toThrow('cut off at byte 8');
  await expect(read('{"password":hunter2}')).rejects.toThrow(/^invalid JSON(?!.*hunter2)/);
});
