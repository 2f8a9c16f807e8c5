import { mkdir, rm, rmdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "../define/errors.ts";
import { errorCode } from "./os-errors.ts";
import { loosely } from "./path-rules.ts";
import { Folder } from "./pin.ts";

const HEARTBEAT_MS = 500;
const STALE_MS = 3000;

/**
 * A private folder beside a file, in which its next version is made. Its name follows from the
 * file's, so it is also a lock between servers, and what a killed one left is found and cleared by
 * the next write. A holder that was taken for dead loses its staged file, so it cannot go on to commit.
 */
export class Staging {
  readonly folder: Folder;
  readonly #parent: Folder;
  readonly #name: string;
  readonly #heartbeat: NodeJS.Timeout;
  #beat = Promise.resolve();

  private constructor(parent: Folder, name: string, folder: Folder) {
    this.folder = folder;
    this.#parent = parent;
    this.#name = name;
    this.#heartbeat = setInterval(() => {
      const now = new Date();
      this.#beat = this.#beat.then(() => utimes(folder.at("."), now, now)).catch(() => {});
    }, HEARTBEAT_MS);
  }

  /** Waits until no other process is writing `file` in `parent`. */
  static async claim(parent: Folder, file: string, signal: AbortSignal): Promise<Staging> {
    const { createHash } = await import("node:crypto");
    const name = `.plugboard-${createHash("sha256").update(loosely(file)).digest("hex").slice(0, 16)}.tmp`;
    while (!(await made(parent, name))) {
      signal.throwIfAborted();
      const held = await parent.stat(name);
      if (held && Math.abs(Date.now() - held.mtimeMs) > STALE_MS) {
        await rm(parent.at(name), { recursive: true, force: true });
      } else await sleep(5 + Math.random() * 15);
    }
    return new Staging(parent, name, await Folder.open(join(parent.path, name)));
  }

  /** A name in `folder` that nothing has. */
  freshName(): string {
    return crypto.randomUUID();
  }

  /** The write has succeeded or failed by now, and a failure to tidy up must not say otherwise. */
  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#heartbeat);
    try {
      await this.#beat;
      const [own, current] = [await this.folder.stat("."), await this.#parent.stat(this.#name)];
      const path = this.#parent.at(this.#name);
      if (own?.ino === current?.ino) await rmdir(path).catch(() => rm(path, { recursive: true }));
    } catch {
      // The next write of this file clears it.
    }
    this.folder[Symbol.dispose]();
  }
}

async function made(parent: Folder, name: string): Promise<boolean> {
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
