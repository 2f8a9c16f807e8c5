import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join, sep } from "node:path";
import { isSettled } from "./timestamps.ts";

const KEEP_MS = 60_000;
/**
 * The search skips this folder. Package managers hard-link all files with the same content, so one package's
 * empty `.npmrc` would cause every empty file to be withheld.
 */
const PACKAGES = "node_modules";

interface Search {
  scope: string;
  started: number;
  /** Resolves to undefined if the call that started the search was cancelled. */
  guarded: Promise<Set<string> | undefined>;
}

const identity = ({ dev, ino }: Stats) => `${dev}:${ino}`;

export const inPackages = (path: string) => path.split(sep).includes(PACKAGES);

/**
 * Detects whether a file is a hard link to a protected file. That takes a search, because a file does not
 * record its other names.
 */
export class HardLinks {
  #last: Search | undefined;

  async isGuarded(
    file: { path: string; stats: Stats },
    roots: readonly string[],
    /** A cache key for what `guards` tests, so that a search can be reused. */
    purpose: string,
    guards: (path: string) => boolean,
    signal: AbortSignal,
  ): Promise<boolean> {
    const scope = [purpose, ...roots].join("\0");
    const last = this.#last;
    // Linking or renaming a file updates its ctime, so an earlier search is still valid for a file with an
    // older ctime.
    const isReusable =
      last?.scope === scope && Date.now() - last.started < KEEP_MS && isSettled(file.stats, last.started);
    const known = isReusable ? await last.guarded : undefined;
    if (known) return known.has(identity(file.stats));

    const started = Date.now();
    const searching = guardedFiles(roots, guards, signal);
    this.#last = { scope, started, guarded: searching.catch(() => undefined) };
    return (await searching).has(identity(file.stats));
  }
}

async function guardedFiles(
  roots: readonly string[],
  guards: (path: string) => boolean,
  signal: AbortSignal,
) {
  const guarded = new Set<string>();
  const folders = [...roots];
  for (const folder of folders) {
    signal.throwIfAborted();
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && entry.name !== PACKAGES && path !== "/proc") folders.push(path);
      const stats = entry.isFile() && guards(path) && (await lstat(path).catch(() => undefined));
      if (stats) guarded.add(identity(stats));
    }
  }
  return guarded;
}
