import { generateKeyPairSync, hkdfSync } from "node:crypto";
import type { Hosting } from "@plugboard/server-kit/hosting";
import Provider, { type ClientMetadata, errors, type KoaContextWithOIDC } from "oidc-provider";
import { DAY_MS, type Records } from "../access/records.ts";
import { type Seal, splitSecrets } from "../grants/seal.ts";
import type { HubValues } from "../options.ts";
import type { Sessions } from "../web/session.ts";
import { CONSENT_PATH } from "../web/sign-in.ts";
import { adapterFor, CONSENT_MS, NO_STORAGE } from "./adapter.ts";
import { type Hosts, IDLE_MS } from "./hosts.ts";
import { fetchPublic, type Network } from "./public-fetch.ts";
import { RefreshTokens } from "./refresh-tokens.ts";
import { showRefusal } from "./refusals.ts";
import { Renewals } from "./renewals.ts";
import type { Standing } from "./standing.ts";

const ACCESS_TOKEN_SECONDS = 15 * 60;
/** After this long, a person must allow even an active host again. */
const GRANT_MS = 90 * DAY_MS;
/** Anyone can make the hub fetch a document, so only this many are fetched at once. */
const MAX_FETCHES = 32;
const GRANT_TYPES = ["authorization_code", "refresh_token"];

export const ROUTES = {
  authorization: "/oauth/authorize",
  token: "/oauth/token",
  registration: "/oauth/register",
  revocation: "/oauth/revoke",
};

export interface ProviderParts {
  hosting: Hosting;
  values: HubValues;
  records: Records;
  seal: Seal;
  hosts: Hosts;
  standing: Standing;
  sessions: Sessions;
  network?: Network;
}

