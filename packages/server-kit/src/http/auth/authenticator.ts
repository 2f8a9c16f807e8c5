import type { Log } from "../../base/log.ts";
import type { HostingValues } from "../../options/hosting-options.ts";
import { UsageError } from "../../base/errors.ts";
import { refusal } from "../request/refusal.ts";
import { isLoopback } from "./dns-rebinding.ts";
import type { HttpExchange } from "../request/exchange.ts";
import { type Identify, type Identity, isResponse, runIdentify } from "./identity.ts";
import type { JwtVerifier } from "./oidc.ts";
import { tokenDigest, generateToken, staticTokens } from "./token.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

const BEARER = /^Bearer +(\S+)$/i;

/** An MCP endpoint in its role as an OAuth protected resource. */
export interface ProtectedResource {
  url: string;
  /** Whether it has a tool that writes. */
  writes: boolean;
  /** Authenticates requests to this endpoint, in place of the service's own tokens and provider. */
  identify?: Identify;
}

/** An OAuth authorization server that runs in this process, as the hub's does. */
export interface TokenIssuer {
  /** Its issuer URL. Resolves to undefined if hosts should sign in at the operator's provider instead. */
  issuer(): Promise<string | undefined>;
  /** Returns the caller if this authorization server issued the token for one of `urls`. */
  verify(token: string, urls: string[]): Promise<Identity | undefined>;
}

/** Authentication that a program adds to what the options describe. */
export interface OwnAuthentication {
  /** Replaces the tokens and the provider. */
  identify?: Identify | undefined;
  /** Whether people can sign in without a token or `--oidc-issuer`. The program must then set `tokenIssuer`. */
  signsIn?: boolean;
}

/** Identifies the caller of a request, and builds the responses that tell a client how to sign in. */
export class Authenticator {
  /** The token that was generated for this run, if the operator configured no authentication. */
  readonly generatedToken: string | undefined;
  /** An in-process authorization server, whose tokens are accepted as well as the static tokens and the JWTs. */
  tokenIssuer: TokenIssuer | undefined;
  readonly #values: HostingValues;
  readonly #tokens: Map<string, Identity>;
  readonly #oidc: JwtVerifier | undefined;
  readonly #identify: Identify | undefined;

  private constructor(
    values: HostingValues,
    oidc: JwtVerifier | undefined,
    { identify, signsIn = false }: OwnAuthentication,
  ) {
    const { noAuth, authToken, authTokens } = values;
    const configured = signsIn || [authToken, authTokens, oidc, identify].some((each) => each !== undefined);
    rejectUnsafeSettings(values, configured);
    this.generatedToken = configured || noAuth ? undefined : generateToken();
    this.#values = values;
    this.#tokens = staticTokens(authToken ?? this.generatedToken, authTokens);
    this.#oidc = oidc;
    this.#identify = identify;
  }

  static async open(values: HostingValues, log: Log, own: OwnAuthentication = {}): Promise<Authenticator> {
    const { oidcIssuer } = values;
    return new Authenticator(
      values,
      oidcIssuer ? new (await import("./oidc.ts")).JwtVerifier({ ...values, oidcIssuer }, log) : undefined,
      own,
    );
  }

  /** Returns the caller to whom the operator gave this static token. */
  holderOf(token: string): Identity | undefined {
    return this.holderOfDigest(tokenDigest(token));
  }

  /** Like `holderOf`, for a token of which only the `tokenDigest` was stored. */
  holderOfDigest(digest: string): Identity | undefined {
    return this.#tokens.get(digest);
  }

