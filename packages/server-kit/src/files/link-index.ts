import { lstatSync, type Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { FolderChanges } from "./folder-changes.ts";
import { type FolderEntry, type Listings, toEntry } from "./listings.ts";
import { isLocal, mountTable } from "./mounts.ts";
import { contains, foldersAbove } from "./path-rules.ts";
import { HISTORY_FOLDER } from "./secrets.ts";
import { isSettled } from "./timestamps.ts";

const MAX_FOLDERS = 200_000;
const MAX_WAIT_MS = 10_000;
/**
 * `node_modules` holds most of a project's folders but rarely a link to a secret, so calls wait only briefly
 * for it.
 */
const MAX_WAIT_FOR_PACKAGES_MS = 50;
/** Folders that are listed in one turn of the event loop. */
const BATCH = 32;
/** Up to this many folders without a watch are compared with the disk in every call. */
const FEW_FOLDERS = 64;
/** Larger numbers of folders are checked in the background, using at most this fraction of the time. */
const SWEEP_SHARE = 1 / 20;
const MIN_SWEEP_GAP_MS = 1000;
const NOT_ENTERED = new RegExp(
  String.raw`^/(proc|sys)$|[\\/](\.git[\\/]objects|\.plugboard-[^\\/]*\.tmp|${HISTORY_FOLDER})$`,
);

interface FolderRecord {
  inode: number;
  /** The folder's ctime when it was listed. Undefined if that was too recent to rely on. */
  changed: number | undefined;
  /** The names of its links and subfolders. */
  names: Set<string>;
}

/**
 * An index of every symbolic link in one tree. A file does not record the links that point to it, so the tree
 * is walked once. The index is then kept current by watches where the system has them, and otherwise by the
 * folders' timestamps.
 */
export class LinkIndex {
  readonly links = new Set<string>();
  /** Increases whenever a link is added, removed or replaced. */
  version = 0;
  /**
   * Resolves when the first walk has finished, or after a time limit. In that case the walk continues in the
   * background.
   */
  readonly ready: Promise<void>;
  readonly #root: string;
  readonly #local: boolean;
  readonly #listings: Listings;
  readonly #changes = new FolderChanges();
  readonly #folders = new Map<string, FolderRecord>();
  readonly #unwatched = new Set<string>();
  #updating: Promise<void> = Promise.resolve();
  #nextSweep = 0;
  #closed = false;

  constructor(root: string, listings: Listings) {
    this.#listings = listings;
    this.#root = root;
    this.#local = isLocal(root, mountTable());
    this.#changes.watchTree(root);
    const atMost = (ms: number, walk: Promise<void>) =>
      Promise.race([walk, sleep(ms, undefined, { ref: false })]);
    const packages: string[] = [];
    const own = this.#list([root], packages);
    this.ready = atMost(
      MAX_WAIT_MS,
      own.then(() => atMost(MAX_WAIT_FOR_PACKAGES_MS, this.#list(packages))),
    );
  }

  /** Applies all changes so far. Unwatched folders above `near` are always checked on disk. */
  async update(near: string): Promise<void> {
    // The event loop polls for I/O between two turns, which delivers the events that the system has already
    // queued.
    await nextTurn();
    await nextTurn();
    if (this.#changes.hasAny || this.#unwatched.size > 0 || !this.#folders.has(this.#root))
      this.#updating = this.#updating.then(() => this.#catchUp(near));
    await this.#updating;
  }

  close(): void {
    this.#closed = true;
    this.#changes.close();
  }

  async #catchUp(near: string): Promise<void> {
    const reported = this.#changes.take();
    if (!reported) return await this.#relistChanged([...this.#folders.keys()]);
    for (const path of reported) await this.#refreshPath(path);
    // When a watched folder is removed, Linux reports an entry inside it that has the folder's own name.
    if (reported.has(join(this.#root, basename(this.#root)))) await this.#refreshPath(this.#root);
    if (!this.#folders.has(this.#root)) await this.#list([this.#root]);
    if (this.#unwatched.size <= FEW_FOLDERS) return await this.#relistChanged([...this.#unwatched]);

    const above = [near, ...foldersAbove(near)].filter((folder) => contains(this.#root, folder));
    await this.#relistChanged(above.filter((folder) => this.#unwatched.has(folder)).reverse());
    if (Date.now() >= this.#nextSweep) void this.#sweep();
  }

  async #sweep(): Promise<void> {
    const started = Date.now();
    this.#nextSweep = Infinity;
    await this.#relistChanged([...this.#unwatched]);
    this.#nextSweep = Date.now() + Math.max(MIN_SWEEP_GAP_MS, (Date.now() - started) / SWEEP_SHARE);
  }

  /** Lists those of `folders` that have changed since they were last listed. */
  async #relistChanged(folders: string[]): Promise<void> {
    for (let start = 0; start < folders.length && !this.#closed; start += BATCH) {
      const batch = folders.slice(start, start + BATCH);
      const stats = await Promise.all(batch.map((folder) => this.#stat(folder)));
      await this.#list(
        batch.filter((folder, index) => {
          const [known, now] = [this.#folders.get(folder), stats[index]];
          return known && (known.inode !== now?.ino || known.changed !== now.ctimeMs);
        }),
      );
    }
  }

  /** Updates the index for one path that a watcher reported. */
  async #refreshPath(path: string): Promise<void> {
    const stats = await this.#stat(path);
    // A new folder can reuse the inode of the folder that it replaced, so everything known about this path is
    // discarded.
    this.#forget(path);
    if (!stats?.isSymbolicLink() && !stats?.isDirectory()) return;
    this.#folders.get(dirname(path))?.names.add(basename(path));
    if (stats.isDirectory()) await this.#list([path]);
    else this.#addLink(path);
  }

  /**
   * Lists `folders` and every new folder below them, breadth first. Each `node_modules` is added to `packages`
   * instead.
   */
  async #list(folders: string[], packages = folders): Promise<void> {
    for (let done = 0; done < folders.length && !this.#closed; await nextTurn()) {
      const batch = folders.slice(done, done + BATCH);
      done += batch.length;
      for (const folder of (await Promise.all(batch.map((each) => this.#listOne(each)))).flat()) {
        (basename(folder) === "node_modules" ? packages : folders).push(folder);
      }
    }
  }

  /** Returns the subfolders that are not known yet. */
  async #listOne(folder: string): Promise<string[]> {
    const stats = await this.#stat(folder);
    if (this.#folders.has(folder) && this.#folders.get(folder)?.inode !== stats?.ino) this.#forget(folder);
    if (!stats?.isDirectory() || NOT_ENTERED.test(folder)) return [];
    const listed = this.#folders.get(folder) ?? this.#track(folder, stats);
    if (!listed) return [];

    const settled = isSettled(stats);
    const entries = await this.#entries(folder).catch(() => []);
    const [links, subfolders] = [new Set<string>(), new Set<string>()];
    for (const entry of entries) {
      if (entry.type === "symlink") links.add(entry.name);
      else if (entry.type === "directory") subfolders.add(entry.name);
    }
    for (const name of listed.names) {
      const path = join(folder, name);
      if (!(this.links.has(path) ? links : subfolders).has(name)) this.#forget(path);
    }
    listed.names = new Set([...links, ...subfolders]);
    listed.changed = settled ? stats.ctimeMs : undefined;
    for (const name of links) this.#addLink(join(folder, name));
    return [...subfolders].map((name) => join(folder, name)).filter((path) => !this.#folders.has(path));
  }

  /** Starts tracking a folder. The watch begins before the listing, so that no change is missed in between. */
  #track(folder: string, { ino }: Stats): FolderRecord | undefined {
    if (this.#folders.size >= MAX_FOLDERS) return undefined;
    const listed = { inode: ino, changed: undefined, names: new Set<string>() };
    this.#folders.set(folder, listed);
    if (!this.#local || !this.#changes.watchFolder(folder)) this.#unwatched.add(folder);
    return listed;
  }

  #addLink(path: string): void {
    this.links.add(path);
    this.version++;
  }

  #forget(path: string): void {
    if (this.links.delete(path)) this.version++;
    for (const name of this.#folders.get(path)?.names ?? []) this.#forget(join(path, name));
    this.#folders.get(dirname(path))?.names.delete(basename(path));
    this.#folders.delete(path);
    this.#unwatched.delete(path);
    this.#changes.unwatch(path);
  }

  /** Searches reuse a local listing. Any other is never shown, so its folder is read without being verified. */
  async #entries(folder: string): Promise<FolderEntry[]> {
    if (this.#local) return await this.#listings.of(folder, true);
    return (await readdir(folder, { withFileTypes: true })).map(toEntry);
  }

  async #stat(path: string): Promise<Stats | undefined> {
    try {
      return this.#local ? lstatSync(path, { throwIfNoEntry: false }) : await lstat(path);
    } catch {
      return undefined;
    }
  }
}
