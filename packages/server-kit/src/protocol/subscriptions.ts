import { setTimeout as sleep } from "node:timers/promises";
import type { RequestId } from "@modelcontextprotocol/server";
import type { Claims } from "../define/context.ts";
import type { Caller } from "../runtime/caller.ts";
import type { Watch } from "../define/resource.ts";

const COALESCE_MS = 50;
/** How long a replaced watch keeps running, in case it is about to report a change that the new watch missed. */
const OVERLAP_MS = 500;

export interface Subscriber {
  caller: Caller;
  claims?: Claims | undefined;
  /** Starts watching `uri`, or throws if it may not be watched. */
  watch(uri: string, events: Omit<Watch, "ask" | "caller" | "claims">, askedBy?: RequestId): Promise<void>;
  /** Resolves once the client has read what was sent before. */
  writable(): Promise<void>;
  notify(uri: string): void;
  /** Called when the server, rather than the client, has ended the last subscription. */
  onEmpty?(): void;
}

interface Entry {
  stop: AbortController;
  watching: Promise<void>;
}

/**
 * The subscriptions of one session or one listen request. Pending changes are kept in a set, so a slow client
 * costs at most one entry per URI and still learns of the latest change.
 */
export class Subscriptions {
  readonly #subscriber: Subscriber;
  readonly #entries = new Map<string, Entry>();
  readonly #changed = new Set<string>();
  readonly #suspended = new Set<string>();
  #delivering = false;

  constructor(subscriber: Subscriber) {
    this.#subscriber = subscriber;
  }

  get uris(): string[] {
    return [...this.#entries.keys(), ...this.#suspended];
  }

  /** Adds URIs that were subscribed to on another replica. They are watched from the next `resume`. */
  adopt(uris: readonly string[]): void {
    for (const uri of uris) if (!this.#entries.has(uri)) this.#suspended.add(uri);
  }

  /** Subscribes to `uri`, and resolves once the watch is active. */
  async add(uri: string, askedBy?: RequestId): Promise<void> {
    const existing = this.#entries.get(uri);
    if (!existing) this.#subscriber.caller.checkRoomFor(1);
    await (existing ?? this.#start(uri, askedBy)).watching;
  }

  remove(uri: string): void {
    this.#entries.get(uri)?.stop.abort();
    this.#entries.delete(uri);
    this.#changed.delete(uri);
    this.#suspended.delete(uri);
  }

  /** Restarts every watch, which ends those that are no longer allowed. */
  recheck(): void {
    for (const [uri, old] of this.#entries) {
      const release = () => old.stop.abort();
      void this.#start(uri).watching.then(() => setTimeout(release, OVERLAP_MS).unref(), release);
    }
  }

  /** Releases the watchers while the client has no stream for notifications. */
  suspend(): void {
    for (const uri of this.#entries.keys()) {
      this.remove(uri);
      this.#suspended.add(uri);
    }
  }

  /**
   * Restarts the suspended watches, up to the caller's limit. Each URI is reported as changed, since it may
   * have changed meanwhile.
   */
  resume(): void {
    for (const uri of this.#suspended) {
      if (!this.#subscriber.caller.hasRoomFor(1)) return;
      this.#suspended.delete(uri);
      this.add(uri).then(() => this.#report(uri), ignore);
    }
  }

  close(): void {
    for (const uri of this.#entries.keys()) this.remove(uri);
    this.#suspended.clear();
  }

  #start(uri: string, askedBy?: RequestId): Entry {
    const stop = new AbortController();
    const end = () => {
      if (this.#entries.get(uri)?.stop !== stop) return;
      this.remove(uri);
      if (this.#entries.size === 0) this.#subscriber.onEmpty?.();
    };
    this.#subscriber.caller.holdSubscription(stop.signal);
    const events = { signal: stop.signal, changed: () => this.#report(uri), end };
    const watching = this.#subscriber.watch(uri, events, askedBy);
    watching.catch(end);
    const entry = { stop, watching };
    this.#entries.set(uri, entry);
    return entry;
  }

  #report(uri: string): void {
    if (!this.#entries.has(uri)) return;
    this.#changed.add(uri);
    if (!this.#delivering) void this.#deliver();
  }

  async #deliver(): Promise<void> {
    this.#delivering = true;
    while (this.#changed.size > 0) {
      await sleep(COALESCE_MS);
      for (const uri of Array.from(this.#changed)) {
        await this.#subscriber.writable();
        // While a URI is being rechecked, its changes wait for the outcome.
        const entry = this.#entries.get(uri);
        await entry?.watching.catch(ignore);
        if (this.#entries.get(uri) === entry && this.#changed.delete(uri)) this.#subscriber.notify(uri);
      }
    }
    this.#delivering = false;
  }
}

function ignore(): void {}
