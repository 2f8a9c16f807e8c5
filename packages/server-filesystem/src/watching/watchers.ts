import { type FSWatcher, watch } from "node:fs";
import { lstat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Log, ToolError } from "@plugboard/server-kit";
import { errorCode, namesBelow } from "@plugboard/server-kit/files";

/** What no watcher reports is looked for, at this many paths each time, in turn. */
const LOOK = { everyMs: 1000, paths: 500 };

export interface Listener {
  /** Something has happened at `path`: the watched one, or an entry of it. */
  event: (path: string) => void;
  /** It is this path's turn to be looked at. */
  look: () => void;
}

/** A folder that the system watches, with who is waiting on which name in it. The name "" is for all of them. */
interface Anchor {
  id: string;
  watcher: FSWatcher;
  byName: Map<string, Set<Watched>>;
}

interface Watched {
  path: string;
  listener: Listener;
  at?: { anchor: Anchor; name: string } | undefined;
  /** Its move to another anchor that has yet to start, and the one before. */
  next?: Promise<void> | undefined;
  last: Promise<unknown>;
}

/**
 * Watches each path through the nearest folder that exists: itself, or one above. A watch on a file would be lost when
 * an editor replaces it, and one on a whole tree costs too much. All paths in one folder share one watch.
 */
export class Watchers {
  readonly #anchors = new Map<string, Anchor>();
  /** The longest not looked at comes first. */
  readonly #all = new Set<Watched>();
  readonly #log: Log;
  #timer: NodeJS.Timeout | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Tells `listener` of changes to the file at `path`, or to the folder's entries, until `signal` aborts. */
  async watch(path: string, listener: Listener, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const watched: Watched = { path, listener, last: Promise.resolve() };
    this.#all.add(watched);
    this.#timer ??= setInterval(() => this.#look(), LOOK.everyMs).unref();
    signal.addEventListener("abort", () => {
      this.#all.delete(watched);
      this.#detach(watched);
      if (this.#all.size > 0) return;
      clearInterval(this.#timer);
      this.#timer = undefined;
    });
    await (watched.last = this.#attach(watched));
  }

  #look(): void {
    for (const watched of [...this.#all].slice(0, LOOK.paths)) {
      this.#all.delete(watched);
      this.#all.add(watched);
      this.#settle(watched);
      watched.listener.look();
    }
  }

  /** A watch follows its folder when that is renamed or made again, and then reports nothing of the path. */
  #settle(watched: Watched): void {
    const move = async () => {
      watched.next = undefined;
      if (await this.#attach(watched)) watched.listener.event(watched.path);
    };
    // One that fails is tried again at its next look.
    watched.last = watched.next ??= watched.last.then(move, move).catch(() => {});
  }

  /** Returns whether it had to move. It looks again after each move, as a folder may have been made meanwhile. */
  async #attach(watched: Watched): Promise<boolean> {
    const { folder, id } = await nearestFolder(watched.path);
    const neighbours = this.#anchors.get(id)?.byName.get(watched.at?.name ?? "");
    if (!this.#all.has(watched) || neighbours?.has(watched)) return false;
    this.#detach(watched);
    const anchor = this.#anchors.get(id) ?? this.#open(folder, id);
    if (anchor) {
      const name = namesBelow(folder, watched.path)?.[0] ?? "";
      anchor.byName.set(name, (anchor.byName.get(name) ?? new Set<Watched>()).add(watched));
      watched.at = { anchor, name };
    }
    await this.#attach(watched);
    return true;
  }

  #detach(watched: Watched): void {
    if (!watched.at) return;
    const { anchor, name } = watched.at;
    watched.at = undefined;
    const others = anchor.byName.get(name);
    if (others?.delete(watched) && others.size === 0) anchor.byName.delete(name);
    if (anchor.byName.size === 0) this.#close(anchor);
  }

  /** Undefined if the folder has just gone. */
  #open(folder: string, id: string): Anchor | undefined {
    const byName: Anchor["byName"] = new Map();
    const heard = (event: string, name: string | null) => {
      // The folder's own removal comes under its own name.
      const itself = event === "rename" && name === basename(folder);
      const where = join(folder, name ?? "");
      for (const key of name === null || itself ? byName.keys() : ["", name]) {
        for (const watched of byName.get(key) ?? []) {
          if (key === "" || watched.path === where) watched.listener.event(where);
          if (event === "rename" && (key !== "" || itself)) this.#settle(watched);
        }
      }
    };
    try {
      const anchor = { id, byName, watcher: watch(folder, heard) };
      anchor.watcher.on("error", (error) => {
        this.#log(`watching ${folder}: ${errorCode(error) ?? "failed"}`);
        this.#close(anchor);
      });
      this.#anchors.set(id, anchor);
      return anchor;
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw new ToolError(
        `The system would not watch ${folder} (${errorCode(error)}). It may be out of watches.`,
      );
    }
  }

  #close(anchor: Anchor): void {
    anchor.watcher.close();
    if (this.#anchors.get(anchor.id) === anchor) this.#anchors.delete(anchor.id);
  }
}

async function nearestFolder(path: string): Promise<{ folder: string; id: string }> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isDirectory() && path !== dirname(path)) return nearestFolder(dirname(path));
  // An inode's number is reused at once, and its time of birth is not.
  return { folder: path, id: [path, stats?.dev, stats?.ino, stats?.birthtimeMs].join() };
}
