import type { HttpBindings } from "@hono/node-server";
import { isLegacyRequest, type RequestId } from "@modelcontextprotocol/server";
import { Caller, tooManyCalls } from "../call/caller.ts";
import type { Endpoint } from "../protocol/endpoint.ts";
import { LISTEN } from "../protocol/listen.ts";
import { tooLarge } from "../protocol/message.ts";
import { parseBody, readBody } from "./http-body.ts";
import { HttpLoad } from "./http-load.ts";
import { refusal } from "./http-refusal.ts";
import { Sessions } from "./http-sessions.ts";
import { Stateless } from "./http-stateless.ts";

/** `/mcp`, past the token check: reads the body once, and routes it by era. */
export class McpRoute {
  readonly #load = new HttpLoad();
  readonly #peer = { caller: new Caller("token"), writable: () => this.#load.writable() };
  readonly #sessions: Sessions;
  readonly #stateless: Stateless;

  constructor(endpoint: Endpoint) {
    this.#sessions = new Sessions(endpoint);
    this.#stateless = new Stateless(endpoint, this.#peer);
  }

  async handle(request: Request, { incoming, outgoing }: HttpBindings): Promise<Response> {
    if (request.method !== "POST") {
      // Without a session there is no stream to open or end, which is what 405 tells a client.
      return request.headers.has("mcp-session-id")
        ? this.#sessions.handle(request, undefined, outgoing, this.#peer)
        : refusal(405, "Use POST.", { headers: { Allow: "POST" } });
    }

    const bytes = await readBody(incoming, this.#load.body(outgoing));
    if (bytes === "too large") return Response.json(tooLarge().reply(), { status: 413 });
    if (bytes === "busy")
      return busy("Too much is being sent at once. This request did not run; send it again.");
    const body = parseBody(bytes);

    const calls = [body]
      .flat()
      .flatMap((each) => ("method" in each && "id" in each && each.method !== LISTEN ? each.id : []));
    if (!this.#load.admit(calls.length, outgoing)) return busy(tooManyCalls().message, calls[0]);
    return (await isLegacyRequest(request, body))
      ? this.#sessions.handle(request, body, outgoing, this.#peer)
      : this.#stateless.handle(request, body, outgoing);
  }

  async close(): Promise<void> {
    await Promise.all([this.#sessions.close(), this.#stateless.close()]);
  }
}

function busy(message: string, id?: RequestId): Response {
  return refusal(429, message, { id, headers: { "Retry-After": "1" } });
}
