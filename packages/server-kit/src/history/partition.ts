import { type FileHandle, open, rename, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import { allSettled, inBatches } from "../base/batches.ts";
import { errorCode, ifError } from "../files/os-errors.ts";
import { syncFolder } from "../files/pin.ts";
import { counted, joined, listed } from "../base/wording.ts";
import { type Entry, type EntryState, entryId, entryName, parseEntry, stepTime } from "./entry.ts";
import type { HistoryFolder } from "./folder.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
/** The disk space that even the smallest record uses. */
const BLOCK_BYTES = 4096;
const MAX_NAMED = 3;

/** The settings that all of one server's partitions share. */
export interface PartitionSettings {
  folder: HistoryFolder;
  days: number;
  maxBytes: number;
  /** No new record is ordered before this, even if the clock is set back. */
  lastOrder: number;
}

/**
 * A partition is the subfolder of the history that holds the records of one served folder or database. Each partition has its
 * own size limit, and several servers may share it.
 */
export class Partition {
  readonly #settings: PartitionSettings;
  /** Its path inside the history. */
  readonly #name: string;
  /** The partition's size at the last listing, and the bytes that this server has added since. */
  #size: { found: number; added: number } | undefined;

  constructor(settings: PartitionSettings, name: string) {
    this.#settings = settings;
    this.#name = name;
  }

  get path(): string {
    return join(this.#settings.folder.path, this.#name);
  }

  /** Lists the records, oldest first. It also tries to remove those that have expired. */
  async entries(): Promise<Entry[]> {
    const [settings, path] = [this.#settings, this.path];
    const names = await settings.folder.list(this.#name);
    const all = names.sort().flatMap((name) => parseEntry(path, name) ?? []);
    const now = Date.now();
    settings.lastOrder = Math.max(settings.lastOrder, (all.at(-1)?.order ?? 0) + 1);
    await removeEntries(all.filter(({ expiry }) => expiry <= now)).catch(() => {});
    return all.filter(({ expiry }) => expiry > now);
  }

  /** Makes the partition's folder. `add` does so itself; this is for a record that another process will write. */
  prepare(): Promise<void> {
    return this.#settings.folder.prepare(this.#name);
  }

  /** Names a new record, in the state `begun`. No file is made yet. */
  async newEntry(fields: Pick<Entry, "step" | "author" | "tag" | "bytes">): Promise<Entry> {
    const settings = this.#settings;
    if (!this.#size) await this.prepare().then(() => this.#measure());
    const now = Date.now();
    const order = (settings.lastOrder = Math.max(settings.lastOrder, now));
    const expiry = now + settings.days * DAY_MS;
    const entry = { ...fields, id: entryId(order), order, expiry, state: "begun" as const };
    return { ...entry, path: join(this.path, entryName(entry)) };
  }

  /** Creates a record's file and has `fill` write it. Once this returns, the record survives a power cut. */
  async add(entry: Entry, fill: (file: FileHandle) => Promise<void>): Promise<void> {
    const create = () => open(entry.path, "wx", 0o600);
    // Someone may have cleared the history by removing its folder.
    const file = await create().catch(async (error: unknown) => {
      if (errorCode(error) !== "ENOENT") throw error;
      await this.prepare();
      return create();
    });
    try {
      await fill(file);
      await allSettled([file.sync(), syncFolder(this.path)]);
    } catch (error) {
      await removeEntries([entry]).catch(() => {});
      throw error;
    } finally {
      await file.close();
    }
  }

  /**
   * Call this after a step has added `entries`. If the partition is over its limit, the oldest other steps are removed,
   * each as a whole. Returns a note for the caller if any of those was from the last day. `describe` returns a step's
   * description for that note, or undefined if the caller may not see the step. A `begun` record for which
   * `isAbandoned` is true is removed before any step.
   */
  async makeRoom(
    entries: readonly Entry[],
    describe?: (entry: Entry) => Promise<string | undefined>,
    isAbandoned?: (entry: Entry) => Promise<boolean>,
  ): Promise<string | undefined> {
    const { maxBytes } = this.#settings;
    // Measuring needs a folder listing, so it is done only after each 1% of the limit has been added.
    // Each other server that shares the partition can therefore exceed the limit by 1%.
    const slack = maxBytes / 100;
    const size = (this.#size ??= { found: 0, added: 0 });
    size.added += sizeOf(entries);
    if (size.added < slack && size.found + size.added <= maxBytes) return undefined;

    const all: Entry[] = [];
    for (const entry of await this.entries()) {
      if (entry.state === "begun" && (await isAbandoned?.(entry))) await removeEntries([entry]);
      else all.push(entry);
    }
    let total = sizeOf(all);
    this.#size = { found: total, added: 0 };
    if (total <= maxBytes) return undefined;
    const dropped: Entry[][] = [];
    for (const step of groupByStep(all)) {
      const bytes = sizeOf(step);
      // Small steps are removed until 1% is free. Otherwise every later change would need a listing.
      if (step[0]?.step === entries[0]?.step || total <= (bytes < slack ? maxBytes - slack : maxBytes)) break;
      dropped.push(step);
      total -= bytes;
    }
    this.#size = { found: total, added: 0 };
    const note = await droppedNote(dropped, describe);
    await removeEntries(dropped.flat());
    return note;
  }

  /** Removes what has expired, and the partition's folder if that leaves it empty. */
  async sweep(): Promise<void> {
    if ((await this.entries()).length === 0) await rmdir(this.path).catch(() => {});
  }

  async #measure(): Promise<void> {
    this.#size = { found: sizeOf(await this.entries()), added: 0 };
  }
}

/** Renames a record to a new state. Pass `bytes` if its size was not known when it was created. */
export async function markEntry(entry: Entry, state: EntryState, bytes = entry.bytes): Promise<Entry> {
  const marked = { ...entry, state, bytes };
  marked.path = join(entry.path, "..", entryName(marked));
  await rename(entry.path, marked.path);
  return marked;
}

export async function removeEntries(entries: readonly Entry[]): Promise<void> {
  await inBatches(entries, ({ path }) => unlink(path).catch(ifError("ENOENT")));
}

/** Groups records by step, in the order in which the steps first appear. */
export function groupByStep(entries: readonly Entry[]): Entry[][] {
  const steps = new Map<string, Entry[]>();
  for (const entry of entries) {
    const step = steps.get(entry.step);
    if (step) step.push(entry);
    else steps.set(entry.step, [entry]);
  }
  return [...steps.values()];
}

function sizeOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, { bytes }) => sum + Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES, 0);
}

async function droppedNote(
  steps: readonly Entry[][],
  describe: ((entry: Entry) => Promise<string | undefined>) | undefined,
): Promise<string | undefined> {
  const recent = steps
    .flatMap(
      (step) => step.findLast(({ state, order }) => state !== "undone" && order > Date.now() - DAY_MS) ?? [],
    )
    .reverse();
  if (recent.length === 0) return undefined;
  const names = recent.map(({ step }) => stepTime(step));
  for (const [index, entry] of recent.slice(0, MAX_NAMED).entries()) {
    names[index] = joined([names[index], await describe?.(entry).catch(() => undefined)]);
  }
  return `The undo history is full, so this change pushed out ${counted(recent.length, "step")} of the last day, which can no longer be undone: ${listed(names, MAX_NAMED, "; ")}. The operator can raise --history-mb.`;
}
