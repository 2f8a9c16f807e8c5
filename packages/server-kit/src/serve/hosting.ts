import type { Log } from "../base/log.ts";
import type { AnyServer } from "../define/server.ts";
import { type Store, within } from "../define/store.ts";
import { httpEntry } from "../host-config/entries.ts";
import { defaultHost, type HostFormat, hostNamed } from "../host-config/formats.ts";
import { configText } from "../host-config/print.ts";
import { Authenticator, type OwnAuthentication, type ProtectedResource } from "../http/auth/authenticator.ts";
import { applyCors } from "../http/auth/cors.ts";
import { authority, isWildcard } from "../http/auth/dns-rebinding.ts";
import { type Identity, isResponse } from "../http/auth/identity.ts";
import { Callers } from "../http/request/caller.ts";
import type { HttpExchange, Route } from "../http/request/exchange.ts";
import { refusal } from "../http/request/refusal.ts";
import { HttpTransport } from "../http/transport.ts";
import type { HostingValues } from "../options/hosting-options.ts";
import type { Parsed } from "../options/parse.ts";
import { Endpoint } from "../protocol/endpoint.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { openStoreBackend, type StoreBackend } from "../store/backend.ts";
import { launch } from "./launch.ts";
import { type LogOutput, Telemetry } from "./telemetry/telemetry.ts";

/** One server that is served over HTTP. */
export interface Mount extends ProtectedResource {
  name: string;
  runtime: Runtime;
  transport: HttpTransport;
  /** Decides what an authenticated caller may do here. If it resolves to undefined, the caller gets a 403. */
  authorize?: (identity: Identity) => Promise<Authorized | undefined>;
  /** Set for an endpoint that repeats the tools of the others, so that a host's config leaves it out. */
  combined?: boolean;
}

/** The server that answers a caller, and the access that the caller has there. */
interface Authorized {
  server: Mount;
  access: "read" | "write";
}

/** The servers of one HTTP service, and what they share: authentication, rate limits, the store, the log and metrics. */
export class Hosting {
  readonly values: HostingValues;
  readonly authenticator: Authenticator;
  readonly telemetry: Telemetry;
  readonly log: Log;
  readonly corsOrigins: readonly string[];
  /** The servers, by path. */
  readonly mounts = new Map<string, Mount>();
  /** Every server that has been set up, with or without a path. */
  readonly servers: Mount[] = [];
  /** Clean-up functions that run after the servers have stopped. */
  readonly closers: (() => unknown)[] = [];
  /**
   * Handles every other path, and must do its own authentication. If it neither responds nor sends headers, the
   * client gets a 404.
   */
  pages: Route = async () => undefined;
  /** May replace any response with an error status, for example with a page for a browser. */
  presentError = async (_exchange: HttpExchange, response: Response) => response;
  readonly #secrets: Set<string>;
  readonly #backend: StoreBackend;
  readonly #callers = new Callers();
  #port = 0;

  private constructor(
    parts: Pick<Hosting, "values" | "authenticator" | "telemetry" | "log">,
    secrets: Set<string>,
    backend: StoreBackend,
  ) {
    this.values = parts.values;
    this.authenticator = parts.authenticator;
    this.telemetry = parts.telemetry;
    this.log = parts.log;
    this.corsOrigins = parts.values.corsOrigins.map((url) => new URL(url).origin);
    this.#secrets = secrets;
    this.#backend = backend;
  }

  static async open(
    name: string,
    values: HostingValues,
    output: LogOutput,
    own?: OwnAuthentication,
  ): Promise<Hosting> {
    const { otlpEndpoint } = values;
    const traces = otlpEndpoint
      ? new (await import("./telemetry/traces.ts")).Traces(name, otlpEndpoint)
      : undefined;
    const telemetry = new Telemetry(output, traces, values.logLevel);
    const log = telemetry.logOf(name);
    const authenticator = await Authenticator.open(values, log, own);
    const backend = await openStoreBackend(values, log);
    return new Hosting({ values, authenticator, telemetry, log }, output.secrets, backend);
  }

  /** The base URL that clients use, with no trailing slash. Without a public URL, it is known only after `setPort`. */
  get url(): string {
    const { publicUrl, host } = this.values;
    if (!publicUrl) return `http://${authority(isWildcard(host) ? "127.0.0.1" : host, this.#port)}`;
    const { origin, pathname } = new URL(publicUrl);
    return origin + pathname.replace(/(\/mcp)?\/?$/, "");
  }

