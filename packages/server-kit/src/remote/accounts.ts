import { ToolError } from "../base/errors.ts";
import { proxiedFetch } from "../base/proxy.ts";

const TIMEOUT_MS = 10_000;

/** The OAuth app that the operator registered with the service. */
export interface OAuthApp {
  clientId: string;
  clientSecret: string;
  /** The scopes that the operator chose, if any. */
  scopes: string[] | undefined;
}

/** The tokens with which a server acts as one person. */
export interface Grant {
  token: string;
  refreshToken?: string | undefined;
  /** When `token` expires, in milliseconds since 1970. */
  expires?: number | undefined;
}

/** One run of the authorization code flow. */
interface Flow {
  redirectUri: string;
  state: string;
  /** The PKCE code verifier. */
  verifier: string;
}

/** How a person connects their account at a service. A server's module exports `accountProvider` to give one to the hub. */
export interface AccountProvider {
  /** The service's name, as people know it. */
  label: string;
  /** The API's address. Grants are bound to it, so that a change of config never sends a token to another host. */
  api: string;
  authorizeUrl(flow: Flow): string;
  exchange(code: string, flow: Flow): Promise<Grant>;
  /** Resolves to undefined if the service says that the grant has ended. Any other failure throws, and the grant is kept. */
  refresh(refreshToken: string): Promise<Grant | undefined>;
  /**
   * Asks the service whose token this is, and resolves to a name for people, such as `@ana`. Resolves to undefined if the
   * service rejects the token. Any other failure throws. Without it, the hub cannot tell that a token was revoked.
   */
  identify?(token: string): Promise<string | undefined>;
  /** Resolves to whether the service confirmed the revocation. */
  revoke(grant: Grant): Promise<boolean>;
  /** Whether each sign-in gets its own token, which can be revoked without the others. */
  separateTokens: boolean;
  /** The server's options that make it act with `token`, and with no other credential. */
  optionsFor(token: string): Record<string, unknown>;
}

export interface TokenResponse {
  access_token?: string;
  refresh_token?: string;
  expires_in?: number;
  error?: string;
}

/** It takes no call's signal, because an aborted refresh would lose the only copy of the new token. */
export const oauthRequest = (url: string, init: RequestInit) =>
  proxiedFetch(url, { ...init, redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });

/** Posts a form to a token endpoint. It ignores the status, because GitHub and Slack report errors with a 200. */
export async function postForm<Body>(
  label: string,
  url: string,
  fields: Record<string, string>,
): Promise<Body> {
  try {
    const response = await oauthRequest(url, {
      method: "POST",
      headers: { Accept: "application/json" },
      body: new URLSearchParams(fields),
    });
    return (await response.json()) as Body;
  } catch {
    throw new ToolError(`${label} did not answer. Try again shortly.`);
  }
}

/** Reads the grant from a token endpoint's response, or throws the error that it reports. */
export function grantOf(
  label: string,
  { access_token: token, refresh_token: refreshToken, expires_in: seconds, error }: TokenResponse,
): Grant {
  if (token) return { token, refreshToken, expires: seconds ? Date.now() + seconds * 1000 : undefined };
  throw new ToolError(
    `${label} refused to issue a token (${/^\w{1,60}$/.exec(error ?? "")?.[0] ?? "no reason given"}).`,
  );
}
