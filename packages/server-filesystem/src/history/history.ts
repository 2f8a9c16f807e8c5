import { lstat } from "node:fs/promises";
import { contains, explainOsError, type Sandbox } from "@plugboard/server-kit/files";
import { type Entry, type HistoryOptions, HistoryStore, type Partition } from "@plugboard/server-kit/history";
import { migrateFormat1 } from "./format-1.ts";
import { keyOf, keysOf, keysOverlap } from "./keys.ts";
import { readSummary } from "./record.ts";

const ABANDONED_MS = 3000;

/** The filesystem server's part of the undo history. Each served folder has a partition in it. */
export class History {
  readonly store: HistoryStore;
  readonly #log: (message: string) => void;
  #hasRecorded = false;

  constructor(options: HistoryOptions, log: (message: string) => void) {
    this.store = new HistoryStore("files", options);
    this.#log = log;
  }

  /** The partition of the innermost served folder that holds `path`. */
  partitionFor(sandbox: Sandbox, path: string): Partition {
    // Records of format 1 expire only once they are in a partition.
    if (!this.#hasRecorded) void migrateFormat1(this.store).catch(() => {});
    this.#hasRecorded = true;
    const holders = sandbox.roots.map((root) => root.path).filter((root) => contains(root, path));
    const [root = path] = holders.sort((a, b) => b.length - a.length);
    return this.store.partition(root, keyOf(root));
  }

  /**
   * The records that may concern the served folders, oldest first. Another server may serve a folder above or below
   * one of these, so its partition counts too. No record is opened.
   */
  async entries(sandbox: Sandbox): Promise<Entry[]> {
    await migrateFormat1(this.store).catch((error: unknown) => {
      throw this.store.folder.explain(error);
    });
    const roots = sandbox.roots.map(({ path }) => keyOf(path));
    const concerns = (key: string) => roots.some((root) => keysOverlap(root, key));
    const partitions = await this.store.partitions(concerns);
    return (await Promise.all(partitions.map((partition) => partition.entries())))
      .flat()
      .filter((entry) => entry.state !== "undone" && keysOf(entry).some(concerns))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** Whether a server was killed while it wrote this record. Its change was never begun, so the record is of no use. */
  readonly isAbandoned = async (entry: Entry): Promise<boolean> => {
    if (this.store.isFromThisRun(entry) || this.store.isFromRunningServer(entry)) return false;
    const stats = await lstat(entry.path).catch(() => undefined);
    return !!stats && Date.now() - stats.mtimeMs > ABANDONED_MS && (await readSummary(entry.path)) === null;
  };

  /** For a failure to tidy the history after a change was made. The caller must still be told that it was made. */
  readonly warn = (error: unknown): undefined => {
    this.#log(`Warning: the undo history: ${explainOsError(error) ?? String(error)}`);
  };
}
