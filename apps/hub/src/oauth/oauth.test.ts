import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "../../../../tooling/test/free-port.ts";
import { hostAt, personAt, REDIRECT, register, statusAt } from "../../test/host.ts";
import { clientOf, SECRET, startHub, TOKENS } from "../../test/hub.ts";
import { startUpstream } from "../../test/upstream.ts";

const servers = { files: { type: "filesystem", dirs: ["."] } };
const withTokens = (entries = `ana=${TOKENS.ana},ben:read=${TOKENS.ben}`) => ({
  HUB_SECRET: SECRET,
  MCP_AUTH_TOKENS: entries,
});
const json = async (url: string, init = {}) => (await fetch(url, init)).json();

test("a host finds the hub, signs in with PKCE, and gets tokens that are bound, rotate and can be revoked", async () => {
  const { url, folder, log } = await startHub({ servers }, { env: withTokens() });
  const challenge = (await fetch(`${url}/mcp`)).headers.get("www-authenticate");
  const resource = await json(/resource_metadata="(.*?)"/.exec(challenge)[1]);
  expect(resource).toMatchObject({ resource: `${url}/mcp`, authorization_servers: [url] });
  expect(await json(`${url}/.well-known/oauth-authorization-server`)).toMatchObject({
    issuer: url,
    registration_endpoint: `${url}/oauth/register`,
    code_challenge_methods_supported: ["S256"],
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  });

  const ana = personAt(url, TOKENS.ana);
  const host = await hostAt(url, "/files/mcp", { client_name: "<b>My</b> host" });
  const consent = await ana.open(host.link());
  expect(consent.text).toMatch(/&lt;b>My&lt;\/b> host.*127\.0\.0\.1:9.*files.*Read and write/s);
  const click = {
    method: "POST",
    headers: { Origin: url },
    body: new URLSearchParams({ ...ana.hidden(consent), answer: "write" }),
  };
  // The browser drops the answer to the first click of a double click.
  await ana.follow(consent.url, `${url}/oauth/authorize/`, click);
  const { back } = await ana.answer(consent, "write");
  expect(Object.fromEntries(back.searchParams)).toMatchObject({ state: "the-state", iss: url });
  expect((await host.exchange(back, { code_verifier: "x".repeat(50) })).error).toBe("invalid_grant");
  const first = await host.exchange(back);
  expect(first).toMatchObject({ expires_in: 900, scope: "mcp:read mcp:write" });
  expect(await (await clientOf(`${url}/files/mcp`, first.access_token)).tools()).toContain("write_file");
  expect(await statusAt(`${url}/mcp`, first)).toBe(401);
  expect(await statusAt(`${url}/files/mcp`, { access_token: first.refresh_token })).toBe(401);
  expect((await host.refresh(first, url, { resource: `${url}/mcp` })).error).toBe("invalid_target");
  expect(await statusAt(`${url}/files/mcp`, { access_token: TOKENS.ana })).toBe("accepted");

  const second = await host.refresh(first);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect(await statusAt(`${url}/files/mcp`, second)).toBe("accepted");
  const stored = readFileSync(join(folder, "grants.db"), "latin1") + log();
  for (const secret of [second.access_token, second.refresh_token, TOKENS.ana])
    expect(stored).not.toContain(secret);
  // A refresh token that comes twice has been copied, so all of that host's tokens end.
  expect((await host.refresh(first)).error).toBe("invalid_grant");
  expect([await statusAt(`${url}/files/mcp`, second), (await host.refresh(second)).error]).toEqual([
    401,
    "invalid_grant",
  ]);

  const reading = await host.signIn(ana, "read");
  expect(await (await clientOf(`${url}/files/mcp`, reading.access_token)).tools()).not.toContain(
    "write_file",
  );
  const ben = personAt(url, TOKENS.ben);
  expect((await host.signIn(ben)).scope).toBe("mcp:read");
  const home = await ana.follow(`${url}/`);
  const ids = [...home.text.matchAll(/name="id" value="(.*?)"/g)].map(([, id]) => id);
  expect(ids).toHaveLength(1);
  await ben.post(`${url}/hosts/revoke`, { ...ben.hidden(await ben.follow(`${url}/`)), id: ids[0] });
  expect(await statusAt(`${url}/files/mcp`, reading)).toBe("accepted");
  await ana.post(`${url}/hosts/revoke`, { ...ana.hidden(home), id: ids[0] });
  expect([await statusAt(`${url}/files/mcp`, reading), (await host.refresh(reading)).error]).toEqual([
    401,
    "invalid_grant",
  ]);
});

