import { closeSync, constants, fstatSync, read, readSync, type Stats } from "node:fs";
import { ToolError } from "../base/errors.ts";
import { descriptorOf } from "./pin.ts";

const HEAD_BYTES = 64 * 1024;
const NO_DESCRIPTOR = -1;
const CHUNK_BYTES = 1024 * 1024;

/** A regular file that is open for reading. Its first 64 KiB are read immediately, into `head`. */
export class OpenFile {
  /** Its real path. */
  readonly path: string;
  readonly stats: Stats;
  readonly head: Buffer;
  /** The size when the file was opened. Data that is appended later is not read. */
  readonly size: number;
  /** Lets a child process read exactly the file that was checked. */
  readonly fd: number;

  private constructor(path: string, fd: number, stats: Stats, head: Buffer) {
    this.path = path;
    this.stats = stats;
    this.head = head;
    this.size = stats.size > HEAD_BYTES && fd !== NO_DESCRIPTOR ? stats.size : head.length;
    this.fd = fd;
  }

  /** Wraps bytes in memory, such as a zip entry, as a file. `stats` are those of the file that they came from. */
  static inMemory(path: string, bytes: Buffer, stats: Stats): OpenFile {
    return new OpenFile(path, NO_DESCRIPTOR, stats, bytes);
  }

  /** For a file in memory, `head` is the whole content and `fd` cannot be used. */
  get isInMemory(): boolean {
    return this.fd === NO_DESCRIPTOR;
  }

  /** With `local`, the open and the first read are synchronous: see `isLocal`. */
  static async open(path: string, local = false): Promise<OpenFile> {
    const fd = await descriptorOf(path, constants.O_RDONLY, local);
    try {
      // The inode is in memory once it is open, so this cannot wait on a disk.
      const stats = fstatSync(fd);
      if (!stats.isFile()) throw notAFile(path, stats);
      // Virtual files, such as those in /sys, do not report their true size.
      const buffer = Buffer.allocUnsafe(Math.min(stats.size || HEAD_BYTES, HEAD_BYTES));
      const wasRead = local && readSync(fd, buffer, 0, buffer.length, 0) === buffer.length;
      return new OpenFile(path, fd, stats, wasRead ? buffer : await fill(fd, buffer, 0));
    } catch (error) {
      closeSync(fd);
      throw error;
    }
  }

  /** Reads `length` bytes from `start`, or fewer at the end of the file. Pass `into` to reuse a buffer. */
  async read(start: number, length: number, into?: Buffer): Promise<Buffer> {
    const end = Math.min(start + length, this.size);
    if (end <= this.head.length || end <= start) return this.head.subarray(start, end);
    const bytes = await fill(
      this.fd,
      into?.subarray(0, end - start) ?? Buffer.allocUnsafe(end - start),
      start,
    );
    if (bytes.length < end - start)
      throw new ToolError(`${this.path} shrank while it was being read. Try again.`);
    return bytes;
  }

  /** Yields the bytes from `start` to `end`, in chunks. */
  async *chunks(start = 0, end = this.size): AsyncGenerator<Buffer> {
    for (let position = start; position < end; position += CHUNK_BYTES) {
      yield await this.read(position, Math.min(CHUNK_BYTES, end - position));
    }
  }

  [Symbol.dispose](): void {
    if (!this.isInMemory) closeSync(this.fd);
  }
}

/** Reads until `buffer` is full or the file ends, and returns the part that was filled. */
async function fill(fd: number, buffer: Buffer, position: number): Promise<Buffer> {
  let filled = 0;
  while (filled < buffer.length) {
    const count = await new Promise<number>((resolve, reject) => {
      read(fd, buffer, filled, buffer.length - filled, position + filled, (error, bytesRead) =>
        error ? reject(error) : resolve(bytesRead),
      );
    });
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

/** The error for a path that is a directory, pipe, socket or device. */
export function notAFile(path: string, stats?: Stats): ToolError {
  const kind = stats?.isDirectory() ? "a directory" : "a pipe, socket or device";
  return new ToolError(`${path} is ${kind}, not a regular file.`);
}
