import { type Log, ToolError } from "@plugboard/server-kit";
import { errorCode } from "@plugboard/server-kit/files";
import type { FSWatcher } from "chokidar";

type Listener = (path: string) => void;

interface Shared {
  listeners: Set<Listener>;
  ready: Promise<FSWatcher>;
}

/** One watcher for each path that anyone is subscribed to, and none beyond: a whole tree costs too much. */
export class Watchers {
  readonly #byPath = new Map<string, Shared>();
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Tells `listener` of changes to the file at `path`, or to the folder's entries, until `signal` aborts. */
  async watch(path: string, listener: Listener, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const listeners = this.#byPath.get(path)?.listeners ?? new Set();
    const shared = this.#byPath.get(path) ?? { listeners, ready: this.#start(path, listeners) };
    this.#byPath.set(path, shared);
    listeners.add(listener);
    signal.addEventListener("abort", () => {
      listeners.delete(listener);
      if (listeners.size > 0 || this.#byPath.get(path) !== shared) return;
      this.#byPath.delete(path);
      shared.ready.then((watcher) => watcher.close()).catch(() => {});
    });
    await shared.ready;
  }

  async #start(path: string, listeners: Set<Listener>): Promise<FSWatcher> {
    const { watch } = await import("chokidar");
    const watcher = watch(path, { ignoreInitial: true, atomic: false, followSymlinks: false, depth: 0 });
    watcher.on("all", (_event, changed) => {
      for (const listener of listeners) listener(changed);
    });
    let failure: unknown;
    watcher.on("error", (error) => {
      failure = error;
      this.#log(`watching ${path}: ${errorCode(error) ?? "failed"}`);
    });
    await new Promise<void>((resolve) => watcher.once("ready", resolve));
    if (failure === undefined) return watcher;
    await watcher.close();
    throw new ToolError(
      `The system would not watch ${path} (${errorCode(failure)}). It may be out of watches.`,
    );
  }
}
