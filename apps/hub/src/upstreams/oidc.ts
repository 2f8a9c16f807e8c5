import type { Claims } from "@plugboard/server-kit";
import { type Hosting, hostingOptions, UnavailableError } from "@plugboard/server-kit/hosting";
import { type Grant, proxiedFetch } from "@plugboard/server-kit/remote";
import * as oidc from "openid-client";
import type { HubValues } from "../options.ts";
import { isEntra, isGoogle } from "./known-providers.ts";
import { profileFromIdToken, profileFromUserInfo } from "./oidc-profile.ts";
import { type Flow, type Profile, UNCHECKED_MS, type Upstream } from "./upstream.ts";

const TIMEOUT_SECONDS = 10;

type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

/** Any OpenID provider at which the hub has one client. Its access tokens may be opaque. */
export class OidcUpstream implements Upstream {
  readonly label: string;
  readonly #hosting: Hosting;
  readonly #values: HubValues;
  readonly #entries: readonly string[];
  #client: oidc.Configuration | undefined;

  /** `entries` are those of all the rules. */
  constructor(hosting: Hosting, values: HubValues, entries: readonly string[]) {
    this.label = new URL(values.oidcIssuer ?? "").host;
    this.#hosting = hosting;
    this.#values = values;
    this.#entries = entries;
  }

  async authorizeUrl(
    { redirectUri, state, nonce, verifier, lasting }: Flow,
    switching: boolean,
  ): Promise<string> {
    const client = await this.#discover();
    const { issuer, scopes_supported: supported, prompt_values_supported: prompts } = client.serverMetadata();
    const canSelect = isGoogle(issuer) || isEntra(issuer) || [prompts].flat().includes("select_account");
    const offline = lasting && supported?.includes("offline_access");
    const googleOffline = lasting && isGoogle(issuer);
    const scopes = [
      "openid",
      "profile",
      "email",
      ...this.#values.oidcScopes,
      ...(offline ? ["offline_access"] : []),
    ];
    // OpenID gives a refresh token only with `consent`. Entra does not need it, and many tenants forbid it to users.
    const prompt = [
      ...((offline || googleOffline) && !isEntra(issuer) ? ["consent"] : []),
      ...(switching ? [canSelect ? "select_account" : "login"] : []),
    ].join(" ");
    return oidc.buildAuthorizationUrl(client, {
      redirect_uri: redirectUri,
      scope: [...new Set(scopes)].join(" "),
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ...(prompt && { prompt }),
      ...(googleOffline && { access_type: "offline" }),
    }).href;
  }

