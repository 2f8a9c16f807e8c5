import { ToolError } from "@plugboard/server-kit";
import type { Sandbox } from "@plugboard/server-kit/files";
import { type Entry, markEntry, type Partition, removeEntries } from "@plugboard/server-kit/history";
import type { Tree } from "../trees/tree.ts";
import { type Change, describe, pathsOf } from "./change.ts";
import type { History } from "./history.ts";
import { hasRole, type Role, tagOf } from "./keys.ts";
import { isReachable, type Known } from "./lookup.ts";
import { NewRecord, readSummary, type Summary } from "./record.ts";

/** How many earlier undos and redos of one change a record lists. */
const MAX_TURNS = 20;

/** A change that has been recorded and is now being made. If it comes to nothing, its record is removed. */
export interface Pending extends AsyncDisposable {
  /** It never fails, since the change has been made. A record that is not marked as done can still be undone. */
  done(): Promise<void>;
  /** Keeps the record of a change that was only partly made. */
  partly(): void;
}

/** Records each change before it is made. */
export interface Recorder {
  /** The most content that one call can keep. */
  readonly maxBytes: number;
  /** How much the call has kept so far. */
  readonly keptBytes: number;
  /** Refuses early what `begin` would find too large. */
  requireRoom(path: string, bytes: number): void;
  /** Records `change`, with what it is about to destroy. If this fails, the change must not be made. */
  begin(change: Change, signal: AbortSignal, kept?: Tree): Promise<Pending>;
}

/** All that one call changes. It is listed, undone and pushed out of the history as a whole. */
export class Step implements Recorder {
  readonly maxBytes: number;
  /** The records of the changes that have been made, oldest first. */
  readonly made: (Known & { partition: Partition })[] = [];
  readonly #history: History;
  readonly #sandbox: Sandbox;
  readonly #caller: string;
  #identity: Pick<Entry, "step" | "author"> | undefined;
  #bytes = 0;

  constructor(history: History, sandbox: Sandbox, caller: string) {
    this.maxBytes = history.store.maxBytes;
    this.#history = history;
    this.#sandbox = sandbox;
    this.#caller = caller;
  }

  get keptBytes(): number {
    return this.#bytes;
  }

  requireRoom(path: string, bytes: number): void {
    this.#requireRoom(path, bytes, "raise --history-mb, or set --no-history");
  }

  begin(change: Change, signal: AbortSignal, kept?: Tree): Promise<Pending> {
    const record = new NewRecord({ change }, kept);
    this.requireRoom(change.path, record.bytes);
    return this.#add("change", { change }, record, signal);
  }

  /** A recorder for the changes that reverse `known`. Reversing those in turn is the redo. */
  reversing(known: Known): Recorder {
    const ids = [...(known.origin?.ids ?? []), known.entry.id];
    // An undo and its redo are dropped together, because `findBlockers` depends on whether the count is odd.
    if (ids.length > MAX_TURNS) ids.splice(1, 2);
    const origin = {
      paths: known.origin?.paths ?? pathsOf(known.change),
      ids,
    };
    const role = hasRole(known.entry, "undo") ? "change" : "undo";
    const requireRoom = (path: string, bytes: number) =>
      this.#requireRoom(`An undo keeps what it removes, and ${path}`, bytes, "raise --history-mb");
    return {
      maxBytes: this.maxBytes,
      keptBytes: this.#bytes,
      requireRoom,
      begin: (change, signal, kept) => {
        const summary = { change: { ...change, verb: known.change.verb }, origin };
        const record = new NewRecord(summary, kept);
        requireRoom(change.path, record.bytes);
        return this.#add(role, summary, record, signal);
      },
    };
  }

  /** Pushes older steps out of any partition that is now too full. Returns what the caller should be told of that. */
  async finish(): Promise<string[]> {
    const history = this.#history;
    const describeIfReachable = async ({ path }: Entry) => {
      const summary = await readSummary(path);
      return summary && (await isReachable(this.#sandbox, summary.change)) ? describe(summary) : undefined;
    };
    const notes: string[] = [];
    for (const partition of new Set(this.made.map(({ partition }) => partition))) {
      const added = this.made.filter((each) => each.partition === partition).map(({ entry }) => entry);
      const note = await partition
        .makeRoom(added, describeIfReachable, history.isAbandoned)
        .catch(history.warn);
      if (note) notes.push(note);
    }
    return notes;
  }

  #requireRoom(subject: string, bytes: number, remedy: string): void {
    if (this.#bytes + bytes <= this.maxBytes) return;
    throw new ToolError(
      `${subject} is too large for the undo history, which holds ${this.maxBytes / 1e6} MB. Nothing was changed. The operator can ${remedy}.`,
    );
  }

  async #add(role: Role, summary: Summary, record: NewRecord, signal: AbortSignal): Promise<Pending> {
    const { store, warn } = this.#history;
    const paths = pathsOf(summary.change);
    const partition = this.#history.partitionFor(this.#sandbox, summary.change.path);
    let entry: Entry;
    try {
      this.#identity ??= store.newStep(this.#caller);
      entry = await partition.newEntry({ ...this.#identity, tag: tagOf(role, paths), bytes: record.bytes });
      await partition.add(entry, (file) => record.writeTo(file, signal));
    } catch (error) {
      throw store.folder.explain(error);
    }

    let isMade = false;
    return {
      partly: () => (isMade = true),
      async done() {
        isMade = true;
        entry = (await markEntry(entry, "done").catch(warn)) ?? entry;
      },
      [Symbol.asyncDispose]: async () => {
        if (!isMade) return removeEntries([entry]).catch(warn);
        this.#bytes += record.bytes;
        this.made.push({ ...summary, entry, partition });
      },
    };
  }
}
