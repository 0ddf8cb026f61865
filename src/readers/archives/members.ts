import { UserError } from '../../model/user-error.js';
import { isHidden, type Source } from '../../sources/source.js';
import type { Input, Sink } from '../format.js';

const MAX_NESTING = 5;

export interface Member {
  name: string;
  open: Source['open'];
}

/** Reads each file of an archive like a file in a folder. Nothing is written to disk. */
export async function readMembers(
  { source: archive, allowance }: Input,
  members: AsyncIterable<Member>,
  sink: Sink,
): Promise<void> {
  if (depthOf(archive) > MAX_NESTING)
    throw new UserError(`archives are nested over ${MAX_NESTING} deep`);
  for await (const { name, open } of members) {
    allowance.admitMember();
    if (isHidden(name)) continue;
    const steps = name.split('/').filter((step) => !/^\.{0,2}$/.test(step));
    await sink.read({
      path: [`${archive.path}!`, ...steps].join('/'),
      named: false,
      archive,
      allowance,
      open,
    });
  }
}

function depthOf({ archive }: Source): number {
  return archive ? 1 + depthOf(archive) : 1;
}