  /** The Host names that the operator has allowed, including that of the public URL. */
  get allowedHosts(): string[] {
    const { allowedHosts, publicUrl } = this.values;
    return [...allowedHosts, ...(publicUrl ? [new URL(publicUrl).host] : [])];
  }

  /** A store for state that belongs to the service and not to one server. */
  get shared(): Store {
    return within(this.#backend.store, "host:");
  }

  /** The MCP host that `--config-for` names. */
  get configHost(): HostFormat {
    return hostNamed(this.values.configFor) ?? defaultHost;
  }

  /** Sets up a server, to be served at `path`. */
  async mount(name: string, path: string, definition: AnyServer, parsed: Parsed): Promise<Mount> {
    const mount = await this.setUp(name, definition, parsed);
    this.mounts.set(path, mount);
    return mount;
  }

  /**
   * Sets up a server that has no path of its own. A mount's `authorize` can send callers to it. Each `variant` of a
   * name has its own sessions.
   */
  async setUp(name: string, definition: AnyServer, parsed: Parsed, variant = ""): Promise<Mount> {
    const shared = within(this.#backend.store, `server:${name}:`);
    const log = this.telemetry.logOf(name);
    const runtime = await launch(
      definition,
      parsed,
      { hosted: true, log, shared, replicated: this.#backend.replicated },
      this.#secrets,
    );
    const audit = this.telemetry.auditOf(name);
    const transport = new HttpTransport(new Endpoint(runtime, audit), {
      ...this.#backend,
      name: name + variant,
      audit,
      limits: this.values,
      callers: this.#callers,
      forbidWrite: (id) => this.authenticator.insufficientScope(mount, "write", id),
    });
    const writes = runtime.tools.some(({ effect }) => effect !== "read");
    const mount: Mount = { name, runtime, transport, url: "", writes };
    this.servers.push(mount);
    return mount;
  }

  /** Answers a request to a server's endpoint: first CORS, then authentication and authorization, then MCP. */
  async serveMcp(mount: Mount, exchange: HttpExchange): Promise<Response | undefined> {
    const identity =
      applyCors(exchange, this.corsOrigins) ?? (await this.authenticator.authenticate(exchange, [mount]));
    if (isResponse(identity)) return identity;
    if (!mount.authorize) return mount.transport.handle(exchange, identity);
    const authorized = await mount.authorize(identity);
    if (!authorized)
      return refusal(403, "You are not among those who may use this server. Ask its operator for access.");
    return authorized.server.transport.handle(exchange, { ...identity, access: authorized.access });
  }

  /** Answers a request for a server's OAuth metadata. Resolves to undefined if there is no identity provider. */
  async serveMetadata(mount: Mount, exchange: HttpExchange): Promise<Response | undefined> {
    const preflight = applyCors(exchange, this.corsOrigins);
    if (preflight) return preflight;
    const metadata = await this.authenticator.metadata(mount);
    return metadata && Response.json(metadata);
  }

  /** Records the port that the listener got, which completes each server's URL. */
  setPort(port: number): void {
    this.#port = port;
    for (const [path, mount] of this.mounts) mount.url = this.url + path;
  }

  /**
   * The config with which an MCP host connects. Without `token`, the config refers to a variable, because configured
   * tokens are secret.
   */
  hostConfig(token?: string, host = this.configHost): string {
    const { noAuth, oidcIssuer, authToken, authTokens } = this.values;
    const onlyOAuth = this.authenticator.tokenIssuer && !authToken && !authTokens;
    const bearer =
      noAuth || oidcIssuer || onlyOAuth ? undefined : token ? { token } : { variable: "MCP_AUTH_TOKEN" };
    const entries = [...this.mounts.values()]
      .filter(({ combined }) => !combined)
      .map(({ name, url }) => [name, httpEntry(host, url, bearer)] as const);
    return configText(host, Object.fromEntries(entries));
  }

  /** Whether the store can be reached. */
  healthy(): Promise<boolean> {
    return this.#backend.healthy();
  }

  /** Releases the servers and the shared parts. Close the transports first. */
  async close(): Promise<void> {
    await Promise.all(this.servers.map(({ runtime }) => runtime.close()));
    for (const closer of this.closers) await closer();
    await Promise.all([this.#backend.close(), this.telemetry.close()]);
  }
}
