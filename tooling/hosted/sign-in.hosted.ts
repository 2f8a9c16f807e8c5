import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as v2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { program } from "../../packages/server-filesystem/test/serve.ts";
import { request } from "../../packages/server-kit/test/demo.ts";
import { as, callsIn } from "../../packages/server-kit/test/hosted.ts";
import { startCluster } from "./cluster.ts";
import { startProvider } from "./oidc.ts";

const INFO = { name: "host", version: "1" };
const CALLBACK = "http://127.0.0.1/callback";
const folder = mkdtempSync(join(tmpdir(), "plugboard-"));
let provider;
let cluster;

beforeAll(async () => {
  provider = await startProvider();
  cluster = await startCluster(program, { args: ["--oidc-issuer", provider.issuer, folder] });
});
afterAll(async () => {
  await cluster?.[Symbol.asyncDispose]();
  await provider?.stop();
  rmSync(folder, { recursive: true });
});

/** What a host keeps. It starts with nothing but the endpoint's URL. */
function keychain(login: string) {
  const kept = { signIns: 0 };
  const authProvider = {
    redirectUrl: CALLBACK,
    clientMetadata: {
      redirect_uris: [CALLBACK],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    async redirectToAuthorization(url) {
      kept.signIns++;
      kept.back = (await provider.signIn(url, login)).searchParams;
    },
  };
  return { kept, authProvider };
}

const lines = {
  "1.x": {
    make: () => new Client(INFO),
    Transport: StreamableHTTPClientTransport,
    code: (back) => back.get("code"),
  },
  "2.x": {
    make: () => new v2.Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Transport: v2.StreamableHTTPClientTransport,
    code: (back) => back,
  },
};

describe.each(Object.entries(lines))("the %s client", (line, { make, Transport, code }) => {
  async function signedIn(login: string) {
    const { kept, authProvider } = keychain(login);
    const first = new Transport(new URL(cluster.url), { authProvider });
    await expect(make().connect(first)).rejects.toThrow(/unauthorized/i);
    await first.finishAuth(code(kept.back));
    const client = make();
    await client.connect(new Transport(new URL(cluster.url), { authProvider }));
    onTestFinished(() => client.close());
    return { client, kept };
  }
  const write = (client, content) =>
    client.callTool({ name: "write_file", arguments: { path: line, content } });

  test("finds the provider, registers, signs in, and renews a token that is refused", async () => {
    const { client, kept } = await signedIn(`ana-${line}`);
    expect(kept.tokens.scope).toBe("mcp:read mcp:write");
    await write(client, "first");
    kept.tokens.access_token = await provider.mint({ subject: "old", audience: cluster.url, seconds: -60 });
    await write(client, "second");
    expect([readFileSync(join(folder, line), "utf8"), kept.signIns]).toEqual(["second", 1]);

    const log = () => cluster.replicas.map((each) => each.log()).join("");
    await expect
      .poll(() => callsIn(log()).filter(({ caller }) => caller === `oidc:ana-${line}`))
      .toHaveLength(2);
    expect(log()).not.toContain(kept.tokens.access_token);
  });

  test("is shown only what reads, and signs in again when it needs to write", async () => {
    const { client, kept } = await signedIn("ben");
    const reading = await provider.mint({ subject: "ben", audience: cluster.url, scope: "mcp:read" });
    kept.tokens = { ...kept.tokens, access_token: reading, scope: "mcp:read", refresh_token: undefined };
    const { tools } = await client.listTools();
    expect(new Set(tools.map(({ annotations }) => annotations.readOnlyHint))).toEqual(new Set([true]));
    await expect(write(client, "stepped up")).rejects.toThrow(/unauthorized/i);
    await client.transport.finishAuth(code(kept.back));
    await write(client, "stepped up");
    expect(readFileSync(join(folder, line), "utf8")).toBe("stepped up");
  });
});

test("a token that the provider issued for another service is refused", async () => {
  const token = await provider.mint({ subject: "ana", audience: "http://127.0.0.1/other" });
  expect((await as(cluster.url, token).raw(request(1, "initialize"))).status).toBe(401);
});

test("nginx passes on a body of nearly 16 MiB", async () => {
  const token = await provider.mint({ subject: "ana", audience: cluster.url });
  const body = " ".repeat(16 * 2 ** 20 - 1000) + request(1, "initialize");
  expect((await as(cluster.url, token).raw(body)).status).toBe(200);
});