  async finish(query: URLSearchParams, { redirectUri, state, nonce, verifier }: Flow) {
    const client = await this.#discover();
    const here = new URL(`${redirectUri}?${query.toString()}`);
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(client, here, checks).catch((error: unknown) => {
      const unavailable = this.#unavailable(error);
      if (!isRefusal(error)) throw unavailable;
    });
    const claims = tokens?.claims();
    if (!tokens || !claims) return undefined;
    const subject = claims[this.#values.oidcSubjectClaim];
    if (typeof subject !== "string" || subject === "") {
      this.#hosting.log.warn(
        `the ID token has no claim ${this.#values.oidcSubjectClaim}, which oidcSubjectClaim names`,
      );
      return undefined;
    }
    const info = await this.#userInfo(tokens.access_token, claims.sub);
    return {
      profile: profileFromIdToken(`oidc:${subject}`, claims, info, this.#values),
      // If UserInfo refuses even a new token, a later refusal says nothing about the person. So it is not asked again.
      grant: { ...grantIn(tokens), ...(!info && { expires: 0 }) },
    };
  }

  async recheck(
    { caller, claims, unconfirmed }: Profile,
    grant: Grant,
    save: (grant: Grant) => Promise<void>,
  ) {
    const answer = await this.#askAgain(String(claims.sub), grant, save);
    if (answer === "ended") return answer;
    const { idToken, info } = answer;
    if (idToken) return profileFromIdToken(caller, idToken, info, this.#values);
    const isStale = unconfirmed && Date.now() - unconfirmed.since >= UNCHECKED_MS;
    // Without a new sign-in, the person would lose a server, or the right to write, and not know why.
    if (isStale && unconfirmed.traits.some((trait) => this.#entries.includes(trait))) return "ended";
    return info
      ? profileFromUserInfo(caller, info, isStale ? undefined : unconfirmed, this.#values)
      : "unknown";
  }

  /** Gets whichever of an ID token and UserInfo the grant can still bring. */
  async #askAgain(
    subject: string,
    grant: Grant,
    save: (grant: Grant) => Promise<void>,
  ): Promise<{ idToken?: Claims | undefined; info?: Claims | undefined } | "ended"> {
    const client = await this.#discover();
    if (!grant.refreshToken) {
      if ((grant.expires ?? Infinity) <= Date.now()) return {};
      const info = await this.#userInfo(grant.token, subject);
      return info ? { info } : "ended";
    }
    const tokens = await oidc.refreshTokenGrant(client, grant.refreshToken).catch((error: unknown) => {
      const ended =
        error instanceof oidc.ResponseBodyError &&
        ["invalid_grant", "interaction_required", "access_denied"].includes(error.error);
      if (!ended) throw this.#unavailable(error);
    });
    if (!tokens) return "ended";
    await save({ ...grantIn(tokens), refreshToken: tokens.refresh_token ?? grant.refreshToken });
    const idToken = tokens.claims();
    if (idToken && idToken.sub !== subject) return "ended";
    return { idToken, info: await this.#userInfo(tokens.access_token, subject) };
  }

  /** The signs are that hosts can register there, or that the operator has described its access tokens. */
  async servesHosts(): Promise<boolean> {
    const { oidcAudience, readScope } = this.#values;
    if (oidcAudience || readScope !== hostingOptions.readScope.schema.parse(undefined)) return true;
    const metadata = (await this.#discover()).serverMetadata();
    return Boolean(metadata.registration_endpoint ?? metadata.client_id_metadata_document_supported);
  }

  /** Resolves to undefined if the provider has no UserInfo endpoint, or refuses the token there. */
  async #userInfo(token: string, subject: string): Promise<Claims | undefined> {
    const client = await this.#discover();
    if (!client.serverMetadata().userinfo_endpoint) return undefined;
    return oidc.fetchUserInfo(client, token, subject).catch((error: unknown) => {
      if (isRefusal(error)) return undefined;
      throw this.#unavailable(error);
    });
  }

  async #discover(): Promise<oidc.Configuration> {
    if (this.#client) return this.#client;
    const { oidcClientId = "", oidcClientSecret: secret } = this.#values;
    const issuer = (await this.#hosting.authenticator.issuer()) ?? "";
    // Google and Entra document the secret as a form field.
    const method = isGoogle(issuer) || isEntra(issuer) ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    const settings = {
      timeout: TIMEOUT_SECONDS,
      [oidc.customFetch]: (url: string, init: object) => proxiedFetch(url, init),
      // The option's own check lets http through on loopback only.
      execute: issuer.startsWith("http:") ? [oidc.allowInsecureRequests] : [],
    };
    const client = await oidc
      .discovery(new URL(issuer), oidcClientId, undefined, secret ? method(secret) : oidc.None(), settings)
      .catch((error: unknown) => Promise.reject(this.#unavailable(error)));
    return (this.#client = client);
  }

  /** Logs a failure, and returns the error to show for it. */
  #unavailable(error: unknown): UnavailableError {
    const code = error instanceof oidc.ResponseBodyError ? ` (${error.error})` : "";
    this.#hosting.log.warn(`a request to ${this.label} failed: ${(error as Error).message}${code}`);
    return new UnavailableError(`The sign-in provider, ${this.label}, cannot be reached. Try again shortly.`);
  }
}

const grantIn = (tokens: Tokens): Grant => ({
  token: tokens.access_token,
  refreshToken: tokens.refresh_token,
  expires: tokens.expires_in === undefined ? undefined : Date.now() + tokens.expires_in * 1000,
});

/** Whether the provider answered and said no, or gave an answer that fails a check. Anything else is an outage. */
function isRefusal(error: unknown): boolean {
  const { status = (error as { cause?: Partial<Response> }).cause?.status } = error as { status?: number };
  if (status !== undefined) return status < 500 && status !== 429;
  return error instanceof oidc.ClientError && !["OAUTH_TIMEOUT", "OAUTH_ABORT"].includes(error.code ?? "");
}
