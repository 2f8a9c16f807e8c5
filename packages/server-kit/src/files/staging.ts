import type { Stats } from "node:fs";
import { chmod, mkdir, rename, rmdir, unlink, utimes } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { nodeCrypto } from "../base/crypto.ts";
import { ToolError } from "../base/errors.ts";
import { errorCode } from "./os-errors.ts";
import { loosely } from "./path-rules.ts";
import { Folder } from "./pin.ts";

const HEARTBEAT_MS = 500;
const STALE_MS = 3000;
/**
 * Git never looks inside a folder of this name, and treats it as a repository only if it contains one. A
 * .gitignore file would not be enough: git could list that file while it is being created or removed, or after
 * a crash at that moment.
 */
const HIDDEN_FROM_GIT = ".git";
/** The lock on several files of one folder. Every write of a single file there waits for it. */
const WHOLE_FOLDER = ".plugboard-0.tmp";

/**
 * A private folder next to a file, where the file's next version is prepared for an atomic write. Its name is
 * derived from the file's name, so it also acts as a lock between servers, and the next write cleans up after a
 * killed server. A server whose stale lock was removed loses its staged file too, so it cannot commit.
 */
export class Staging {
  /** Where staged files go. It lies inside the lock's folder. */
  readonly folder: Folder;
  readonly #parent: Folder;
  readonly #lock: Folder;
  readonly #heartbeat: NodeJS.Timeout;
  #beat = Promise.resolve();

  private constructor(parent: Folder, lock: Folder, folder: Folder) {
    this.folder = folder;
    this.#parent = parent;
    this.#lock = lock;
    this.#heartbeat = setInterval(() => {
      const now = new Date();
      this.#beat = this.#beat.then(() => utimes(lock.at("."), now, now)).catch(() => {});
    }, HEARTBEAT_MS);
  }

  /** Waits until no other process is writing `file` in `parent`. */
  static async claim(parent: Folder, file: string, signal: AbortSignal): Promise<Staging> {
    const staging = await Staging.#take(parent, lockName(file), signal);
    try {
      while (await parent.stat(WHOLE_FOLDER)) await waitOrClear(parent, WHOLE_FOLDER, signal);
      return staging;
    } catch (error) {
      await staging[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Waits until no other process is writing a hard-linked file by another of its names in `parent`. */
  static claimInode(parent: Folder, inode: number, signal: AbortSignal): Promise<Staging> {
    return Staging.#take(parent, lockName(`/${inode}`), signal);
  }

  /**
   * Locks all of `files` with one folder, which is far cheaper than a folder for each. It never waits, so it cannot
   * deadlock: if another process is writing any of them, it returns undefined, and each must be claimed by itself.
   *
   * This method and `claim` each make their own lock first and then look for the other's, so at least one of the
   * two sees the other.
   */
  static async tryClaimAll(parent: Folder, files: readonly string[]): Promise<Staging | undefined> {
    if (!(await tryCreate(parent, WHOLE_FOLDER))) return undefined;
    const staging = await Staging.#open(parent, WHOLE_FOLDER);
    let isFree = false;
    try {
      const locks = new Set((await parent.entries()).map(({ name }) => name).filter(Staging.isNamed));
      locks.delete(WHOLE_FOLDER);
      isFree = locks.size === 0 || !files.some((file) => locks.has(lockName(file)));
      return isFree ? staging : undefined;
    } finally {
      if (!isFree) await staging[Symbol.asyncDispose]();
    }
  }

  static async #take(parent: Folder, name: string, signal: AbortSignal): Promise<Staging> {
    while (!(await tryCreate(parent, name))) await waitOrClear(parent, name, signal);
    return Staging.#open(parent, name);
  }

  static async #open(parent: Folder, name: string): Promise<Staging> {
    const lock = await Folder.open(join(parent.path, name));
    try {
      await mkdir(lock.at(HIDDEN_FROM_GIT), 0o700);
      return new Staging(parent, lock, await Folder.open(join(lock.path, HIDDEN_FROM_GIT)));
    } catch (error) {
      await release(parent, lock);
      throw error;
    }
  }

  static isNamed(this: void, name: string): boolean {
    return /^\.plugboard-[\da-f-]+\.tmp$/.test(name);
  }

  /** Waits for the writes in progress in `parent`, and removes what killed servers left there. */
  static async outwait(parent: Folder, signal: AbortSignal): Promise<void> {
    for (const entry of await parent.entries()) {
      if (!entry.isDirectory() || !Staging.isNamed(entry.name)) continue;
      while (await parent.stat(entry.name)) await waitOrClear(parent, entry.name, signal);
    }
  }

  /** Returns an unused name for a file in `folder`. */
  freshName(): string {
    return crypto.randomUUID();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.#beat;
    this.folder[Symbol.dispose]();
    await release(this.#parent, this.#lock);
  }
}

function lockName(file: string): string {
  return `.plugboard-${nodeCrypto().createHash("sha256").update(loosely(file)).digest("hex").slice(0, 16)}.tmp`;
}

/**
 * Releases the lock. It never throws, because a failed clean-up must not change the reported outcome of the
 * write.
 */
async function release(parent: Folder, lock: Folder): Promise<void> {
  const name = basename(lock.path);
  try {
    const [own, current] = await Promise.all([lock.stat("."), parent.stat(name)]);
    if (own?.ino === current?.ino) {
      // After most writes both folders are empty, which saves listing them.
      await rmdir(lock.at(HIDDEN_FROM_GIT))
        .then(() => rmdir(parent.at(name)))
        .catch(() => removeAll(parent, name));
    }
  } catch {
    // The next write of this file clears it.
  }
  lock[Symbol.dispose]();
}

async function waitOrClear(parent: Folder, name: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const held = await parent.stat(name);
  if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) await clearStale(parent, name, held);
  else await sleep(5 + Math.random() * 15);
}

