import type { Store } from "@plugboard/server-kit";
import { digestOfBytes } from "../trees/fingerprint.ts";

/** For all callers together. The file that was used longest ago is forgotten first. */
const MAX_FILES = 50_000;
/** How long the replicas' store keeps a record after its last change. */
const SHARED_MS = 24 * 60 * 60 * 1000;

/** What one caller knows of one file. */
export interface Known {
  /** The version that the caller last read, with the caller's own changes since. */
  version: string;
  /** The version of the file that had this path before, which an undo may bring back. */
  former?: string | undefined;
  /** A newer version, of which the caller has read the first `bytes`. */
  rereading?: { version: string; bytes: number };
  /** Whether the caller has been told of a newer version. */
  warned?: boolean;
}

/**
 * Holds `Known` records by caller and real path, in memory. With replicas, each change also goes to their shared
 * store, since a caller's next call may reach another replica.
 */
export class VersionTable {
  readonly #records = new Map<string, Known>();
  readonly #shared: Store | undefined;

  constructor(shared?: Store) {
    this.#shared = shared;
  }

  /** The record as this process last saw it. */
  get(key: string): Known | undefined {
    return this.#records.get(key);
  }

  /** The record as any replica last left it. */
  async load(key: string): Promise<Known | undefined> {
    const before = this.get(key);
    const stored = this.#shared && (await this.#shared.read(sharedKey(key))).known;
    // A change that was made here in the meantime is newer than the answer.
    if (stored && this.get(key) === before) this.#remember(key, JSON.parse(stored) as Known);
    return this.get(key);
  }

  /**
   * Sets or removes a record at once, and resolves when the other replicas can see that. It never rejects, as the file
   * may already be written. If the store is down, the others keep the older record, or have none.
   */
  async set(key: string, known: Known | undefined): Promise<void> {
    this.#remember(key, known);
    await this.#shared?.write(sharedKey(key), { known: JSON.stringify(known) }, SHARED_MS).catch(() => {});
  }

  entries(): Iterable<[string, Known]> {
    return this.#records;
  }

  #remember(key: string, known: Known | undefined): void {
    this.#records.delete(key);
    if (known) this.#records.set(key, known);
    if (this.#records.size <= MAX_FILES) return;
    const [oldest = ""] = this.#records.keys();
    this.#records.delete(oldest);
  }
}

/** The 1 is the version of the record's format. The hash keeps file names out of the store. */
const sharedKey = (key: string) => `known:1:${digestOfBytes(Buffer.from(key))}`;
