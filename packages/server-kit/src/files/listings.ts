import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Folder } from "./pin.ts";
import { isSettled } from "./timestamps.ts";

/** A few hundred entries. Up to here, a synchronous listing is faster than a round trip to the thread pool. */
const SMALL_FOLDER_BYTES = 16_384;
/** How long a run of synchronous listings may keep timers and other calls waiting. */
const SLICE_MS = 5;
/** Enough for about 300,000 names. */
const MAX_KEPT_CHARS = 8_000_000;
/** Roughly what keeping a folder costs besides its path and names. */
const CHARS_PER_FOLDER = 200;

const TYPES = ["file", "directory", "symlink", "special"] as const;

export interface FolderEntry {
  name: string;
  /** `special` is a pipe, socket or device. */
  type: (typeof TYPES)[number];
}

interface Kept extends Pick<Stats, "dev" | "ino" | "ctimeMs"> {
  /** One string, which takes far less memory than a list: see `pack`. */
  entries: string;
}

/**
 * Lists folders for walks over whole trees. On a local disk it keeps each listing, and uses it again for as long
 * as the folder's ctime is the same. Adding, removing or renaming an entry changes that time.
 */
export class Listings {
  readonly #kept = new Map<string, Kept>();
  #keptChars = 0;
  #sliceEnds = 0;
  #nextSlice: Promise<void> | undefined;

  /** Lists the folder at the real path `path`. For `local`, see `isLocal`. */
  async of(path: string, local: boolean): Promise<FolderEntry[]> {
    if (!local) return (await Folder.list(path)).map(toEntry);
    await this.#waitForSlice();
    const kept = this.#kept.get(path);
    if (kept && isSame(kept, lstatSync(path, { throwIfNoEntry: false }))) return unpack(kept.entries);
    this.#forget(path);

    using folder = await Folder.open(path, true);
    const stats = folder.stats();
    const settled = stats && isSettled(stats);
    await this.#waitForSlice();
    const isSmall = stats && stats.size <= SMALL_FOLDER_BYTES;
    const found = isSmall ? readdirSync(folder.at("."), { withFileTypes: true }) : await folder.entries();
    const entries = found.map(toEntry);
    if (settled) this.#keep(path, stats, entries);
    return entries;
  }

  async #waitForSlice(): Promise<void> {
    while (performance.now() > this.#sliceEnds) {
      await (this.#nextSlice ??= nextTurn().then(() => {
        this.#sliceEnds = performance.now() + SLICE_MS;
        this.#nextSlice = undefined;
      }));
    }
  }

  /** When memory is full it starts afresh, which also drops the folders that no longer exist. */
  #keep(path: string, { dev, ino, ctimeMs }: Stats, entries: FolderEntry[]): void {
    const kept = { dev, ino, ctimeMs, entries: pack(entries) };
    const chars = charsOf(path, kept);
    if (chars > MAX_KEPT_CHARS) return;
    this.#forget(path);
    if (this.#keptChars + chars > MAX_KEPT_CHARS) {
      this.#kept.clear();
      this.#keptChars = 0;
    }
    this.#kept.set(path, kept);
    this.#keptChars += chars;
  }

  #forget(path: string): void {
    const kept = this.#kept.get(path);
    if (kept && this.#kept.delete(path)) this.#keptChars -= charsOf(path, kept);
  }
}

export function toEntry(entry: Dirent): FolderEntry {
  const { name } = entry;
  if (entry.isFile()) return { name, type: "file" };
  return { name, type: entry.isDirectory() ? "directory" : entry.isSymbolicLink() ? "symlink" : "special" };
}

const charsOf = (path: string, { entries }: Kept) => CHARS_PER_FOLDER + path.length + entries.length;

const isSame = ({ dev, ino, ctimeMs }: Kept, now: Stats | undefined) =>
  now?.dev === dev && now.ino === ino && now.ctimeMs === ctimeMs;

/** Writes a digit for the type before each name, and "/" between entries, as no name contains one. */
const pack = (entries: FolderEntry[]) =>
  entries.map(({ name, type }) => TYPES.indexOf(type) + name).join("/");

const unpack = (packed: string): FolderEntry[] =>
  (packed === "" ? [] : packed.split("/")).map((entry) => ({
    name: entry.slice(1),
    type: TYPES[Number(entry[0])] as FolderEntry["type"],
  }));
