import { chmod, lstat, mkdir, open, readdir, realpath, rename, unlink } from "node:fs/promises";
import { join } from "node:path";
import { allSettled, inBatches, ToolError } from "@plugboard/server-kit";
import { errorCode, ifError, OpenFile, syncFolder } from "@plugboard/server-kit/files";
import { type Entry, entryOf } from "./entry.ts";
import type { NewRecord } from "./record.ts";

/** The history's folder, which only its owner can enter. Several servers may use it at once. */
export class Store {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

  /** Makes the folder if need be, and makes sure that it is private. */
  async prepare(): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const { mode } = await this.#own();
    if ((mode & 0o077) !== 0) await chmod(this.path, 0o700);
  }

  /** Oldest first. */
  async list(): Promise<Entry[]> {
    if (!(await this.#own().catch(ifError("ENOENT", "ENOTDIR")))) return [];
    return (await readdir(this.path)).sort().flatMap((name) => entryOf(name) ?? []);
  }

  /** Undefined if it has gone, or been renamed, since it was listed. */
  async open({ name }: Entry): Promise<OpenFile | undefined> {
    return OpenFile.open(join(await realpath(this.path), name)).catch(ifError("ENOENT"));
  }

  /** Once this returns, the record survives a power cut. */
  async add(name: string, record: NewRecord, signal: AbortSignal): Promise<void> {
    const create = () => open(join(this.path, name), "wx", 0o600);
    // Someone may have cleared the history by removing its folder.
    const file = await create().catch(async (error: unknown) => {
      if (errorCode(error) !== "ENOENT") throw error;
      await this.prepare();
      return create();
    });
    try {
      await record.writeTo(file, signal);
      await allSettled([file.sync(), syncFolder(this.path)]);
    } catch (error) {
      await this.remove([{ name }]).catch(() => {});
      throw error;
    } finally {
      await file.close();
    }
  }

  rename(from: string, to: string): Promise<void> {
    return rename(join(this.path, from), join(this.path, to));
  }

  async remove(entries: readonly { name: string }[]): Promise<void> {
    await inBatches(entries, ({ name }) => unlink(join(this.path, name)).catch(ifError("ENOENT")));
  }

  /** Through a link it would have a name that no server withholds, and another user could plant records. */
  async #own() {
    const stats = await lstat(this.path);
    if (stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid)) return stats;
    throw new ToolError(
      `The undo history cannot be used: ${this.path} is a link, or not a folder of the server's user. Nothing was changed. The operator can choose another place with --state-dir.`,
    );
  }
}
