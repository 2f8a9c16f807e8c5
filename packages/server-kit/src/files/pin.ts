import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  open as openFd,
  openSync,
  readlinkSync,
  type Stats,
} from "node:fs";
import { type FileHandle, lstat, mkdir, open, readdir, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { ToolError } from "../base/errors.ts";
import { errorCode, ifError } from "./os-errors.ts";

// A path can change between checking it and using it, if someone swaps in a link (a TOCTOU race). So this
// module opens first, verifies what was opened, and then uses only the descriptor.

// Windows has only O_RDONLY. The others are undefined there, which counts as 0 in a bitwise OR.
const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, O_DIRECTORY, O_NOCTTY } = constants;
/** Linux only. This flag can open a folder that may be entered but not listed. */
const O_PATH = 0o10000000;

/** Whether `/proc/self/fd` is available to verify what a descriptor refers to. */
export const HAS_PROC = process.platform === "linux" && existsSync("/proc/self/fd");

/** Never follow a link, wait on a FIFO, or adopt a terminal. */
const SAFE_OPEN_FLAGS = O_NOFOLLOW | O_NONBLOCK | O_NOCTTY;

/** Opens the real path `path`, and verifies that no link redirected it. */
export async function openExactly(path: string, flags: number = O_RDONLY): Promise<FileHandle> {
  const handle = await open(path, flags | SAFE_OPEN_FLAGS);
  await verify(handle.fd, path, () => handle.close());
  return handle;
}

/** Like `openExactly`, but returns a bare descriptor, which can be closed without using the thread pool. */
export async function descriptorOf(path: string, flags: number, sync = false): Promise<number> {
  const fd = sync
    ? openSync(path, flags | SAFE_OPEN_FLAGS)
    : await new Promise<number>((resolve, reject) => {
        openFd(path, flags | SAFE_OPEN_FLAGS, (error, opened) => (error ? reject(error) : resolve(opened)));
      });
  await verify(fd, path, () => closeSync(fd));
  return fd;
}

async function verify(fd: number, path: string, close: () => unknown): Promise<void> {
  try {
    if (HAS_PROC ? procPathMatches(fd, path) : await stillLeadsTo(fd, path)) return;
    throw new ToolError(`${path} was moved or replaced while it was being opened. Try again.`);
  } catch (error) {
    await close();
    throw error;
  }
}

function procPathMatches(fd: number, path: string): boolean {
  const opened = readlinkSync(`/proc/self/fd/${fd}`);
  // An atomic save may have replaced the file since it was opened. The descriptor then refers to its complete
  // previous version.
  return opened === path || opened === `${path} (deleted)`;
}

/**
 * Without /proc, checks the path again after opening. This narrows the race with a swapped link, but cannot
 * eliminate it.
 */
export async function stillLeadsTo(fd: number, path: string): Promise<boolean> {
  const [real, now] = await Promise.all([realpath(path), lstat(path)]);
  const opened = fstatSync(fd);
  return real === path && now.dev === opened.dev && (now.ino === opened.ino || opened.nlink === 0);
}

/** For each folder that is being flushed: that flush, and the one that waits to follow it. */
const flushes = new Map<string, { running: Promise<void>; next?: Promise<void> }>();

/**
 * Flushes a folder's entries to disk, so that they survive a power cut. Windows and some mounts do not support
 * this. All the calls that arrive during a flush of the same folder share the next one (a group commit).
 */
export function syncFolder(path: string): Promise<void> {
  const current = flushes.get(path);
  if (current) {
    const again = () => syncFolder(path);
    return (current.next ??= current.running.then(again, again));
  }
  const running = flush(path).finally(() => flushes.delete(path));
  flushes.set(path, { running });
  return running;
}

async function flush(path: string): Promise<void> {
  try {
    await using handle = await open(path, O_RDONLY);
    await handle.sync();
  } catch (error) {
    if (errorCode(error) === "EIO") throw error;
  }
}

/** An open folder. Operations through {@link at} happen in this folder, even if its path is later redirected. */
export class Folder {
  /** Its real path. */
  readonly path: string;
  readonly #fd: number | undefined;

  private constructor(path: string, fd?: number) {
    this.path = path;
    this.#fd = fd;
  }

  /** With `local`, the open is synchronous: see `isLocal`. */
  static async open(path: string, local = false): Promise<Folder> {
    if (HAS_PROC) return new Folder(path, await descriptorOf(path, O_DIRECTORY | O_PATH, local));
    // Without /proc a descriptor is of no further use, and on Windows it would keep the folder from being removed.
    closeSync(await descriptorOf(path, O_DIRECTORY | O_RDONLY, local));
    return new Folder(path);
  }

  /** Opens `path`, first making it and any folder above it that is missing. */
  static async make(path: string): Promise<Folder> {
    const existing = await Folder.open(path).catch(ifError("ENOENT"));
    if (existing) return existing;
    using parent = await Folder.make(dirname(path));
    await mkdir(parent.at(basename(path))).catch(ifError("EEXIST"));
    await parent.sync();
    return await Folder.open(path);
  }

  /** Lists the folder at the real path `path`, and closes it again. */
  static async list(path: string): Promise<Dirent[]> {
    using folder = await Folder.open(path);
    return await folder.entries();
  }

  /** The path to give `node:fs` for one name in this folder. */
  at(name: string): string {
    return HAS_PROC ? `/proc/self/fd/${this.#fd}/${name}` : join(this.path, name);
  }

  entries(): Promise<Dirent[]> {
    return readdir(this.at("."), { withFileTypes: true });
  }

  /** The folder's own stats, on systems where it is held open. */
  stats(): Stats | undefined {
    return this.#fd === undefined ? undefined : fstatSync(this.#fd);
  }

  /** Returns the entry's stats without following a link, or undefined if it does not exist. */
  stat(name: string): Promise<Stats | undefined> {
    return lstat(this.at(name)).catch(ifError("ENOENT"));
  }

  sync(): Promise<void> {
    return syncFolder(this.at("."));
  }

  [Symbol.dispose](): void {
    if (this.#fd !== undefined) closeSync(this.#fd);
  }
}
