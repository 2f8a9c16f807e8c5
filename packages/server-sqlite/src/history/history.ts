import { stat } from "node:fs/promises";
import { dirname } from "node:path";
import { Turns } from "@plugboard/server-kit";
import { ifError } from "@plugboard/server-kit/files";
import {
  type Entry,
  type HistoryOptions,
  HistoryStore,
  markEntry,
  type Partition,
  removeEntries,
} from "@plugboard/server-kit/history";
import type { Database, Run } from "../databases/database.ts";
import type { Recording } from "./recorder.ts";

/** A record is of a write, which can be undone, or of an undo, which can be redone. */
export type Tag = "write" | "undo";

export interface Change {
  tag: Tag;
  summary: string;
  /** The record that this change takes back. */
  replaces?: Entry | undefined;
  dryRun?: boolean | undefined;
}

/** The call that asks for a change. */
export type Caller = Run & { caller: string };

/** Loaded on first use, as it needs node:crypto. */
export async function readHead(entry: Entry) {
  const { RecordReader } = await import("./record-file.ts");
  using record = new RecordReader(entry.path);
  return record.head();
}

/**
 * One database's undo history, as the server's process sees it. The worker writes a record marked `begun`
 * and syncs it before it commits. The server then marks it `done`, or removes it if nothing was committed.
 */
export class History {
  readonly store: HistoryStore;
  readonly database: Database;
  /** Undos choose their record one at a time. */
  readonly undos = new Turns();
  /** Keeps writes in the order in which they arrived. */
  readonly #arrivals = new Turns();
  /** The partition whose `begun` records have been settled. It is unset after a failure that may have left another. */
  #settled: Partition | undefined;

  readonly #started = Date.now();

  constructor(store: HistoryStore, database: Database) {
    this.store = store;
    this.database = database;
  }

  /** Has `run` make a change with a recording. The note says what else the caller should know of the history. */
  async record<Result>(
    { tag, summary, replaces, dryRun }: Change,
    call: Caller,
    run: (recording: Recording, call: Caller) => Promise<Result>,
  ): Promise<{ result: Result; note?: string | undefined }> {
    const database = this.database.path;
    const recording = { database, maxBytes: this.store.maxBytes, summary, replaces: replaces?.step };
    if (dryRun) return { result: await run(await this.#arrivals.take(async () => recording), call) };

    const partition = this.store.partition(database);
    const entry = await this.#arrivals.take(() => this.#begin(partition, tag, call));
    let approved = false;
    const approve: Run["approve"] = async (losses) => {
      await call.approve?.(losses);
      approved = true;
    };
    const result = await run({ ...recording, path: entry.path }, { ...call, approve }).catch(
      async (error: unknown) => {
        // The worker may have died in its commit. The next call finds out from the database.
        if (approved) this.#settled = undefined;
        else await removeEntries([entry]).catch(() => {});
        throw error;
      },
    );
    // The change is committed, so no trouble with the history may turn the answer into an error.
    const note = await this.#finish(partition, entry, replaces, call.caller).catch(
      () => void (this.#settled = undefined),
    );
    return { result, note };
  }

  /** Whether a record was made after this server started. */
  isFromThisRun({ order }: Entry): boolean {
    return order > this.#started;
  }

  /** The records of committed changes, oldest first. */
  async entries(call: Caller): Promise<Entry[]> {
    const partition = this.store.partition(this.database.path);
    return (await this.#settle(partition, call)).filter(({ state }) => state === "done");
  }

  async #begin(partition: Partition, tag: Tag, call: Caller): Promise<Entry> {
    try {
      if (this.#settled !== partition) await this.#settle(partition, call);
      return await partition.newEntry({ ...this.store.newStep(call.caller), tag, bytes: 0 });
    } catch (error) {
      throw this.store.folder.explain(error);
    }
  }

  async #finish(partition: Partition, entry: Entry, replaces: Entry | undefined, caller: string) {
    // The record gets a new name, because records must sort in the order of their commits.
    const renamed = await partition.newEntry(entry);
    if (replaces) await removeEntries([replaces]);
    // A write that changed nothing has no record.
    const size = (await stat(entry.path).catch(ifError("ENOENT")))?.size;
    if (size === undefined) return undefined;
    const done = await markEntry({ ...renamed, path: entry.path }, "done", size);
    const isOwn = this.store.isOwn(caller);
    return partition.makeRoom([done], async (old) =>
      isOwn(old) ? (await readHead(old)).summary : undefined,
    );
  }

  /** Finds out what became of each write whose worker or server was killed, and returns the partition's records. */
  async #settle(partition: Partition, { signal, caller }: Caller): Promise<Entry[]> {
    const entries = await partition.entries();
    const begun = entries.filter(({ state }) => state === "begun");
    for (const entry of begun) {
      const found = await this.database.write("settle", { path: entry.path }, { signal, caller });
      if (found === "gone") continue;
      // The record that an undo took back goes first, so that a kill here cannot leave both.
      await removeEntries(found ? entries.filter(({ step }) => step === found.replaces) : [entry]);
      if (found) await markEntry(entry, "done", found.bytes).catch(ifError("ENOENT"));
    }
    this.#settled = partition;
    return begun.length > 0 ? partition.entries() : entries;
  }
}

/** The histories of all served databases. There are none with --no-history. */
export class Histories {
  readonly #all = new Map<Database, History>();

  /** The history of `demo` lies in its temporary folder, and goes with it. */
  constructor(databases: readonly Database[], demo: Database | undefined, options: HistoryOptions) {
    if (options.noHistory) return;
    let shared: HistoryStore | undefined;
    for (const database of databases) {
      const store =
        database === demo
          ? new HistoryStore("sqlite", { ...options, stateDir: dirname(demo.served) })
          : (shared ??= new HistoryStore("sqlite", options));
      this.#all.set(database, new History(store, database));
    }
  }

  get exist(): boolean {
    return this.#all.size > 0;
  }

  of(database: Database): History | undefined {
    return this.#all.get(database);
  }

  close(): void {
    for (const { store } of this.#all.values()) store.close();
  }
}
