import { type FSWatcher, readFileSync, watch } from "node:fs";
import { join } from "node:path";

/** Linux drops events without telling Node once 16,384 are queued. Well before that, we stop relying on them. */
const MAX_EVENTS = 8000;
/** All of a user's programs share one quota of inotify watches, and an editor needs most of it. */
const SHARE_OF_WATCHES = 1 / 8;

function watchQuota(): number {
  if (process.platform !== "linux") return 0;
  try {
    return Number(readFileSync("/proc/sys/fs/inotify/max_user_watches", "utf8")) * SHARE_OF_WATCHES;
  } catch {
    return 0;
  }
}

/** Collects the paths that the operating system reports as created, removed or renamed. */
export class FolderChanges {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #trees: FSWatcher[] = [];
  #quota: number | undefined;
  #paths = new Set<string>();
  #events = 0;

  /** Watches one folder, on Linux. Returns true if every change in it will be reported at once. */
  watchFolder(folder: string): boolean {
    this.#quota ??= watchQuota();
    const watcher = this.#watchers.size < this.#quota && this.#watch(folder, false);
    if (watcher) this.#watchers.set(folder, watcher);
    return Boolean(watcher);
  }

  /** Watches a whole tree, on systems that can do so with one handle. Events may arrive slightly late. */
  watchTree(root: string): void {
    const watcher = ["darwin", "win32"].includes(process.platform) && this.#watch(root, true);
    if (watcher) this.#trees.push(watcher);
  }

  unwatch(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  /** Whether anything has been reported since the last `take`. */
  get hasAny(): boolean {
    return this.#events > 0;
  }

  /** The paths reported since the last call, or undefined if some reports may have been lost. */
  take(): Set<string> | undefined {
    const paths = this.#events < MAX_EVENTS ? this.#paths : undefined;
    this.#paths = new Set();
    this.#events = 0;
    return paths;
  }

  close(): void {
    for (const watcher of [...this.#watchers.values(), ...this.#trees]) watcher.close();
    this.#watchers.clear();
    this.#quota = 0;
  }

  #watch(folder: string, recursive: boolean): FSWatcher | undefined {
    try {
      return watch(folder, { persistent: false, recursive }, (event, name) => {
        if (name === null) this.#events = MAX_EVENTS;
        else if (++this.#events < MAX_EVENTS && event === "rename") this.#paths.add(join(folder, name));
      }).on("error", () => (this.#events = MAX_EVENTS));
    } catch {
      return undefined;
    }
  }
}
