import { randomBytes } from "node:crypto";
import type { JSONRPCMessage } from "@modelcontextprotocol/server";
import type { Store } from "../../define/store.ts";

const ACK_TIMEOUT_MS = 3000;

/** An event about a session, which one replica sends to others. */
export type SessionEvent =
  /** A message from the client about work that may be running on another replica. */
  | { message: JSONRPCMessage }
  | { subscribe: string }
  | { unsubscribe: string }
  /** The client opened a new GET stream, so any older one must close. */
  | { streaming: true }
  | { ended: true };

/** Replicas of different releases exchange these during a rolling upgrade, so the field names must not change. */
interface Envelope {
  from: string;
  session: string;
  news?: SessionEvent;
  /** With an event, this number requests an acknowledgement. Without one, the envelope is that acknowledgement. */
  serial?: number;
}

/**
 * Carries session events between replicas over pub/sub, because each of a client's requests may reach a different
 * replica.
 */
export class Relay {
  readonly replica = randomBytes(6).toString("hex");
  readonly #store: Store;
  readonly #deliver: (session: string, event: SessionEvent) => Promise<void>;
  readonly #pendingAcks = new Map<number, () => void>();
  #serial = 0;
  #joined: Promise<unknown> | undefined;

  constructor(store: Store, deliver: (session: string, event: SessionEvent) => Promise<void>) {
    this.#store = store;
    this.#deliver = deliver;
  }

  /** Subscribes to the broadcast channel and to the channel of this replica. */
  join(): Promise<unknown> {
    return (this.#joined ??= this.listen("all")
      .then((unsubscribe) =>
        this.listen(this.replica).catch((error: unknown) => (unsubscribe(), Promise.reject(error))),
      )
      .catch((error: unknown) => {
        this.#joined = undefined;
        throw error;
      }));
  }

  /**
   * A channel is "all", the id of a replica, or the id of a session. The replica that owns a session's GET stream
   * listens on that session's channel.
   */
  listen(channel: string): Promise<() => void> {
    return this.#store.subscribe(
      channel,
      (text) => void this.#receive(JSON.parse(text) as Envelope).catch(() => {}),
    );
  }

  publish(channel: string, session: string, event?: SessionEvent, serial?: number): Promise<boolean> {
    return this.#store.publish(
      channel,
      JSON.stringify({ from: this.replica, session, news: event, serial } satisfies Envelope),
    );
  }

  /** Returns whether another replica owns the session's GET stream and has acknowledged `event`. */
  async publishToStreamOwner(session: string, event: SessionEvent): Promise<boolean> {
    const serial = ++this.#serial;
    let timer: NodeJS.Timeout | undefined;
    const ack = new Promise<boolean>((resolve) => {
      this.#pendingAcks.set(serial, () => resolve(true));
      timer = setTimeout(resolve, ACK_TIMEOUT_MS, false);
    });
    try {
      return (await this.publish(session, session, event, serial)) && (await ack);
    } finally {
      clearTimeout(timer);
      this.#pendingAcks.delete(serial);
    }
  }

  async #receive({ from, session, news: event, serial }: Envelope): Promise<void> {
    if (from === this.replica) return;
    if (!event) return this.#pendingAcks.get(serial ?? 0)?.();
    await this.#deliver(session, event);
    if (serial) await this.publish(from, session, undefined, serial);
  }
}
