import { isUtf8 } from "node:buffer";
import type { Entry, ZipFile } from "yauzl";
import { ToolError } from "../base/errors.ts";
import { counted } from "../base/wording.ts";
import { damaged, documentLimits, encrypted, megabytes, tooLarge, Unconvertible } from "./conversion.ts";

const BLOCK_BYTES = 256 * 1024;
const UTF8_FLAG = 0x800;

/** Random access to bytes that need not all be in memory. `OpenFile` implements it. */
export interface ByteSource {
  size: number;
  read(start: number, length: number): Promise<Buffer>;
}

export interface ZipEntry {
  /**
   * The entry's path as the zip stores it, with `/` between names. It can be absolute or hold `..`, so never use it
   * as a path on disk.
   */
  name: string;
  /** The unpacked size, in bytes. */
  size: number;
  encrypted: boolean;
  /** Unpacks the entry in memory, and checks its size and checksum. */
  read: () => Promise<Buffer>;
  /** Unpacks the entry in chunks, with no size limit. The checksum is checked after the last chunk. */
  chunks: () => AsyncGenerator<Buffer>;
}

/** Lists a zip's files, without its folders. It reads only the zip's index. `name` names the zip in errors. */
export async function openZip(data: ByteSource | Uint8Array, name: string): Promise<ZipEntry[]> {
  const { default: yauzl } = await import("yauzl");
  const { Readable } = process.getBuiltinModule("node:stream");
  const source = data instanceof Uint8Array ? inMemory(data) : data;
  // yauzl reads the index a few bytes at a time, so the last block is kept.
  let block: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };
  async function* bytesOf(start: number, end: number) {
    for (let at = start; at < Math.min(end, source.size); ) {
      if (at < block.start || at >= block.start + block.bytes.length)
        block = { start: at, bytes: await source.read(at, BLOCK_BYTES) };
      const piece = block.bytes.subarray(at - block.start, end - block.start);
      at += piece.length;
      yield piece;
    }
  }
  class Reader extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number) {
      return Readable.from(bytesOf(start, end), { objectMode: false });
    }
  }

  const entries: ZipEntry[] = [];
  try {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(), source.size, options);
    if (zip.entryCount > documentLimits.zipEntries)
      throw tooLarge(`it has more than ${documentLimits.zipEntries} entries`, name);
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without setting the flag that says so.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
      const path = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      if (path.endsWith("/")) continue;
      entries.push({
        name: path,
        size: entry.uncompressedSize,
        encrypted: entry.isEncrypted(),
        read: () => unpack(zip, entry, `${name}/${path}`),
        chunks: () => unpacked(zip, entry, `${name}/${path}`),
      });
    }
  } catch (error) {
    throw error instanceof ToolError ? error : damaged(name);
  }
  return entries;
}

/** Formats a zip's entries as text, with one line for each. */
export function listZip(entries: readonly ZipEntry[]): string {
  const lines = entries.map(
    ({ name, size, encrypted: locked }) =>
      `${/\p{Cc}/u.test(name) ? JSON.stringify(name) : name} (${counted(size, "byte")}${locked ? ", encrypted" : ""})\n`,
  );
  return lines.join("") || "(no files)\n";
}

function inMemory({ buffer, byteOffset, length: size }: Uint8Array): ByteSource {
  const bytes = Buffer.from(buffer, byteOffset, size);
  return { size, read: (start, length) => Promise.resolve(bytes.subarray(start, start + length)) };
}

async function unpack(zip: ZipFile, entry: Entry, name: string): Promise<Buffer> {
  if (!entry.isEncrypted() && entry.uncompressedSize > documentLimits.unpackedBytes)
    throw tooLarge(`it unpacks to more than ${megabytes(documentLimits.unpackedBytes)}`, name);
  const pieces: Buffer[] = [];
  for await (const piece of unpacked(zip, entry, name)) pieces.push(piece);
  return Buffer.concat(pieces);
}

/** yauzl stops at the size that the index declares, so a zip that lies about it cannot fill the memory. */
async function* unpacked(zip: ZipFile, entry: Entry, name: string): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw encrypted(name);
  if (!entry.canDecodeFileData()) {
    throw new Unconvertible(
      "unsupported",
      "is packed by a method other than Deflate. Unpack it first.",
      name,
    );
  }
  const { crc32 } = process.getBuiltinModule("node:zlib");
  let checksum = 0;
  try {
    for await (const piece of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
  } catch (error) {
    throw error instanceof ToolError ? error : damaged(name);
  }
  if (checksum !== entry.crc32) throw damaged(name);
}
