import { lstat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Log, ToolError } from "@plugboard/server-kit";
import { errorCode } from "@plugboard/server-kit/files";
import type { FSWatcher } from "chokidar";

/** How often to look for what no watcher reports. */
export const LOOK_EVERY_MS = 1000;

type Listener = (path: string) => void;

/** The nearest folder that exists: a watched path itself, or one above. The system ties a watch to it. */
interface Anchor {
  folder: string;
  id: string;
}

interface Shared {
  path: string;
  listeners: Set<Listener>;
  started: Promise<{ watcher: FSWatcher; anchor: Anchor }>;
}

/** One watcher for each path that anyone is subscribed to, and none beyond: a whole tree costs too much. */
export class Watchers {
  readonly #byPath = new Map<string, Shared>();
  readonly #log: Log;
  #looking = false;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Tells `listener` of changes to the file at `path`, or to the folder's entries, until `signal` aborts. */
  async watch(path: string, listener: Listener, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const listeners = this.#byPath.get(path)?.listeners ?? new Set();
    const shared = this.#byPath.get(path) ?? { path, listeners, started: this.#start(path, listeners) };
    this.#byPath.set(path, shared);
    listeners.add(listener);
    signal.addEventListener("abort", () => {
      listeners.delete(listener);
      if (listeners.size > 0 || this.#byPath.get(path) !== shared) return;
      this.#byPath.delete(path);
      void stop(shared);
    });
    this.#lookLater();
    await shared.started;
  }

  #lookLater(): void {
    if (this.#looking) return;
    this.#looking = true;
    setTimeout(() => {
      void this.#restartAdrift().finally(() => {
        this.#looking = false;
        if (this.#byPath.size > 0) this.#lookLater();
      });
    }, LOOK_EVERY_MS).unref();
  }

  /** A watch follows its folder when that is renamed or made again, and then reports nothing of its path. */
  async #restartAdrift(): Promise<void> {
    const looks = await Promise.all(
      [...this.#byPath.values()].map(async (shared) => {
        const then = (await shared.started.catch(() => undefined))?.anchor;
        const now = await anchorOf(shared.path);
        return { shared, folder: then?.folder ?? now.folder, adrift: then?.id !== now.id };
      }),
    );
    // chokidar shares its handles on a folder and its parent by path, so all who hold one let go together.
    const stale = new Set(looks.flatMap(({ folder, adrift }) => (adrift ? [folder, dirname(folder)] : [])));
    const restarting = looks.filter(({ folder }) => stale.has(folder)).map(({ shared }) => shared);
    await Promise.all(restarting.map(stop));
    for (const shared of restarting.filter((each) => this.#byPath.get(each.path) === each)) {
      const { path, listeners } = shared;
      shared.started = this.#start(path, listeners);
      // One that fails is adrift at the next look, and is tried again.
      shared.started.then(() => tell(listeners, path)).catch(() => {});
    }
  }

  async #start(path: string, listeners: Set<Listener>): Shared["started"] {
    const [{ watch }, anchor] = await Promise.all([import("chokidar"), anchorOf(path)]);
    const watcher = watch(path, { ignoreInitial: true, atomic: false, followSymlinks: false, depth: 0 });
    watcher.on("all", (_event, changed) => tell(listeners, changed));
    // An entry that turns from a file into a folder gets no event of chokidar's own.
    watcher.on("raw", (event, name, details) => {
      const inFolder = anchor.folder === path && (details as { watchedPath?: string }).watchedPath === path;
      if (event === "rename" && inFolder && name) tell(listeners, join(path, name));
    });
    let failure: unknown;
    watcher.on("error", (error) => {
      failure = error;
      this.#log(`watching ${path}: ${errorCode(error) ?? "failed"}`);
    });
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    if (failure === undefined) return { watcher, anchor };
    await watcher.close();
    throw new ToolError(
      `The system would not watch ${path} (${errorCode(failure)}). It may be out of watches.`,
    );
  }
}

function tell(listeners: Set<Listener>, path: string): void {
  for (const listener of listeners) listener(path);
}

function stop({ started }: Shared): Promise<void> {
  return started.then(({ watcher }) => watcher.close()).catch(() => {});
}

async function anchorOf(path: string): Promise<Anchor> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isDirectory() && path !== dirname(path)) return anchorOf(dirname(path));
  // An inode's number is reused at once, and its time of birth is not.
  return { folder: path, id: [path, stats?.dev, stats?.ino, stats?.birthtimeMs].join() };
}
