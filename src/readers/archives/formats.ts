import type { Format, Head } from '../format.js';

function hasAt({ bytes }: Head, offset: number, magic: string): boolean {
  return bytes.toString('latin1', offset, offset + magic.length) === magic;
}

function otherCompression(name: string, magic: string, command: string): Format {
  return {
    name,
    recognises: (head) => hasAt(head, 0, magic),
    refusal: `${name} is not read: unpack it first, or pipe it in with \`${command} FILE | hive-doctor\``,
  };
}

/** `BlockCompressorStream` has no magic: a block opens with its two lengths, and text shows through. */
function opensHadoopBlock({ bytes }: Head): boolean {
  if (bytes.length < 12 || bytes[0] !== 0 || bytes[4] !== 0) return false;
  const [plain, packed] = [bytes.readUInt32BE(0), bytes.readUInt32BE(4)];
  return plain > 0 && packed > 0 && packed < 2 * plain;
}

export const ARCHIVE_FORMATS: Format[] = [
  {
    name: 'zip',
    recognises: (head) => hasAt(head, 0, 'PK\x03\x04'),
    load: () => import('./zip.js'),
  },
  {
    name: 'tar',
    recognises: (head) => hasAt(head, 257, 'ustar\0') || hasAt(head, 257, 'ustar  \0'),
    load: () => import('./tar.js'),
  },
  otherCompression('bzip2', 'BZh', 'bzcat'),
  otherCompression('xz', '\xfd7zXZ', 'xzcat'),
  otherCompression('zstd', '\x28\xb5\x2f\xfd', 'zstdcat'),
  otherCompression('lz4', '\x04\x22\x4d\x18', 'lz4cat'),
  otherCompression('lz4', '\x02\x21\x4c\x18', 'lz4cat'),
  otherCompression('lzo', '\x89LZO', 'lzop -dc'),
  otherCompression('compress', '\x1f\x9d', 'zcat'),
  otherCompression('snappy', '\xff\x06\0\0sNaPpY', 'snzip -dc'),
  otherCompression('7z', '7z\xbc\xaf', '7z x -so'),
  otherCompression('rar', 'Rar!\x1a', 'unrar p -inul'),
  {
    name: 'hadoop-blocks',
    recognises: opensHadoopBlock,
    refusal:
      "Hadoop's Snappy and LZ4 are not read: pipe it in with `hadoop fs -text FILE | hive-doctor`",
  },
];
