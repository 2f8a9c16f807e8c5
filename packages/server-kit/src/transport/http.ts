import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { INVALID_PARAMS } from "@modelcontextprotocol/server";
import { authority, foreignHeader } from "../auth/hosts.ts";
import { bearerCheck } from "../auth/token.ts";
import { limits } from "../call/limits.ts";
import type { Runtime } from "../call/runtime.ts";
import { UsageError } from "../define/errors.ts";
import { Endpoint } from "../protocol/endpoint.ts";
import { BadMessage } from "../protocol/message.ts";
import { refusal } from "./http-refusal.ts";
import { McpRoute } from "./http-route.ts";

export interface HttpSettings {
  host: string;
  port: number;
  allowedHosts: readonly string[];
  /** Undefined only where the operator has waived it. */
  token: string | undefined;
}

export interface HttpService {
  url: string;
  close(): Promise<void>;
}

/** Serves Streamable HTTP at `/mcp`: sessions for 2025 clients, and none for 2026 clients. */
export async function startHttp(runtime: Runtime, settings: HttpSettings): Promise<HttpService> {
  const { host, port, allowedHosts, token } = settings;
  const mcp = new McpRoute(new Endpoint(runtime));
  const authorised = token === undefined ? () => true : bearerCheck(token);

  async function route(request: Request, bindings: HttpBindings): Promise<Response> {
    const { incoming } = bindings;
    const foreign = foreignHeader(incoming, host, allowedHosts);
    if (foreign)
      return refusal(403, `This ${foreign} is not allowed. The operator can add it with --allowed-hosts.`);
    const [path] = (incoming.url ?? "").split("?");
    if (path === "/healthz") return Response.json({ status: "ok" });
    if (path !== "/mcp" && path !== "/mcp/") return refusal(404, "Not found. The MCP endpoint is /mcp.");
    if (!authorised(incoming.headers.authorization)) {
      const challenge = incoming.headers.authorization ? 'Bearer error="invalid_token"' : "Bearer";
      const headers = { "WWW-Authenticate": challenge };
      return refusal(401, "Send the server's token as Authorization: Bearer <token>.", { headers });
    }
    return mcp.handle(request, bindings);
  }

  const listener = getRequestListener((request, bindings) =>
    route(request, bindings as HttpBindings).catch((error: unknown) =>
      error instanceof BadMessage
        ? Response.json(error.reply(), { status: error.code === INVALID_PARAMS ? 200 : 400 })
        : refusal(500, runtime.describe(error).message),
    ),
  );
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing));
  // A quiet socket may be waiting on a slow call. One with output that it does not take has stalled.
  server.setTimeout(limits.stallMs, (socket: Socket) => {
    const betweenRequests = socket.timeout !== limits.stallMs;
    if (socket.writableLength > 0 || betweenRequests) socket.destroy();
  });

  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "it is in use. Choose another with --port" : error.code;
    throw new UsageError(`Cannot listen on ${authority(host, port)}: ${why}.`);
  });
  return {
    url: `http://${authority(host, (server.address() as AddressInfo).port)}/mcp`,
    async close() {
      server.close();
      await mcp.close();
      // Let the streams write their last message.
      await new Promise(setImmediate);
      server.closeAllConnections();
    },
  };
}
