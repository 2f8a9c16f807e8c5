import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { joined, quote } from "@plugboard/server-kit";
import { type Glob, namesBelow, type Place, type Sandbox } from "@plugboard/server-kit/files";
import { Ignores } from "./ignores.ts";
import { byName, type EntryType, withheldNote } from "./listing.ts";

/** Folders that are read ahead of the one being waited for. */
const READ_AHEAD = 8;
const EXAMPLES = 3;

export interface Entry {
  name: string;
  type: EntryType;
  /** Its real path. */
  path: string;
  /** Its path relative to the start of the walk, with `/`. */
  relative: string;
  /** Whether it matches the glob. A folder that does not is still walked through. */
  wanted: boolean;
  /** The `.gitignore` rules of its parent folder. */
  ignores: Ignores;
}

export interface WalkSettings {
  sandbox: Sandbox;
  signal: AbortSignal;
  includeIgnored?: boolean | undefined;
  /** What to leave out, with all that is below it. */
  exclude?: Glob;
  /** Is given the real path of each entry that a `.gitignore` leaves out. */
  onIgnored?: (path: string) => void;
}

/** Counts the paths that a walk skipped for one reason, and keeps the first few as examples. */
class Skipped {
  count = 0;
  readonly #first: string[] = [];

  add(relative: string): void {
    if (this.count++ < EXAMPLES) this.#first.push(quote(relative, 40));
  }

  toString(): string {
    return this.#first.join(", ") + (this.count > EXAMPLES ? ` and ${this.count - EXAMPLES} more` : "");
  }
}

/** Walks a folder tree. It follows no link, hides withheld paths, and counts what it skips. */
export class Walk {
  readonly #settings: WalkSettings;
  readonly #ignored = new Skipped();
  readonly #unreadable = new Skipped();
  #withheld = 0;

  constructor(settings: WalkSettings) {
    this.#settings = settings;
  }

  /** Returns the entry to start from, with the rules of the `.gitignore` files between its root and `place`. */
  async start(place: Place): Promise<Entry> {
    const { sandbox, includeIgnored } = this.#settings;
    (await sandbox.openFolder(place))[Symbol.dispose]();
    const ways = sandbox.roots.map(({ path }) => ({ path, names: namesBelow(path, place.path) }));
    const outermost = ways.reduce((a, b) => ((b.names?.length ?? -1) > (a.names?.length ?? -1) ? b : a));
    let { path } = outermost;
    let ignores = new Ignores();
    for (const name of includeIgnored ? [] : (outermost.names ?? [])) {
      ignores = await ignores.inside(path, (each) => existsSync(join(path, each)));
      path = join(path, name);
    }
    return { name: "", type: "directory", path: place.path, relative: "", wanted: false, ignores };
  }

  /** Lists the subfolders of `folder` and its `wanted` files and links, by name. Undefined if it cannot be read. */
  async children(folder: Entry, wanted?: Glob): Promise<Entry[] | undefined> {
    const { sandbox, signal, includeIgnored, exclude } = this.#settings;
    signal.throwIfAborted();
    const found = await sandbox.list(folder.path).catch((error: unknown) => {
      if (folder.relative === "") throw error;
      this.#unreadable.add(folder.relative);
    });
    if (!found) return undefined;
    const has = (name: string) => found.some((each) => each.name === name);
    const ignores = includeIgnored ? folder.ignores : await folder.ignores.inside(folder.path, has);

    const [above, base] = [folder.relative && `${folder.relative}/`, join(folder.path, sep)];
    const entries: Entry[] = [];
    const relatives = found.map(({ name }) => above + name);
    const [isWanted, isExcluded] = [wanted?.(relatives), exclude?.(relatives)];
    for (const [index, { name, type: kind }] of found.entries()) {
      const type = kind === "special" ? "file" : kind;
      const isFolder = type === "directory";
      const matches = isWanted?.[index] ?? true;
      if ((!isFolder && !matches) || isExcluded?.[index] || (name === ".git" && !includeIgnored)) continue;
      const relative = above + name;
      const path = base + name;
      if (sandbox.withholds(path)) this.#withheld++;
      else if (!includeIgnored && ignores.ignores(path, isFolder)) {
        this.#ignored.add(relative);
        this.#settings.onIgnored?.(path);
      } else entries.push({ name, type, path, relative, wanted: matches, ignores });
    }
    return entries.sort(byName);
  }

  /** Lazily yields the `wanted` entries below `top`, depth first and by name. */
  async *below(top: Entry, wanted?: Glob): AsyncGenerator<Entry> {
    const pending: Entry[] = [];
    const folders: { entry: Entry; children?: Promise<Entry[] | undefined> }[] = [{ entry: top }];
    while (folders.length > 0) {
      for (const folder of folders.slice(-READ_AHEAD).reverse()) {
        folder.children ??= this.children(folder.entry, wanted);
        folder.children.catch(() => {});
      }
      for (const entry of ((await folders.pop()?.children) ?? []).reverse()) {
        pending.push(entry);
        if (entry.type === "directory") folders.push({ entry });
      }
      // Yield entries up to the next folder. That folder is then the last in `folders`, and is listed next.
      for (let entry = pending.pop(); entry; entry = pending.pop()) {
        if (entry.wanted) yield entry;
        if (entry.type === "directory") break;
      }
    }
  }

  /** Adds an entry that the caller could not read to the note. */
  unreadable({ relative }: Entry): void {
    this.#unreadable.add(relative);
  }

  /** Adds a file that is withheld for its content to the note. */
  withheld(): void {
    this.#withheld++;
  }

  /** Says what the walk has skipped so far, if anything. */
  note(): string | undefined {
    const sentences = joined([
      this.#ignored.count > 0 &&
        `Skipped by .gitignore: ${this.#ignored.toString()}. Set includeIgnored to include them.`,
      this.#unreadable.count > 0 && `Could not read, so skipped: ${this.#unreadable.toString()}.`,
      withheldNote(this.#withheld),
    ]);
    return sentences ? `[${sentences}]` : undefined;
  }
}
