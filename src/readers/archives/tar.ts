import { Parser } from 'tar/parse';
import { UserError } from '../../model/user-error.js';
import type { Input, Sink } from '../format.js';
import { type Member, readMembers } from './members.js';

/** A file's name, some of its bytes, or `null` at its end. */
type Piece = string | Buffer | null;

export function read(input: Input, sink: Sink): Promise<void> {
  return readMembers(input, membersOf(piecesOf(input.chunks, sink)), sink);
}

async function* membersOf(pieces: AsyncGenerator<Piece>): AsyncGenerator<Member> {
  async function* open(): AsyncGenerator<Buffer> {
    for (let next = await pieces.next(); next.value !== null; next = await pieces.next()) {
      if (next.done) throw new UserError('the archive is cut off in this file');
      yield next.value as Buffer;
    }
  }
  // Bytes that a reader left unread are passed over here.
  for await (const piece of pieces) if (typeof piece === 'string') yield { name: piece, open };
}

/** The parser pushes and the readers pull, so it is fed only when they ask for more. */
async function* piecesOf(chunks: AsyncIterable<Buffer>, sink: Sink): AsyncGenerator<Piece> {
  const ready: Piece[] = [];
  let hasEnded = false;
  const parser = new Parser({
    filter: (_, entry) => 'type' in entry && entry.type.endsWith('File'),
    onwarn: (_, message) => sink.damaged(`the archive is damaged (${message})`),
    onReadEntry(entry) {
      ready.push(entry.path);
      entry.on('data', (bytes) => ready.push(bytes)).on('end', () => ready.push(null));
    },
  });
  parser.on('eof', () => {
    hasEnded = true;
  });
  for await (const chunk of chunks) {
    // What follows the end is still read, since gzip has its checksum there.
    if (!hasEnded) parser.write(chunk);
    yield* ready.splice(0);
  }
  if (!hasEnded) sink.damaged('the archive is cut off');
}