/** oidc-provider, set up as the OAuth 2.1 server that MCP describes: the code flow with PKCE, and nothing of OpenID. */
export function createProvider({
  hosting,
  values,
  records,
  seal,
  hosts,
  standing,
  sessions,
  network,
}: ProviderParts): Provider {
  const off = { enabled: false };
  const cookieKey = (secret: string) => Buffer.from(hkdfSync("sha256", secret, "", "plugboard-oauth", 32));
  const documents = { clientIdMetadataDocument: { enabled: !values.noClientDocuments, ack: "draft-03" } };

  let fetching = 0;
  async function fetchLimited(url: string): Promise<Response> {
    if (fetching >= MAX_FETCHES) throw new Error(`${MAX_FETCHES} others are being fetched`);
    fetching++;
    return fetchPublic(url, network).finally(() => fetching--);
  }

  const renewals = new Renewals(records);
  const refreshTokens = new RefreshTokens(records, hosts, seal);
  const { upsert, find, consume } = refreshTokens;
  const provider = new Provider(hosting.url, {
    adapter: (kind: string) =>
      kind === "RefreshToken" ? { ...NO_STORAGE, upsert, find, consume } : adapterFor(kind, records, hosts),
    routes: ROUTES,
    responseTypes: ["code"],
    pkce: { required: () => true },
    clientAuthMethods: ["none", "client_secret_basic", "client_secret_post", "private_key_jwt"],
    clientDefaults: { grant_types: GRANT_TYPES, id_token_signed_response_alg: "ES256" },
    extraClientMetadata: {
      properties: ["client_name"],
      validator: (_context, _key, _value, client) => fitClient(client),
    },
    // The library requires a signing key, but the hub signs nothing: its tokens are opaque.
    jwks: { keys: [generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" })] },
    cookies: {
      keys: splitSecrets(values.secret ?? "").map(cookieKey),
      names: { session: "plugboard-oauth", interaction: "plugboard-consent", resume: "plugboard-resume" },
    },
    ttl: {
      AccessToken: ACCESS_TOKEN_SECONDS,
      RefreshToken: IDLE_MS / 1000,
      Grant: GRANT_MS / 1000,
      Interaction: CONSENT_MS / 1000,
      Session: 1,
    },
    expiresWithSession: () => false,
    issueRefreshToken(_context, client, code) {
      // The refresh token takes the code's scopes. A host may name this one when it renews, as the metadata lists it.
      code.scope += " offline_access";
      return client.grantTypeAllowed("refresh_token");
    },
    rotateRefreshToken: true,
    revokeGrantPolicy: () => true,
    interactions: { url: (_context, { uid }) => hosting.url + CONSENT_PATH + uid },
    async findAccount(context, accountId, token) {
      if (!token) await requireSameBrowser(context, sessions, accountId);
      if (token?.kind === "RefreshToken") await renewals.join(context, token.jti);
      // The library goes on to sign out the host of a used token. That must not wait for a provider that may be down.
      const isUsed = token && "consumed" in token && token.consumed;
      const stands =
        !token || isUsed || (await standing.confirm(token.grantId ?? "", token.kind === "RefreshToken"));
      return stands ? { accountId, claims: () => ({ sub: accountId }) } : undefined;
    },
    clientBasedCORS: (_context, origin) => hosting.corsOrigins.includes(origin),
    renderError: (context, refusal) => showRefusal(context, hosting.url, refusal),
    fetch: (url) =>
      fetchLimited(url as string).catch((error: Error) => {
        hosting.log.warn(
          `a host's document at ${new URL(url as string).origin} was not fetched: ${error.message}`,
        );
        throw error;
      }),
    features: {
      ...documents,
      devInteractions: off,
      dPoP: off,
      pushedAuthorizationRequests: off,
      rpInitiatedLogout: off,
      userinfo: off,
      registration: { enabled: true, issueRegistrationAccessToken: false },
      revocation: {
        enabled: true,
        allowedPolicy: (_context, client, token) => token.clientId === client.clientId,
      },
      resourceIndicators: {
        enabled: true,
        defaultResource: () => `${hosting.url}/mcp`,
        useGrantedResource: () => true,
        getResourceServerInfo(_context, resource) {
          const audience = standing.endpointAt(resource)?.url;
          if (!audience)
            throw new errors.InvalidTarget(`this hub has no server at that address. Use ${hosting.url}/mcp`);
          return { audience, scope: `${values.readScope} ${values.writeScope}`, accessTokenFormat: "opaque" };
        },
      },
    },
  });
  provider.on("grant.success", (context) => refreshTokens.addGrant(context));
  provider.use((context, next) => next().finally(() => renewals.finish(context as KoaContextWithOIDC)));
  return provider;
}

/**
 * Gives a code only to a browser in which the person who consented is signed in. The library's own cookies cannot have
 * the `__Host-` prefix, so a neighbouring subdomain could plant those of its own sign-in, and then collect the code.
 */
async function requireSameBrowser(context: KoaContextWithOIDC, sessions: Sessions, caller: string) {
  const person = await sessions.personOf({ headers: new Headers({ cookie: context.get("cookie") }) });
  if (person?.caller !== caller)
    throw Object.assign(new errors.SessionNotFound("another browser"), { allow_redirect: false });
}

/** Hosts describe themselves for any server, so what this one does not offer is dropped and not refused. */
function fitClient(client: ClientMetadata): void {
  const { grant_types: asked } = client;
  // MCP requires a name in a metadata document, but not in a registration.
  if (URL.canParse(client.client_id) && !client.client_name)
    throw new errors.InvalidClientMetadata("its metadata document has no client_name");
  Object.assign(client, {
    // A native client may return to https, to its own scheme, or to any port on loopback, but not to plain http.
    application_type: "native",
    grant_types: Array.isArray(asked) ? asked.filter((type) => GRANT_TYPES.includes(type)) : asked,
    id_token_signed_response_alg: "ES256",
    scope: undefined,
    sector_identifier_uri: undefined,
    default_max_age: undefined,
    require_auth_time: false,
  });
}