test("faulty requests get no code, and lead to no other site", async () => {
  const { url } = await startHub({ servers }, { env: withTokens() });
  const [ana, host] = [personAt(url, TOKENS.ana), await hostAt(url)];
  const errorFor = async (changes) => (await ana.open(host.link(changes))).back.searchParams.get("error");
  expect(await errorFor({ code_challenge: "", code_challenge_method: "" })).toBe("invalid_request");
  expect(await errorFor({ code_challenge_method: "plain" })).toBe("invalid_request");
  expect(await errorFor({ resource: `${url}/other/mcp` })).toBe("invalid_target");
  for (const changes of [{ redirect_uri: `${REDIRECT}/other` }, { client_id: "unknown" }])
    expect(await ana.open(host.link(changes))).toMatchObject({ status: 400, next: null });
  for (const path of ["/oauth/token", "/oauth/register/x"])
    expect(await (await fetch(url + path, { headers: { Accept: "text/html" } })).text()).toContain("no page");
  const remote = await hostAt(url, "/mcp", { redirect_uris: ["https://host.invalid/back"] });
  expect(await ana.open(remote.link({ code_challenge: "" }))).toMatchObject({ status: 400, next: null });

  for (const redirect of ["http://host.invalid/back", "javascript:alert(1)"])
    expect((await register(url, { redirect_uris: [redirect] })).error).toBe("invalid_redirect_uri");
  expect((await register(url, { client_name: "x".repeat(5000) })).error).toBe("invalid_client_metadata");
  const unusual = {
    redirect_uris: ["cursor://anysphere.cursor-mcp/oauth/callback", "http://localhost:33418/"],
    grant_types: ["authorization_code", "refresh_token", "urn:ietf:params:oauth:grant-type:device_code"],
    scope: "openid claudeai",
  };
  expect((await register(url, unusual)).status).toBe(201);

  const consent = await ana.open(
    host.link({ scope: "openid claudeai", nonce: "n", resource: `${url.toUpperCase()}/mcp/` }),
  );
  expect((await personAt(url, TOKENS.ana).follow(consent.url)).text).toContain("another browser");
  expect((await ana.follow(consent.url, REDIRECT, { method: "POST", body: "answer=write" })).status).toBe(
    403,
  );
  await ana.post(`${url}/sign-in`, { token: TOKENS.ben });
  expect((await ana.answer(consent, "write")).text).toContain("Nothing was allowed");
  const { back } = await ana.answer(await ana.follow(consent.url), "read");
  const both = await Promise.all([host.exchange(back), host.exchange(back)]);
  expect(both.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 400]);
  expect((await ana.answer(await ana.open(host.link()), "deny")).back.searchParams.get("error")).toBe(
    "access_denied",
  );
});

test("sign-ins outlast a restart and a new HUB_SECRET, but not the token that they were made with", async () => {
  const args = ["--port", String(await freePort())];
  const before = await startHub({ servers }, { env: withTokens(), args });
  const { url, folder } = before;
  const host = await hostAt(url);
  const [ana, ben] = [
    await host.signIn(personAt(url, TOKENS.ana)),
    await host.signIn(personAt(url, TOKENS.ben)),
  ];
  await before.stop();
  const env = {
    ...withTokens(`ana=${TOKENS.ana},ben=another-0123456789`),
    HUB_SECRET: `${"n".repeat(32)},${SECRET}`,
  };
  await startHub({ servers }, { env, args, folder });
  expect(await statusAt(`${url}/mcp`, await host.refresh(ana))).toBe("accepted");
  expect([await statusAt(`${url}/mcp`, ben), (await host.refresh(ben)).error]).toEqual([
    401,
    "invalid_grant",
  ]);
});

