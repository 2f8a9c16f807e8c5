import { nodeCrypto, ToolError, UsageError } from "@plugboard/server-kit";
import {
  type OAuthApp,
  grantOf,
  type AccountProvider,
  postForm,
  oauthRequest,
  type TokenResponse,
} from "@plugboard/server-kit/remote";

const label = "GitHub";

/** How people connect their GitHub accounts to the hub. The app may be a GitHub App, which ignores scopes. */
export function accountProvider(
  { clientId, clientSecret, scopes }: OAuthApp,
  options: Record<string, unknown>,
): AccountProvider {
  const { ghHost, apiUrl } = options as { ghHost?: string; apiUrl?: string };
  const [site, api] = addressesOf(ghHost, apiUrl);
  const token = (fields: Record<string, string>) =>
    postForm<TokenResponse>(label, `${site}/login/oauth/access_token`, {
      client_id: clientId,
      client_secret: clientSecret,
      ...fields,
    });

  return {
    label,
    api,
    authorizeUrl: ({ redirectUri, state, verifier }) =>
      `${site}/login/oauth/authorize?${new URLSearchParams({
        client_id: clientId,
        redirect_uri: redirectUri,
        scope: (scopes ?? scopesFor(options)).join(" "),
        state,
        code_challenge: nodeCrypto().hash("sha256", verifier, "base64url"),
        code_challenge_method: "S256",
      }).toString()}`,
    exchange: async (code, { redirectUri, verifier }) =>
      grantOf(label, await token({ code, redirect_uri: redirectUri, code_verifier: verifier })),
    async refresh(refreshToken) {
      const answer = await token({ grant_type: "refresh_token", refresh_token: refreshToken });
      return answer.error === "bad_refresh_token" ? undefined : grantOf(label, answer);
    },
    async identify(access) {
      const response = await oauthRequest(`${api}/user`, { headers: { Authorization: `Bearer ${access}` } });
      const body = await response.text();
      if (response.status === 401) return undefined;
      const { login } = (response.ok ? JSON.parse(body) : {}) as { login?: string };
      if (!login) throw new ToolError(`GitHub answered ${response.status} when asked who the account is.`);
      return `@${login}`;
    },
    async revoke(grant) {
      const { ok } = await oauthRequest(`${api}/applications/${encodeURIComponent(clientId)}/token`, {
        method: "DELETE",
        headers: {
          Authorization: `Basic ${btoa(`${clientId}:${clientSecret}`)}`,
          "Content-Type": "application/json",
        },
        body: JSON.stringify({ access_token: grant.token }),
      });
      return ok;
    },
    separateTokens: true,
    optionsFor: (own) => ({
      token: own,
      personalAccessToken: undefined,
      appId: undefined,
      appPrivateKey: undefined,
      appInstallationId: undefined,
    }),
  };
}

/** Returns the addresses of the site that people sign in at and of its API. If only one is configured, the other is derived from it. */
function addressesOf(host: string | undefined, apiUrl: string | undefined): [string, string] {
  const parse = (text: string) => URL.parse(text.includes("://") ? text : `https://${text}`);
  const [site, api] = [
    parse(host ?? apiUrl ?? "github.com"),
    apiUrl === undefined ? undefined : parse(apiUrl),
  ];
  if (!site || api === null) throw new UsageError("ghHost or apiUrl is not an http(s) address.");
  site.hostname = site.hostname.replace(/^(www|api)\.(?=github\.com$|.+\.ghe\.com$)/, "");
  const own = /^github\.com$|\.ghe\.com$/.test(site.hostname)
    ? `https://api.${site.host}`
    : `${site.origin}/api/v3`;
  return [site.origin, api?.href.replace(/\/+$/, "") ?? own];
}

/** The scope `repo` covers every toolset except projects. */
function scopesFor(options: Record<string, unknown>): string[] {
  const readOnly = options.readOnly || options.ghReadOnly;
  const offered = [options.toolsets, options.tools].flat();
  const hasProjects = offered.some((name) => typeof name === "string" && /^all$|project/.test(name));
  return [
    "repo",
    "read:org",
    ...(readOnly ? [] : ["workflow"]),
    ...(hasProjects ? [readOnly ? "read:project" : "project"] : []),
  ];
}
