import { fstatSync, type Stats } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { ToolError } from "../define/errors.ts";
import { openExactly } from "./pin.ts";

const HEAD_BYTES = 64 * 1024;

/** A regular file, open for reading. Its start is read at once, and is all of a small file. */
export class OpenFile {
  /** Its real path. */
  readonly path: string;
  readonly handle: FileHandle;
  readonly stats: Stats;
  readonly head: Buffer;
  /** As it was when opened. What is appended later is not read. */
  readonly size: number;

  private constructor(path: string, handle: FileHandle, stats: Stats, head: Buffer, size: number) {
    this.path = path;
    this.handle = handle;
    this.stats = stats;
    this.head = head;
    this.size = size;
  }

  static async open(path: string): Promise<OpenFile> {
    const handle = await openExactly(path);
    try {
      // The inode is in memory once it is open, so this cannot wait on a disk.
      const stats = fstatSync(handle.fd);
      if (!stats.isFile()) throw notAFile(path, stats);
      // Files that the kernel makes up, as in /sys, do not state their true size.
      const wanted = Math.min(stats.size || HEAD_BYTES, HEAD_BYTES);
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(wanted), 0, wanted, 0);
      const size = stats.size > HEAD_BYTES ? stats.size : bytesRead;
      return new OpenFile(path, handle, stats, buffer.subarray(0, bytesRead), size);
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  /** Up to `length` bytes from `start`, fewer only at the end. A scan passes `into` to reuse its memory. */
  async read(start: number, length: number, into?: Buffer): Promise<Buffer> {
    const end = Math.min(start + length, this.size);
    if (end <= this.head.length || end <= start) return this.head.subarray(start, end);
    const buffer = into ?? Buffer.allocUnsafe(end - start);
    let filled = 0;
    while (start + filled < end) {
      const { bytesRead } = await this.handle.read(buffer, filled, end - start - filled, start + filled);
      if (bytesRead === 0) throw new ToolError(`${this.path} shrank while it was being read. Try again.`);
      filled += bytesRead;
    }
    return buffer.subarray(0, filled);
  }

  /** Closing a file that was only read cannot lose anything, so nobody waits for it. */
  [Symbol.dispose](): void {
    this.handle.close().catch(() => {});
  }
}

export function notAFile(path: string, stats?: Stats): ToolError {
  const kind = stats?.isDirectory() ? "a directory" : "a pipe, socket or device";
  return new ToolError(`${path} is ${kind}, not a regular file.`);
}
