import { join, sep } from "node:path";
import { type Context, ToolError } from "@plugboard/server-kit";
import type { OpenFile } from "@plugboard/server-kit/files";
import type { Known, VersionTable } from "./table.ts";
import { versionOfFile } from "./version.ts";

/** The bytes of a file that a read has shown. */
export type Span = readonly [start: number, end: number];

/** The versions of files that one caller knows, so that it never overwrites a change that it has not seen. */
export class KnownVersions {
  readonly #table: VersionTable;
  readonly #prefix: string;
  readonly #waitFor: (work: Promise<unknown>) => void;

  constructor({ versions, caller, waitFor }: Context<{ versions: VersionTable }>) {
    this.#waitFor = waitFor;
    this.#table = versions;
    this.#prefix = `${caller}\0`;
  }

  /** Call this before reading `file`. Call its result with what the caller is really shown, if anything. */
  async reading(file: OpenFile): Promise<(shown: Span) => void> {
    const { path, size } = file;
    const before = (await this.#load(path))?.version;
    const version = await versionOfFile(file);
    return ([start, end]) => {
      const known = this.#table.get(this.#prefix + path);
      // The caller has changed the file during this read.
      if (known && known.version !== before) return;
      const read = known?.rereading?.version === version ? known.rereading.bytes : 0;
      const bytes = start <= read ? Math.max(read, end) : read;
      // A part of a changed file may not show the change, so it counts only for a caller that knows there is one.
      const counts = !known || known.warned || matches(known, version) || bytes >= size;
      this.#set(path, counts ? { version } : { ...known, rereading: { version, bytes } });
    };
  }

  /** Refuses to replace all of `file` if someone else has changed it since the caller read or wrote it. */
  async requireCurrent(file: OpenFile, spelt: string): Promise<void> {
    const known = await this.#load(file.path);
    if (!known || matches(known, await versionOfFile(file))) return;
    this.#set(file.path, { ...known, warned: true });
    throw new ToolError(
      `Nothing was written. ${spelt} has been changed by someone else since you last read or wrote it, and their change would be lost. Read it again and keep their change, or use edit_file.`,
    );
  }

  /**
   * Call this before changing `old`, and its result with the new version afterwards. An edit, an append or an undo
   * does not show what someone else has changed, so a caller that was behind stays behind.
   */
  async changing(path: string, old: OpenFile | undefined): Promise<(version: string) => void> {
    const known = await this.#load(path);
    if (!old) return (version) => this.#set(path, { version, former: known?.version });
    const before = known && (await versionOfFile(old));
    if (known && before !== known.version && before !== known.former) return () => {};
    const former = before === known?.former ? undefined : known?.former;
    return (version) => this.#set(path, { version, former });
  }

  /** The known versions at and under `top`, by relative path. Under it, a replica finds only the files that it has served. */
  async under(top: string): Promise<Map<string, string>> {
    await Promise.all(
      [...new Set(["", ...this.#seenUnder(top).keys()])].map((name) => this.#load(join(top, name))),
    );
    return this.#seenUnder(top);
  }

  /** The caller has moved or copied a file or folder to `top`, where nothing was. `versions` are by relative path. */
  arrived(top: string, versions: Map<string, string>): void {
    const displaced = this.#seenUnder(top);
    for (const name of displaced.keys()) this.#set(join(top, name), undefined);
    for (const [name, version] of versions)
      this.#set(join(top, name), { version, former: displaced.get(name) });
  }

  #seenUnder(top: string): Map<string, string> {
    const [key, below] = [this.#prefix + top, this.#prefix + top + sep];
    const found = new Map<string, string>();
    for (const [each, { version }] of this.#table.entries()) {
      if (each === key || each.startsWith(below)) found.set(each.slice(below.length), version);
    }
    return found;
  }

  #load(path: string): Promise<Known | undefined> {
    return this.#table.load(this.#prefix + path);
  }

  #set(path: string, known: Known | undefined): void {
    this.#waitFor(this.#table.set(this.#prefix + path, known));
  }
}

const matches = (known: Known, version: string) => known.version === version || known.former === version;
