import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { modern, request } from "../../../test/demo.ts";
import { as, host, messagesOf } from "../../../test/hosted.ts";
import { defineServer, defineTool } from "../../index.ts";
import { createHandler } from "../../serve/index.ts";

const now = () => Math.floor(Date.now() / 1000);
const [ours, other] = [await generateKeyPair("ES256"), await generateKeyPair("ES256")];
const published = async ({ publicKey }, kid) => ({ ...(await exportJWK(publicKey)), kid });

/** The demo, and a provider that publishes its keys and nothing else. */
async function withProvider(args = [], { path = "", typed = path, only = "" } = {}) {
  const provider = { down: "", keys: [await published(ours, "1")] };
  const server = createServer(({ url }, outgoing) => {
    outgoing.statusCode = provider.down && url.includes(provider.down) ? 500 : 200;
    if (only && url !== only && url !== "/keys") return void outgoing.end("<html>Sign in</html>");
    outgoing.end(JSON.stringify(url === "/keys" ? provider : { issuer, jwks_uri: `${origin}/keys` }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const issuer = origin + path;
  const hosted = await host(["--oidc-issuer", origin + typed, ...args], { env: {} });
  const claims = { iss: issuer, aud: hosted.url, sub: "ana", exp: now() + 600, scope: "mcp:write" };
  const sign = (changes = {}, key = ours.privateKey, header = {}) =>
    new SignJWT({ ...claims, ...changes })
      .setProtectedHeader({ alg: "ES256", kid: "1", ...header })
      .sign(key);
  const save = async (token) => (await as(hosted.url, await token).call("save", { items: [] })).status;
  return { ...hosted, provider, issuer, claims, sign, save };
}

test("the challenge leads to metadata that names the provider", async () => {
  const { url, issuer } = await withProvider(["--public-url", "https://example.test/team"]);
  const path = "/.well-known/oauth-protected-resource/team/mcp";
  expect((await fetch(url, { method: "POST" })).headers.get("www-authenticate")).toBe(
    `Bearer scope="mcp:read mcp:write", resource_metadata="https://example.test${path}"`,
  );
  expect(await (await fetch(new URL(path, url))).json()).toEqual({
    resource: "https://example.test/team/mcp",
    authorization_servers: [issuer],
    scopes_supported: ["mcp:read", "mcp:write"],
    bearer_methods_supported: ["header"],
  });
});

test("a token is refused unless every check passes", async () => {
  const { url, claims, sign, save, calls } = await withProvider();
  const faulty = {
    expired: sign({ exp: now() - 60 }),
    endless: sign({ exp: undefined }),
    early: sign({ nbf: now() + 60 }),
    "another issuer's": sign({ iss: `${claims.iss}/other` }),
    "for another service": sign({ aud: `${url}/other` }),
    "for no service": sign({ aud: undefined }),
    "nobody's": sign({ sub: undefined }),
    forged: sign({}, other.privateKey),
    "by an unknown key": sign({}, other.privateKey, { kid: "2" }),
    "by a key of its own": sign({}, other.privateKey, { jwk: await published(other, "1") }),
    "by a shared secret": sign({}, Buffer.from(JSON.stringify(await published(ours, "1"))), { alg: "HS256" }),
    unsigned: new UnsecuredJWT(claims).encode(),
    "not a JWT": "a.b.c",
  };
  for (const [fault, token] of Object.entries(faulty)) expect(await save(token), fault).toBe(401);
  expect(await save(sign({ aud: ["other", url] }))).toBe(200);
  expect(calls()).toMatchObject([{ caller: "oidc:ana" }]);
});

test("scopes, audience and subject are read as the operator's provider has them", async () => {
  const flags = ["--oidc-audience", "app", "--oidc-subject-claim", "oid", "--write-scope", "api://app/Write"];
  const { url, sign, save, calls } = await withProvider(flags);
  const entra = { aud: "app", oid: "42", scope: undefined };
  expect(await save(sign({ ...entra, scp: "Other Write" }))).toBe(200);
  expect(await save(sign({ ...entra, scp: ["mcp:read"] }))).toBe(403);
  expect(await save(sign({ ...entra, scp: "Write", aud: url }))).toBe(401);
  expect(
    (await as(url, await sign({ ...entra, scope: "openid" })).raw(request(1, "initialize"))).status,
  ).toBe(403);
  expect(calls()[0].caller).toBe("oidc:42");
});

test.for(["well-known", "keys"])(
  "a provider whose %s fails is a 503 and one warning, until it is back",
  async (part) => {
    const { provider, sign, save, running } = await withProvider();
    provider.down = part;
    expect([await save(sign()), await save(sign())]).toEqual([503, 503]);
    expect(running.log().match(/"warn".*cannot be used/g)).toHaveLength(1);
    provider.down = "";
    await expect.poll(() => save(sign())).toBe(200);
  },
);

test("streams end with their token, which is then refused although it was cached", async () => {
  const { url, sign, save } = await withProvider();
  // The token has expired, but is still within the allowed clock skew for two or three seconds.
  const token = await sign({ exp: now() - 2 });
  const ana = as(url, token);
  const notifications = { resourceSubscriptions: ["note://a/b"] };
  const streams = [
    await ana.send(undefined, await ana.session(), { method: "GET" }),
    await ana.send(...modern(1, "subscriptions/listen", { notifications })),
  ];
  expect(streams.map(({ status }) => status)).toEqual([200, 200]);
  for (const next of streams.map(messagesOf)) while (await next());
  await expect.poll(() => save(token)).toBe(401);
});

test("known keys work for 24 hours while the provider is down, and a withdrawn one stops when it is back", async () => {
  const { provider, sign, save, running } = await withProvider();
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const later = (hours) => vi.setSystemTime(Date.now() + hours * 3_600_000);
  const fresh = (...how) => save(sign({ exp: now() + 600, jti: crypto.randomUUID() }, ...how));
  expect(await fresh()).toBe(200);

  provider.down = "/";
  later(1);
  expect([await fresh(), await fresh(other.privateKey)]).toEqual([200, 401]);
  expect(await fresh(other.privateKey, { kid: "2" })).toBe(503);
  expect(running.log()).toContain("Its known keys are accepted until");
  later(22.9);
  expect(await fresh()).toBe(200);
  later(0.2);
  expect(await fresh()).toBe(503);

  Object.assign(provider, { down: "", keys: [await published(other, "2")] });
  later(0.01);
  expect([await fresh(), await fresh(other.privateKey, { kid: "2" })]).toEqual([401, 200]);
});

test.for([
  "/.well-known/oauth-authorization-server/team",
  "/.well-known/openid-configuration/team",
  "/team/.well-known/openid-configuration",
])("the provider's metadata is found at %s", async (only) => {
  const { sign, save } = await withProvider([], { path: "/team", only });
  expect(await save(sign())).toBe(200);
});

test.for([
  ["/", ""],
  ["/team", "/team/"],
])("an issuer that ends in %j is published so, though it was typed with %j", async ([path, typed]) => {
  const { url, issuer } = await withProvider([], { path, typed });
  const metadata = await (await fetch(new URL("/.well-known/oauth-protected-resource/mcp", url))).json();
  expect(metadata.authorization_servers).toEqual([issuer]);
});

test("an audience's scheme and host may be in any letter case, and its path may not", async () => {
  const { sign, save } = await withProvider(["--public-url", "https://example.test"]);
  expect(await save(sign({ aud: "HTTPS://Example.Test/mcp" }))).toBe(200);
  expect(await save(sign({ aud: "https://example.test/MCP" }))).toBe(401);
});

test("a malformed Bearer header gets 400, and another scheme a plain challenge", async () => {
  const { url } = await withProvider();
  for (const [Authorization, status, error] of [
    ["Bearer", 400, "invalid_request"],
    ["Bearer two words", 400, "invalid_request"],
    ["Basic YTpi", 401, undefined],
  ]) {
    const response = await fetch(url, { method: "POST", headers: { Authorization } });
    const challenge = response.headers.get("www-authenticate");
    expect([response.status, /error="(\w+)"/.exec(challenge)?.[1]]).toEqual([status, error]);
    expect(challenge).toContain("resource_metadata=");
  }
});

test("an embedded handler names the provider, checks its tokens, and gives their claims to a tool", async () => {
  const { issuer, sign } = await withProvider();
  const run = (_, { caller, claims }) => `${caller} ${claims.email}`;
  const tools = [defineTool({ name: "whoami", description: "Who.", effect: "read", run })];
  const server = defineServer({ name: "who", version: "1.0.0", tools });
  const open = (options) => createHandler(server, { options, env: {}, writeLog() {} });
  await expect(open({ oidcIssuer: issuer })).rejects.toThrow("needs publicUrl");

  const app = createServer().listen(0, "127.0.0.1");
  await once(app, "listening");
  const publicUrl = `http://127.0.0.1:${app.address().port}/api/tools`;
  const handler = await open({ oidcIssuer: issuer, publicUrl, shutdownTimeout: 0 });
  app.on("request", (...exchange) => void handler.node(...exchange));
  onTestFinished(() => handler.close().then(() => app.close().closeAllConnections()));

  const challenge = (await fetch(publicUrl, { method: "POST" })).headers.get("www-authenticate");
  const metadata = await (await fetch(/resource_metadata="(.*?)"/.exec(challenge)[1])).json();
  expect(metadata).toMatchObject({ resource: publicUrl, authorization_servers: [issuer] });
  expect((await as(publicUrl, await sign()).call("whoami")).status).toBe(401);
  for (const era of ["2025", "2026"]) {
    const client = await as(publicUrl, await sign({ aud: publicUrl, email: "ana@example.test" })).client({
      era,
    });
    expect(await client.text("whoami")).toBe("oidc:ana ana@example.test");
  }
});
