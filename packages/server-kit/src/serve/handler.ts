import { setTimeout as sleep } from "node:timers/promises";
import { INVALID_PARAMS } from "@modelcontextprotocol/server";
import { logUnexpected } from "../base/log.ts";
import { UnavailableError } from "../define/store.ts";
import { Batcher } from "../http/request/batcher.ts";
import type { Outgoing, Route } from "../http/request/exchange.ts";
import { type FetchHandler, toFetchHandler } from "../http/request/fetch-adapter.ts";
import { type NodeHandler, toNodeHandler } from "../http/request/node-adapter.ts";
import { refusal, shuttingDown } from "../http/request/refusal.ts";
import { BadMessage } from "../protocol/message.ts";
import type { Hosting } from "./hosting.ts";

const POLL_MS = 10;

/** Serves a route through `fetch` and `node`, and shuts it down gracefully. Both `createHandler` and `--http` use it. */
export class RequestHandler {
  readonly fetch: FetchHandler;
  readonly node: NodeHandler;
  readonly #hosting: Hosting;
  readonly #open = new Set<Outgoing>();
  #deadline = Infinity;
  #closing: Promise<void> | undefined;
  #stopped = false;

  constructor(hosting: Hosting, route: Route, { ownsProcess = false } = {}) {
    this.#hosting = hosting;
    // Inside someone else's application, that application decides when a request runs.
    const batcher = ownsProcess ? new Batcher(hosting.telemetry.flush) : undefined;
    const tracked: Route = async (exchange) => {
      // Our own listener stops accepting connections, and still answers on those that it has.
      if (this.#stopped || (this.#closing && !ownsProcess)) return shuttingDown();
      this.#track(exchange.outgoing);
      if (batcher) await batcher.join();
      const response = await route(exchange).catch((error: unknown) => this.#errorResponse(error));
      return response && response.status >= 400 ? hosting.presentError(exchange, response) : response;
    };
    this.fetch = toFetchHandler(tracked);
    this.node = toNodeHandler(tracked, ownsProcess);
  }

  get openRequests(): number {
    return this.#open.size;
  }

  /** Gives running calls until `--shutdown-timeout` to finish. Call it again with `now` to stop waiting. */
  close(now = false): Promise<void> {
    const graceMs = now ? 0 : this.#hosting.values.shutdownTimeout * 1000;
    this.#deadline = Math.min(this.#deadline, performance.now() + graceMs);
    return (this.#closing ??= this.#shutDown());
  }

  #track(outgoing: Outgoing): void {
    if (outgoing.destroyed) return;
    this.#open.add(outgoing);
    outgoing.on("close", () => {
      this.#open.delete(outgoing);
      if (outgoing.headersSent) this.#hosting.telemetry.countResponse(outgoing.statusCode);
    });
  }

  #errorResponse(error: unknown): Response {
    if (error instanceof UnavailableError)
      return refusal(503, error.message, { headers: { "Retry-After": "1" } });
    if (!(error instanceof BadMessage)) return refusal(500, logUnexpected(this.#hosting.log, error));
    return Response.json(error.reply(), { status: error.code === INVALID_PARAMS ? 200 : 400 });
  }

  /** Streams end first, so that their clients reconnect to another replica. */
  async #shutDown(): Promise<void> {
    const transports = this.#hosting.servers.map(({ transport }) => transport);
    await Promise.all(transports.map((transport) => transport.endStreams()));
    const busy = () => this.#open.size > 0 || transports.some((transport) => transport.busy);
    while (busy() && performance.now() < this.#deadline) await sleep(POLL_MS);

    this.#stopped = true;
    await Promise.all(transports.map((transport) => transport.close()));
    // Let the streams write their last message.
    await new Promise(setImmediate);
    for (const outgoing of this.#open) outgoing.destroy();
    await this.#hosting.close();
  }
}
