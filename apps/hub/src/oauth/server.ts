import type { IncomingMessage, ServerResponse } from "node:http";
import { ToolError } from "@plugboard/server-kit";
import { applyCors, type HttpExchange, type TokenIssuer } from "@plugboard/server-kit/hosting";
import type { KoaContextWithOIDC, Provider } from "oidc-provider";
import type { SignedIn } from "../access/policy.ts";
import { CONSENT_PATH, type SignIn } from "../web/sign-in.ts";
import { runStep } from "../web/step.ts";
import { answerConsent } from "./consent.ts";
import { createProvider, type ProviderParts, ROUTES } from "./provider.ts";
import { stopOpenRedirect } from "./refusals.ts";

const METADATA_PATH = "/.well-known/oauth-authorization-server";
/** The fields of the library's metadata that describe OpenID, which the hub does not offer. */
const OPENID_FIELD = /^(claim|id_token|subject_types|jwks_uri|request_uri)/;
/** What an authorization request may say. Parameters of OpenID, and other response modes, are ignored. */
const PARAMETERS = [
  "client_id",
  "redirect_uri",
  "response_type",
  "state",
  "code_challenge",
  "code_challenge_method",
  "resource",
];

/** The hub as an OAuth authorization server for hosts. */
export class AuthorizationServer implements TokenIssuer {
  readonly #parts: ProviderParts;
  readonly #signIn: SignIn;
  #started: { provider: Provider; handle: ReturnType<Provider["callback"]> } | undefined;

  constructor(parts: ProviderParts, signIn: SignIn) {
    this.#parts = parts;
    this.#signIn = signIn;
  }

  async issuer(): Promise<string | undefined> {
    return (await this.#parts.standing.providerDecides()) ? undefined : this.#parts.hosting.url;
  }

  async verify(token: string, urls: string[]): Promise<SignedIn | undefined> {
    // A JWT is the provider's, and needs no look-up in the store.
    if (token.includes(".")) return undefined;
    const { hosts, standing } = this.#parts;
    const found = await this.#library.provider.AccessToken.find(token);
    if (!found?.isValid || !urls.includes(found.aud as string)) return undefined;
    const host = await hosts.find(found.grantId);
    const identity = host && (await standing.identityOf(host));
    if (!identity) return undefined;
    const access = found.scopes.has(this.#parts.values.writeScope) ? identity.access : "read";
    return { ...identity, access, expires: (found.exp ?? 0) * 1000 };
  }

  /** Answers a request if it is for this server. Otherwise it resolves to undefined, and has sent nothing. */
  async route(exchange: HttpExchange): Promise<Response | undefined> {
    const { hosting } = this.#parts;
    const { path, request } = exchange;
    const [incoming, outgoing] = [exchange.incoming as IncomingMessage, exchange.outgoing as ServerResponse];
    const { protocol, host, pathname } = new URL(hosting.url);
    const prefix = pathname.replace(/\/$/, "");
    const isMetadata = path === METADATA_PATH || path === METADATA_PATH + prefix;
    const isConsent = path.startsWith(CONSENT_PATH);
    // A browser that opens the token endpoint gets the hub's page for a wrong address, and not the library's plain text.
    const isRoute =
      `${path}/`.startsWith(`${ROUTES.authorization}/`) ||
      (request.method !== "GET" && Object.values(ROUTES).includes(path.replace(/\/$/, "")));
    if (!isMetadata && !isConsent && !isRoute) return undefined;

    // The library builds its addresses and cookies from these. They come from the public URL, never from the request.
    Object.assign(incoming.headers, { "x-forwarded-proto": protocol.slice(0, -1), "x-forwarded-host": host });
    const query = path === ROUTES.authorization ? `?${this.#authorizationQuery(request)}` : "";
    Object.assign(incoming, { baseUrl: prefix, url: isMetadata ? METADATA_PATH : path + query });
    const { provider, handle } = this.#library;
    if (isConsent) {
      const parts = { ...this.#parts, provider, signIn: this.#signIn };
      return runStep(hosting.url, request, () => answerConsent(parts, request, incoming, outgoing));
    }
    const preflight = applyCors(exchange, hosting.corsOrigins);
    if (!preflight) await handle(incoming, outgoing);
    return preflight;
  }

  /** Hosts ask for no scope, or for scopes of their own. Unless one asks only to read, the person is offered both. */
  #authorizationQuery(request: Request): string {
    const { readScope, writeScope } = this.#parts.values;
    const given = new URL(request.url).searchParams;
    const asked = given.get("scope")?.split(" ") ?? [];
    const scope =
      asked.includes(readScope) && !asked.includes(writeScope) ? readScope : `${readScope} ${writeScope}`;
    return new URLSearchParams([
      ...[...given].filter(([name]) => PARAMETERS.includes(name)),
      ["scope", scope],
    ]).toString();
  }

  /** The library needs the hub's address, which is known only once the hub listens. */
  get #library() {
    if (this.#started) return this.#started;
    const { hosting, values } = this.#parts;
    const provider = createProvider(this.#parts);
    provider.proxy = true;
    provider.use(async (koa, next) => {
      await next();
      const context = koa as KoaContextWithOIDC;
      if (context.oidc?.route === "authorization") await stopOpenRedirect(context, hosting.url);
      if (context.oidc?.route !== "discovery" || context.status !== 200) return;
      context.body = {
        ...Object.fromEntries(
          Object.entries(context.body as object).filter(([name]) => !OPENID_FIELD.test(name)),
        ),
        response_modes_supported: ["query"],
        scopes_supported: [values.readScope, values.writeScope, "offline_access"],
      };
    });
    provider.on("server_error", (context, error) => {
      if (!(error instanceof ToolError)) return hosting.log.error(`OAuth: ${error.stack}`);
      // The store or the provider is down. The host's refresh token has not been used up, so it can try again.
      if (context.oidc.route !== "token") return;
      context.status = 503;
      context.set("Retry-After", "5");
      context.body = { error: "temporarily_unavailable", error_description: error.message };
    });
    // Koa would print a broken connection as a stack trace, outside the log.
    provider.silent = true;
    return (this.#started = { provider, handle: provider.callback() });
  }
}