test("rules decide who enters and writes in each server, and access ends when they stop holding", async () => {
  const upstream = await startUpstream();
  const config = {
    ...upstream.config,
    whoMayUse: ["domain:acme.test"],
    whoMayWrite: ["group:editors"],
    servers: { ...servers, sqlite: { demo: true, whoMayUse: ["ana@acme.test"] } },
  };
  const { url } = await startHub(config, { env: upstream.env });
  const [host, sqliteHost] = [await hostAt(url), await hostAt(url, "/sqlite/mcp")];
  const as = (name: string) => ((upstream.next = name), personAt(url));
  const toolsOf = async ({ access_token }) => (await clientOf(`${url}/mcp`, access_token)).tools();

  await expect(host.signIn(as("eve"))).rejects.toThrow(/403.*eve@acme.test may not use this hub/);
  await expect(sqliteHost.signIn(as("ben"))).rejects.toThrow(/403.*may not use/);
  let [ana, ben] = [await host.signIn(as("ana")), await host.signIn(as("ben"))];
  expect(await toolsOf(ana)).toEqual(expect.arrayContaining(["write_file", "list_tables"]));
  expect(
    (await toolsOf(ben)).filter((name) => /^(write_file|list_tables|read_text_file)$/.test(name)),
  ).toEqual(["read_text_file"]);

  upstream.down = true;
  expect(await host.refresh(ana)).toMatchObject({ status: 503, error: "temporarily_unavailable" });
  upstream.down = false;
  upstream.people.ana.groups = [];
  const other = await sqliteHost.signIn(as("ana"));
  // The provider's refresh token works once, and both of her hosts need it.
  const renewed = await Promise.all([host.refresh(ana), sqliteHost.refresh(other)]);
  expect(renewed.map(({ status }) => status)).toEqual([200, 200]);
  [ana] = renewed;
  expect(await toolsOf(ana)).not.toContain("write_file");

  upstream.people.ana.email = "ana@elsewhere.test";
  expect((await host.refresh(ana)).error).toBe("invalid_grant");
  expect(await statusAt(`${url}/sqlite/mcp`, renewed[1])).toBe(403);
  const idle = await host.signIn(as("ben"));
  ben = await host.refresh(ben);
  const account = upstream.people.ben;
  delete upstream.people.ben;
  expect([(await host.refresh(ben)).error, await statusAt(`${url}/mcp`, ben)]).toEqual([
    "invalid_grant",
    401,
  ]);
  upstream.people.ben = account;
  await host.signIn(as("ben"));
  expect((await host.refresh(idle)).error).toBe("invalid_grant");
});

test("a provider that gives no refresh token is asked through UserInfo", async () => {
  const upstream = await startUpstream({ offline: false });
  const { url } = await startHub(
    { ...upstream.config, whoMayUse: ["group:editors"], servers },
    { env: upstream.env },
  );
  const host = await hostAt(url);
  const renewed = await host.refresh(await host.signIn(personAt(url)));
  expect(await statusAt(`${url}/mcp`, renewed)).toBe("accepted");
  upstream.people.ana.groups = [];
  expect((await host.refresh(renewed)).error).toBe("invalid_grant");
});

test("on a Node that oidc-provider does not support, the log says so in its own format", async () => {
  const NODE_OPTIONS =
    "--import=data:text/javascript,Object.defineProperty(process,'release',{value:{name:'node'}})";
  const { log } = await startHub({ servers }, { env: { ...withTokens(), NODE_OPTIONS } });
  const lines = log()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(JSON.stringify(lines)).toMatch(/sign-in for hosts is on.*oidc-provider/);
});
