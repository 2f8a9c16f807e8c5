import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import {
  INTERNAL_ERROR,
  isInitializeRequest,
  type RequestId,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Peer } from "../protocol/connection.ts";
import type { Endpoint } from "../protocol/endpoint.ts";
import { cancelledId } from "../protocol/message.ts";
import { whenWritable } from "./drain.ts";
import { refusal } from "./http-refusal.ts";

const MAX_SESSIONS = 10_000;
/** Long, because the 1.x client never starts a new session by itself, and an idle one is small. */
const EXPIRE_MS = 24 * 60 * 60_000;
/** After this long with no stream and no request, a session's watchers are released. */
const SUSPEND_MS = 60_000;

/** One 2025 client: its transport, and the GET stream on which it hears of changes. */
class Session {
  readonly transport: WebStandardStreamableHTTPServerTransport;
  readonly connected: Promise<void>;
  readonly #subscriptions;
  #lastSeen = Date.now();
  #stream: (() => Promise<void>) | undefined;
  #onStream = () => {};
  #batches = false;

  constructor(endpoint: Endpoint, peer: Peer, id: string, onClose: () => void) {
    this.transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
    this.transport.onclose = onClose;
    const { server, subscriptions } = endpoint.connect("legacy", {
      ...peer,
      listening: () => this.#listening(),
    });
    this.#subscriptions = subscriptions;
    this.connected = server.connect(this.transport);
  }

  get idleMs(): number {
    return this.#stream ? 0 : Date.now() - this.#lastSeen;
  }

  /** Lets go of the watchers of a client that has gone quiet, and takes up any that the cap kept waiting. */
  tend(): void {
    if (this.#stream) this.#subscriptions?.resume();
    else if (this.idleMs > SUSPEND_MS) this.#subscriptions?.suspend();
  }

  async handle(request: Request, parsedBody: unknown, outgoing: ServerResponse): Promise<Response> {
    this.#lastSeen = Date.now();
    const response = await this.transport.handleRequest(request, { parsedBody });
    if (response.ok && request.method === "GET" && !outgoing.destroyed) this.#attach(outgoing);
    this.#batches ||= Array.isArray(parsedBody);
    for (const id of [parsedBody].flat().map(cancelledId)) {
      if (response.ok && id !== undefined) this.#release(id);
    }
    return response;
  }

  /** The 1.x client's `close()` only drops this stream, so that is when its watchers must go. */
  #attach(outgoing: ServerResponse): void {
    const stream = whenWritable(outgoing);
    this.#stream = stream;
    this.#subscriptions?.resume();
    this.#onStream();
    outgoing.on("close", () => {
      if (this.#stream !== stream) return;
      this.#stream = undefined;
      this.#lastSeen = Date.now();
      this.#subscriptions?.suspend();
    });
  }

  async #listening(): Promise<void> {
    if (!this.#stream) await new Promise<void>((resolve) => (this.#onStream = resolve));
    await this.#stream?.();
  }

  /** A cancelled request is never answered, so the SDK would keep its stream and its record for good. */
  #release(id: RequestId): void {
    // A batch's requests share a stream, which ends by itself once each has an answer.
    if (!this.#batches) this.transport.closeSSEStream(id);
    const error = { code: INTERNAL_ERROR, message: "Cancelled" };
    this.transport.send({ jsonrpc: "2.0", id, error }).catch(() => {});
  }
}

/** The sessions of 2025 clients, least recently used first. */
export class Sessions {
  readonly #sessions = new Map<string, Session>();
  readonly #endpoint: Endpoint;
  readonly #sweeper = setInterval(() => this.#sweep(), SUSPEND_MS / 2).unref();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  async handle(request: Request, body: unknown, outgoing: ServerResponse, peer: Peer): Promise<Response> {
    if (isInitializeRequest(body)) return this.#start(request, body, outgoing, peer);
    const id = request.headers.get("mcp-session-id");
    if (id === null) {
      return refusal(400, "Send initialize first, then the Mcp-Session-Id header that it answers with.");
    }
    const session = this.#sessions.get(id);
    if (!session) return refusal(404, "Session not found. Send initialize to start a new one.");
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    return session.handle(request, body, outgoing);
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    await Promise.all([...this.#sessions.values()].map((session) => session.transport.close()));
  }

  async #start(request: Request, body: unknown, outgoing: ServerResponse, peer: Peer) {
    if (this.#sessions.size >= MAX_SESSIONS) {
      const oldest = [...this.#sessions.values()].find((session) => session.idleMs > 0);
      if (!oldest) return refusal(503, `Too many sessions: the limit is ${MAX_SESSIONS}.`);
      void oldest.transport.close();
    }
    const id = randomUUID();
    const session = new Session(this.#endpoint, peer, id, () => this.#sessions.delete(id));
    this.#sessions.set(id, session);
    await session.connected;
    const response = await session.handle(request, body, outgoing);
    if (!response.ok) await session.transport.close();
    return response;
  }

  #sweep(): void {
    for (const session of this.#sessions.values()) {
      if (session.idleMs > EXPIRE_MS) void session.transport.close();
      else session.tend();
    }
  }
}
