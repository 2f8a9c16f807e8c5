import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import {
  auth,
  extractWWWAuthenticateParams,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client";
import { LOOPBACK } from "../config/loopback.ts";
import type { Endpoint } from "../config/target.ts";
import { Failure } from "../failure.ts";
import { fetchInTime, providerFor } from "./provider.ts";
import { changeSaved, type Saved } from "./saved.ts";

/** Signs in to a server with the SDK's OAuth client, and saves the tokens. `show` gets the page that the person must open. */
export async function signIn(
  endpoint: Endpoint,
  show: (page: URL) => void,
  signal: AbortSignal,
): Promise<void> {
  const options = { serverUrl: endpoint.url, fetchFn: fetchInTime, ...(await challengeOf(endpoint)) };
  // Importing node:http also loads Node's whole HTTP client, which would slow every command.
  const { createServer } = await import("node:http");
  const listener = createServer().listen(0, "127.0.0.1");
  try {
    await once(listener, "listening");
    const saved: Saved = {
      redirectUrl: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`,
    };
    const state = randomUUID();
    const provider = providerFor(saved, (page) => show(requireSafe(page, saved)), state);
    await auth(provider, options);
    const answer = await answerAt(listener, state, signal);
    const iss = answer.get("iss") ?? undefined;
    const metadata = saved.discovery?.authorizationServerMetadata;
    // The SDK checks the issuer of a code. An error from another issuer must not be shown either (RFC 9207).
    validateAuthorizationResponseIssuer({
      iss,
      expectedIssuer: metadata?.issuer,
      issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
    });
    const authorizationCode = answer.get("code");
    if (!authorizationCode)
      throw new Failure(
        answer.get("error") === "access_denied"
          ? "The sign-in was cancelled or refused."
          : `The sign-in failed: ${answer.get("error_description") ?? answer.get("error")}`,
      );
    await auth(provider, { ...options, authorizationCode, iss });
    await changeSaved(endpoint.url, async (old) => (await revoke(old), saved));
  } finally {
    listener.close().closeAllConnections();
  }
}

/** Forgets a server's sign-in, and asks the server to end it. */
export async function signOut(server: URL): Promise<"none" | "revoked" | "forgotten"> {
  let old: Saved = {};
  await changeSaved(server, async (saved) => ((old = saved), {}));
  if (!old.tokens) return "none";
  return (await revoke(old)) ? "revoked" : "forgotten";
}

/** The server's 401 says where its metadata is, and which scopes to ask for. */
async function challengeOf({ kind, url, headers }: Endpoint) {
  const request = { jsonrpc: "2.0", id: 1, method: "ping" };
  const response = await fetchInTime(url, {
    headers: {
      ...Object.fromEntries(headers),
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    ...(kind === "http" && { method: "POST", body: JSON.stringify(request) }),
  });
  await response.body?.cancel();
  if (response.status !== 401) throw new Failure(`It does not ask for a sign-in (HTTP ${response.status}).`);
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response);
  return { resourceMetadataUrl, scope };
}

/** The two checks that MCP requires before a sign-in page is opened, and that the SDK leaves out. */
function requireSafe(page: URL, { discovery }: Saved): URL {
  if (page.protocol !== "https:" && !(page.protocol === "http:" && LOOPBACK.test(page.hostname)))
    throw new Failure("Its sign-in address is not an https page, so it is not safe to sign in there.");
  if (!discovery?.authorizationServerMetadata?.code_challenge_methods_supported)
    throw new Failure("Its sign-in server does not declare PKCE, which MCP requires. Tell its operator.");
  return page;
}

/** Waits for the browser to come back. A request without this sign-in's `state` is ignored. */
async function answerAt(listener: Server, state: string, signal: AbortSignal): Promise<URLSearchParams> {
  const requests = on(listener, "request", { signal }) as AsyncIterable<[IncomingMessage, ServerResponse]>;
  for await (const [incoming, outgoing] of requests) {
    const query = URL.parse(incoming.url ?? "", "http://127.0.0.1")?.searchParams;
    const isOurs = query?.get("state") === state;
    outgoing.writeHead(isOurs ? 200 : 404, { "Content-Type": "text/plain; charset=utf-8" });
    outgoing.end(
      isOurs
        ? "You can close this page and go back to the terminal."
        : "This is not the sign-in that plugboard is waiting for.",
    );
    if (isOurs) return query;
  }
  throw new Failure("The sign-in was interrupted.");
}

/** Resolves to whether the server confirmed it (RFC 7009). */
async function revoke({ discovery, client, tokens }: Saved): Promise<boolean> {
  const { revocation_endpoint: endpoint } = (discovery?.authorizationServerMetadata ?? {}) as {
    revocation_endpoint?: string;
  };
  if (!endpoint || !client || !tokens) return false;
  const { client_id, client_secret } = client;
  const body = new URLSearchParams({
    token: tokens.refresh_token ?? tokens.access_token,
    client_id,
    ...(client_secret && { client_secret }),
  });
  return fetchInTime(endpoint, { method: "POST", body, redirect: "error" }).then(
    ({ ok }) => ok,
    () => false,
  );
}