async function tryCreate(parent: Folder, name: string): Promise<boolean> {
  try {
    await mkdir(parent.at(name), 0o700);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    if (errorCode(error) !== "EACCES") throw error;
    throw new ToolError(
      `Permission denied: the server's user may not create files in ${parent.path}, which a safe write needs. Nothing was changed.`,
    );
  }
}

/**
 * Removes a stale lock. If several servers find it, only the one that creates a marker in it proceeds.
 * Otherwise one server could remove another's new lock.
 */
async function clearStale(parent: Folder, name: string, stale: Stats): Promise<void> {
  const path = join(parent.path, name);
  try {
    using held = await Folder.open(path);
    const isSame = (now?: Stats) => now?.ino === stale.ino && now.birthtimeMs === stale.birthtimeMs;
    if (!isSame(await held.stat("."))) return;
    await mkdir(held.at(`taken-${stale.mtimeMs}`));
    if (!isSame(await parent.stat(name))) return;
    const aside = `.plugboard-${crypto.randomUUID()}.tmp`;
    await rename(parent.at(name), parent.at(aside));
    // A server that lost the race may still create its marker, once, while the folder is being emptied.
    while (await removeAll(parent, aside).then(() => false, isNotEmpty));
  } catch (error) {
    if (error instanceof ToolError || ["ENOENT", "EEXIST"].includes(errorCode(error) ?? "")) return;
    throw new ToolError(
      `${path} is left from an interrupted write, and the server cannot remove it (${errorCode(error)}).`,
    );
  }
}

function isNotEmpty(error: unknown): boolean {
  if (errorCode(error) === "ENOTEMPTY") return true;
  throw error;
}

/**
 * Removes a folder recursively, including read-only subfolders. Each folder is held open while it is emptied,
 * so no link is followed.
 */
async function removeAll(parent: Folder, name: string): Promise<void> {
  using folder = await Folder.open(join(parent.path, name));
  await chmod(folder.at(""), 0o700);
  for (const entry of await folder.entries()) {
    await (entry.isDirectory() ? removeAll(folder, entry.name) : unlink(folder.at(entry.name)));
  }
  await rmdir(parent.at(name));
}
