import type { ServerResponse } from "node:http";
import { createMcpHandler, type JSONRPCRequest, type McpHttpHandler } from "@modelcontextprotocol/server";
import type { Peer } from "../protocol/connection.ts";
import type { Endpoint } from "../protocol/endpoint.ts";
import { isListen } from "../protocol/listen.ts";
import { whenWritable } from "./drain.ts";
import { refusal } from "./http-refusal.ts";

/** Serves 2026 clients, whose requests stand alone. */
export class Stateless {
  readonly #endpoint: Endpoint;
  readonly #peer: Peer;
  readonly #calls: McpHttpHandler;
  /** Each listen has a handler, and so an event bus, of its own: it hears only of what it was allowed. */
  readonly #listens = new Set<McpHttpHandler>();

  constructor(endpoint: Endpoint, peer: Peer) {
    this.#endpoint = endpoint;
    this.#peer = peer;
    this.#calls = this.#handler();
  }

  handle(request: Request, parsedBody: unknown, outgoing: ServerResponse): Promise<Response> {
    return isListen(parsedBody)
      ? this.#listen(request, parsedBody, outgoing)
      : this.#calls.fetch(request, { parsedBody });
  }

  async close(): Promise<void> {
    await Promise.all([this.#calls, ...this.#listens].map((handler) => handler.close()));
  }

  #handler(): McpHttpHandler {
    return createMcpHandler(() => this.#endpoint.connect("modern", this.#peer).server, { legacy: "reject" });
  }

  async #listen(request: Request, message: JSONRPCRequest, outgoing: ServerResponse) {
    if (outgoing.destroyed) return refusal(400, "The client has gone.");
    const handler = this.#handler();
    const listen = this.#endpoint.listen({
      caller: this.#peer.caller,
      writable: whenWritable(outgoing),
      notify: (uri) => handler.notify.resourceUpdated(uri),
      onEmpty: () => void handler.close(),
    });
    this.#listens.add(handler);
    outgoing.on("close", () => {
      listen.close();
      this.#listens.delete(handler);
    });
    const response = await handler.fetch(request, { parsedBody: await listen.admit(message) });
    listen.acknowledged();
    return response;
  }
}
