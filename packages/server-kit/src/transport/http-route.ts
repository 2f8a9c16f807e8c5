import type { ServerResponse } from "node:http";
import type { HttpBindings } from "@hono/node-server";
import { isLegacyRequest } from "@modelcontextprotocol/server";
import { Caller, tooManyCalls } from "../call/caller.ts";
import { limits } from "../call/limits.ts";
import type { Endpoint } from "../protocol/endpoint.ts";
import { LISTEN } from "../protocol/listen.ts";
import { tooLarge } from "../protocol/message.ts";
import { parseBody, readBody } from "./http-body.ts";
import { refusal } from "./http-refusal.ts";
import { Sessions } from "./http-sessions.ts";
import { Stateless } from "./http-stateless.ts";

/** `/mcp`, past the token check: reads the body once, and routes it by era. */
export class McpRoute {
  readonly #caller = new Caller("token");
  readonly #sessions: Sessions;
  readonly #stateless: Stateless;
  /** Requests whose answer has not been read yet, which is what holds memory. */
  #open = 0;

  constructor(endpoint: Endpoint) {
    this.#sessions = new Sessions(endpoint);
    this.#stateless = new Stateless(endpoint, this.#caller);
  }

  async handle(request: Request, { incoming, outgoing }: HttpBindings): Promise<Response> {
    if (request.method !== "POST") {
      // Without a session there is no stream to open or end, which is what 405 tells a client.
      return request.headers.has("mcp-session-id")
        ? this.#sessions.handle(request, undefined, outgoing, this.#caller)
        : refusal(405, "Use POST.", { headers: { Allow: "POST" } });
    }

    const bytes = await readBody(incoming);
    if (!bytes) return Response.json(tooLarge().reply(), { status: 413 });
    const body = parseBody(bytes);

    const calls = [body]
      .flat()
      .flatMap((each) => ("method" in each && "id" in each && each.method !== LISTEN ? each.id : []));
    if (!this.#admit(calls.length, outgoing)) {
      return refusal(429, tooManyCalls().message, { id: calls[0], headers: { "Retry-After": "1" } });
    }
    return (await isLegacyRequest(request, body))
      ? this.#sessions.handle(request, body, outgoing, this.#caller)
      : this.#stateless.handle(request, body, outgoing);
  }

  async close(): Promise<void> {
    await Promise.all([this.#sessions.close(), this.#stateless.close()]);
  }

  #admit(calls: number, outgoing: ServerResponse): boolean {
    if (this.#open + calls > limits.openCalls || outgoing.destroyed) return false;
    this.#open += calls;
    outgoing.on("close", () => (this.#open -= calls));
    return true;
  }
}
