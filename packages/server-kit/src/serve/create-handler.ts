import type { IncomingMessage, ServerResponse } from "node:http";
import { limits } from "../base/limits.ts";
import { UsageError } from "../base/errors.ts";
import type { AnyServer } from "../define/server.ts";
import { METADATA_PATH } from "../http/auth/authenticator.ts";
import { embeddedRebindingCheck, isLoopback, plainAddress } from "../http/auth/dns-rebinding.ts";
import type { Identify } from "../http/auth/identity.ts";
import type { Route } from "../http/request/exchange.ts";
import type { FetchHandler } from "../http/request/fetch-adapter.ts";
import type { NodeHandler } from "../http/request/node-adapter.ts";
import { refusal } from "../http/request/refusal.ts";
import { commonOptions } from "../options/common-options.ts";
import { flagsFor } from "../options/flags.ts";
import { hostingOptions, type HostingValues } from "../options/hosting-options.ts";
import { type Environment, type Parsed, parseOptions } from "../options/parse.ts";
import { RequestHandler } from "./handler.ts";
import { Hosting, type Mount } from "./hosting.ts";

export interface HandlerSettings<Context = unknown> {
  /** The server's options and the hosting options, by key: `--read-only` is `readOnly`. Secrets are allowed. */
  options?: Record<string, unknown>;
  /**
   * Authenticates each request. Without it, the `authToken`, `authTokens` and `oidcIssuer` options decide who may
   * call.
   */
  identify?: Identify<Context>;
  /** Where an option that is not in `options` is looked up. The default is `process.env`. */
  env?: Environment;
  /** Receives the log, as lines of JSON. The default is stderr. */
  writeLog?: (lines: string) => void;
}

export interface Handler {
  /** For Hono, and anything else that passes a web `Request`. */
  fetch: FetchHandler;
  /** For Express, Fastify and `node:http`. */
  node: NodeHandler;
  /** Ends the streams, gives running calls `shutdownTimeout` to finish, and releases what the server holds. */
  close: () => Promise<void>;
}

/** Sets up a server as a request handler for an existing application. It answers on whichever path it is mounted at. */
export async function createHandler<Context = unknown>(
  server: AnyServer,
  settings: HandlerSettings<Context> = {},
): Promise<Handler> {
  const {
    options = {},
    env = process.env,
    writeLog = (lines) => void process.stderr.write(lines),
  } = settings;
  const identify = settings.identify as Identify | undefined;
  const parsed = parseHandlerOptions(server, options, env);
  // The application listens, so the rules for our own listening address do not apply.
  const values = { ...parsed.values, host: "127.0.0.1", port: 0 } as HostingValues;
  if (values.oidcIssuer && !values.publicUrl && !identify) {
    throw new UsageError(
      "oidcIssuer needs publicUrl: the full URL of the endpoint, which tokens are issued for.",
    );
  }

  const hosting = await Hosting.open(
    server.name,
    values,
    { writeLog, secrets: new Set(parsed.secrets) },
    { identify },
  );
  const mount = await hosting.mount(server.name, "/mcp", server, parsed).catch(async (error: unknown) => {
    await hosting.close();
    throw error;
  });
  mount.url = values.publicUrl ?? "http://localhost/mcp";
  if (hosting.authenticator.generatedToken) {
    hosting.log.warn(
      "every request will be refused. Give createHandler an identify function, or set the authToken, authTokens or oidcIssuer option.",
    );
  }

  const handler = new RequestHandler(hosting, embeddedRoute(hosting, mount, values.noAuth && !identify));
  return {
    fetch: handler.fetch,
    node(request: IncomingMessage, response: ServerResponse, body?: unknown) {
      // An idle response may be waiting for a slow call. If it has unsent output, its client has stopped reading.
      response.setTimeout(limits.stallMs, () => response.writableLength > 0 && response.destroy());
      return handler.node(request, response, body);
    },
    close: () => handler.close(),
  };
}

/** Checks `options` as a config file is checked. A config file may not hold secrets, so those are passed as variables. */
function parseHandlerOptions(server: AnyServer, options: Record<string, unknown>, env: Environment): Parsed {
  const { host: _host, port: _port, configFor: _configFor, ...withoutListener } = hostingOptions;
  const flags = flagsFor(server.options ?? {}, commonOptions, withoutListener);
  const variables = { ...env };
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const secret = flags.find((flag) => flag.secret && flag.key === key);
    if (!secret) values[key] = value;
    else if ([value].flat().some((item) => typeof item === "object")) {
      throw new UsageError(`options.${key} must be text.`);
    } else {
      variables[secret.env] = ([value].flat() as string[]).join();
      delete variables[`${secret.env}_FILE`];
    }
  }
  return parseOptions(flags, [], variables, { where: "options.", values });
}

function embeddedRoute(hosting: Hosting, mount: Mount, loopbackOnly: boolean): Route {
  const check = embeddedRebindingCheck(hosting.allowedHosts, hosting.corsOrigins, loopbackOnly);
  return async (exchange) => {
    const header = check(exchange.incoming);
    if (header) {
      const names = header === "Host" ? "publicUrl or allowedHosts" : "corsOrigins";
      return refusal(403, `This ${header} is not allowed. The operator can add it to the ${names} option.`);
    }
    const peer = exchange.incoming.socket?.remoteAddress;
    if (loopbackOnly && peer && !isLoopback(plainAddress(peer))) {
      return refusal(403, "With the noAuth option, only programs on the server's machine may call.");
    }
    if (!exchange.path.startsWith(METADATA_PATH)) return hosting.serveMcp(mount, exchange);
    return (
      (await hosting.serveMetadata(mount, exchange)) ?? refusal(404, "This server has no OAuth metadata.")
    );
  };
}
