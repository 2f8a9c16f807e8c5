import { type Log, ToolError } from "@plugboard/server-kit";
import { errorCode, explainOsError } from "@plugboard/server-kit/files";
import type { Tree } from "../trees/tree.ts";
import { type Change, pathsOf } from "./change.ts";
import { type Entry, keyOf, newId } from "./entry.ts";
import { NewRecord } from "./record.ts";
import { Store } from "./store.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const EXPIRE_EVERY_MS = 10 * 60 * 1000;
/** What even the smallest record takes on a disk. */
const BLOCK_BYTES = 4096;
const WAY_OUT = "Nothing was changed. The operator can";

export interface HistorySettings {
  folder: string | undefined;
  days: number;
  bytes: number;
}

/** A change that has been recorded and is now being made. If it comes to nothing, its record goes. */
export interface Pending extends AsyncDisposable {
  /** It never fails, since the change has been made. A record that is not marked as done still serves. */
  done(): Promise<void>;
  partly(): void;
}

/** Records each change before it is made, and keeps the records within their bounds. */
export class History {
  readonly #settings: HistorySettings;
  readonly #log: Log;
  readonly #timer: NodeJS.Timeout;
  /** What the folder held at the last look, and what this server has added since. */
  #counted: { found: number; added: number } | undefined;
  #lastOrder = 0;

  constructor(settings: HistorySettings, log: Log) {
    this.#settings = settings;
    this.#log = log;
    this.#timer = setInterval(() => void this.entries().catch(() => {}), EXPIRE_EVERY_MS).unref();
  }

  get store(): Store {
    const { folder } = this.#settings;
    if (folder) return new Store(folder);
    throw new ToolError(
      `There is no home folder to keep the undo history in. ${WAY_OUT} set --state-dir, or --no-history.`,
    );
  }

  /** Oldest first. Looking also removes what has expired. */
  async entries(): Promise<Entry[]> {
    const [all, now] = [await this.store.list(), Date.now()];
    this.#lastOrder = Math.max(this.#lastOrder, (all.at(-1)?.order ?? 0) + 1);
    await this.store.remove(all.filter(({ expiry }) => expiry <= now));
    return all.filter(({ expiry }) => expiry > now);
  }

  requireRoom(path: string, bytes: number): void {
    const most = this.#settings.bytes;
    if (bytes <= most) return;
    throw new ToolError(
      `${path} is too large for the undo history, which holds ${most / 1e6} MB. ${WAY_OUT} raise --history-mb, or set --no-history.`,
    );
  }

  /** Records `change`, with what it is about to destroy. If this fails, the change must not be made. */
  async begin(change: Change, signal: AbortSignal, kept?: Tree): Promise<Pending> {
    const { store } = this;
    const record = new NewRecord(change, kept);
    const { bytes } = record;
    this.requireRoom(change.path, bytes);
    let id: string;
    try {
      if (!this.#counted) await store.prepare().then(() => this.#count());
      const now = Date.now();
      this.#lastOrder = Math.max(this.#lastOrder, now);
      id = newId({
        order: this.#lastOrder,
        expiry: now + this.#settings.days * DAY_MS,
        bytes,
        keys: pathsOf(change).map(keyOf),
      });
      await store.add(`${id}.begun`, record, signal);
    } catch (error) {
      if (!errorCode(error)?.startsWith("E")) throw error;
      throw new ToolError(
        `The undo history cannot be written in ${store.path}. ${explainOsError(error) ?? `(${errorCode(error)})`} ${WAY_OUT} choose another place with --state-dir, or set --no-history.`,
      );
    }

    let made = false;
    const logged = (error: unknown) =>
      this.#log(`Warning: the undo history: ${explainOsError(error) ?? String(error)}`);
    return {
      partly: () => (made = true),
      done() {
        made = true;
        return store.rename(`${id}.begun`, `${id}.done`).catch(logged);
      },
      // Older records make way only now, so a change that fails costs none of them.
      [Symbol.asyncDispose]: () =>
        (made ? this.#makeRoom(bytes) : store.remove([{ name: `${id}.begun` }])).catch(logged),
    };
  }

  close(): void {
    clearInterval(this.#timer);
  }

  async #count(): Promise<{ entries: Entry[]; found: number }> {
    const entries = await this.entries();
    const found = entries.reduce((sum, { bytes }) => sum + onDisk(bytes), 0);
    this.#counted = { found, added: 0 };
    return { entries, found };
  }

  /** Counting takes a listing, so it is done only after each hundredth of the room, by which another server can overshoot. */
  async #makeRoom(bytes: number): Promise<void> {
    const most = this.#settings.bytes;
    const slack = most / 100;
    const counted = (this.#counted ??= { found: 0, added: 0 });
    counted.added += onDisk(bytes);
    if (counted.added < slack && counted.found + counted.added <= most) return;

    const { entries, found } = await this.#count();
    let total = found;
    const oldest: Entry[] = [];
    for (const entry of found > most ? entries.slice(0, -1) : []) {
      // A few small ones go early, or every further change would need a listing.
      if (total <= (entry.bytes < slack ? most - slack : most)) break;
      oldest.push(entry);
      total -= onDisk(entry.bytes);
    }
    this.#counted.found = total;
    await this.store.remove(oldest);
  }
}

const onDisk = (bytes: number) => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
