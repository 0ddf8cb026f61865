import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { GIB } from '../../model/units.js';
import { messageOf, UserError } from '../../model/user-error.js';
import type { Allowance } from '../../sources/allowance.js';
import { isRegularFile } from '../../sources/file.js';
import { readWhole } from '../../sources/whole.js';
import type { Input, Sink } from '../format.js';
import { type Member, readMembers } from './members.js';

const MAX_BYTES_IN_MEMORY = GIB;
// Names are only shown, never used as paths, so none needs to be refused.
const OPTIONS = { decodeStrings: false, autoClose: false };

export async function read(input: Input, sink: Sink): Promise<void> {
  const { allowance } = input;
  const zip = await openZip(input, allowance).catch((error: unknown) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`the zip file is damaged or cut off (${messageOf(error)})`);
  });
  try {
    await readMembers(input, membersOf(zip, allowance), sink);
  } finally {
    zip.close();
  }
}

/** A zip's index is at its end, so one that cannot be read in place is held in memory. */
async function openZip({ source, chunks }: Input, allowance: Allowance): Promise<ZipFile> {
  const wasGzipped = allowance.unpackedBytes > 0;
  if (!source.isLocal || wasGzipped || !isRegularFile(source.path))
    return yauzl.fromBufferPromise(await readWhole(chunks, MAX_BYTES_IN_MEMORY), OPTIONS);
  const zip = await yauzl.openPromise(source.path, OPTIONS);
  allowance.packedBytes = zip.fileSize;
  return zip;
}

async function* membersOf(zip: ZipFile, allowance: Allowance): AsyncGenerator<Member> {
  async function* open(entry: Entry): AsyncGenerator<Buffer> {
    if (entry.isEncrypted()) throw new UserError('it is encrypted: unpack the zip first');
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      allowance.spend(chunk.length);
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new UserError('its checksum in the zip does not match');
  }
  for await (const entry of zip.eachEntry()) {
    const name = String(entry.fileName).replaceAll('\\', '/');
    if (!name.endsWith('/')) yield { name, open: () => open(entry) };
  }
}