  /** Whether this caller has a static token with write access. */
  mayWrite(id: string): boolean {
    return [...this.#tokens.values()].some((holder) => holder.id === id && holder.access === "write");
  }

  /** Returns the caller, or the response that refuses them. A token for any one of `resources` is accepted. */
  async authenticate(
    { request, incoming, context }: HttpExchange,
    resources: ProtectedResource[],
  ): Promise<Identity | Response> {
    const resource = resources[0] as ProtectedResource;
    const { authorization } = incoming.headers;
    const identify = resource.identify ?? this.#identify;
    const identity = identify
      ? await runIdentify(identify, request, context)
      : await this.verifyBearer(
          authorization,
          resources.map(({ url }) => url),
        );
    if (!identity) return this.challenge(resource, authorization);
    return !isResponse(identity) && identity.access === "none"
      ? this.insufficientScope(resource, "read")
      : identity;
  }

  /** Returns the caller if the `Authorization` header holds a static token, or an access token for one of `urls`. */
  async verifyBearer(header: string | undefined, urls: string[]): Promise<Identity | undefined> {
    const { noAuth, oidcAudience } = this.#values;
    if (noAuth) return { id: "anyone", access: "write" };
    const token = BEARER.exec(header ?? "")?.[1];
    if (!token) return undefined;
    return (
      this.holderOf(token) ??
      (await this.tokenIssuer?.verify(token, urls)) ??
      this.#oidc?.verify(token, oidcAudience ? [oidcAudience] : urls)
    );
  }

  /**
   * The response to a request with no valid token: 400 for a malformed Bearer header, and otherwise 401 (RFC
   * 6750). It asks for all scopes at once, because a host with only the read scope is never shown the tools that
   * write.
   */
  challenge(resource: ProtectedResource, authorization = ""): Response {
    const isBearer = /^Bearer(\s|$)/i.test(authorization);
    const malformed = isBearer && !BEARER.test(authorization);
    const error = malformed ? "invalid_request" : isBearer ? "invalid_token" : undefined;
    const header = this.#wwwAuthenticate(resource, error, this.#scopes(resource.writes));
    const problem = malformed
      ? "The Authorization header has no token, or has spaces in it. "
      : isBearer
        ? "The token is wrong or has expired. "
        : "";
    const message = problem + (this.#offersOAuth ? "Sign in, and send the token" : "Send the server's token");
    return refusal(malformed ? 400 : 401, `${message} as Authorization: Bearer <token>.`, {
      headers: { "WWW-Authenticate": header },
    });
  }

  /** The 403 for a caller who is authenticated but lacks the needed access. */
  insufficientScope(resource: ProtectedResource, needed: "read" | "write", id?: string | number): Response {
    const header = this.#wwwAuthenticate(resource, "insufficient_scope", this.#scopes(needed === "write"));
    const message = this.#identify
      ? `This caller may not ${needed}. Nothing was run.`
      : `This token may not ${needed}: it needs the scope ${this.#values[`${needed}Scope`]}. Nothing was run.`;
    return refusal(403, message, { id, headers: { "WWW-Authenticate": header } });
  }

  /** The identity provider's issuer URL, exactly as the provider spells it. */
  async issuer(): Promise<string | undefined> {
    return await this.#oidc?.provider.issuer();
  }

  /**
   * The protected resource metadata (RFC 9728). There is none without an authorization server, or hosts would try
   * OAuth in vain.
   */
  async metadata({ url, writes }: ProtectedResource): Promise<object | undefined> {
    if (!this.#offersOAuth) return undefined;
    return {
      resource: url,
      authorization_servers: [(await this.tokenIssuer?.issuer()) ?? (await this.issuer())],
      scopes_supported: this.#scopes(writes),
      bearer_methods_supported: ["header"],
    };
  }

  get #offersOAuth(): boolean {
    return this.#oidc !== undefined || this.tokenIssuer !== undefined;
  }

  #scopes(writes: boolean): string[] {
    return [this.#values.readScope, ...(writes ? [this.#values.writeScope] : [])];
  }

  #wwwAuthenticate({ url }: ProtectedResource, error: string | undefined, scopes: string[]): string {
    const { origin, pathname } = new URL(url);
    const fields = {
      error,
      scope: this.#offersOAuth || error === "insufficient_scope" ? scopes.join(" ") : undefined,
      resource_metadata: this.#offersOAuth && origin + METADATA_PATH + pathname,
    };
    const pairs = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}="${value}"` : []));
    return `Bearer ${pairs.join(", ")}`.trim();
  }
}

/** Rejects settings that would leave the server open. `configured` says whether any authentication is set up. */
function rejectUnsafeSettings(values: HostingValues, configured: boolean): void {
  const { host, noAuth, authTokens, oidcIssuer, publicUrl, redis } = values;
  if (!isLoopback(host) && (noAuth || !configured)) {
    const problem = noAuth ? "--no-auth works only on loopback" : "A token is needed beyond loopback";
    throw new UsageError(
      `${problem}: set MCP_AUTH_TOKEN, MCP_AUTH_TOKENS or --oidc-issuer to listen on ${host}.`,
    );
  }
  const published = publicUrl && !isLoopback(new URL(publicUrl).hostname);
  if (noAuth && (authTokens !== undefined || oidcIssuer || published)) {
    throw new UsageError(
      "--no-auth is for one person on this machine. It cannot be combined with named tokens, --oidc-issuer or a public URL.",
    );
  }
  if (oidcIssuer && !publicUrl && !isLoopback(host))
    throw new UsageError("--oidc-issuer needs --public-url, which tokens are issued for.");
  if (redis && !configured && !noAuth)
    throw new UsageError("--redis needs a token that all replicas know: set MCP_AUTH_TOKEN.");
}
