import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { hostAt, personAt } from "../test/host.ts";
import { browserOn, clientOf, newFolder, startHub, TOKENS, team } from "../test/hub.ts";
import { startUpstream } from "../test/upstream.ts";

const kit = fileURLToPath(new URL("../../../packages/server-kit/dist", import.meta.url));

/** An author's server, with its own copy of the kit. The fake GitHub stands for its API. */
const FORGE = `
import { defineServer, defineTool } from "${kit}/index.js";
import { ApiClient, grantOf, oauthRequest, postForm } from "${kit}/remote/index.js";
const origin = process.env.FORGE_URL;
const tool = (name, run) => defineTool({ name, description: "A tool.", effect: "read", run });
const login = async (call) => (await call.api.get(call, "/user")).login;
export const server = defineServer({
  name: "forge",
  version: "1.0.0",
  setup: ({ options }) => ({ api: new ApiClient({ name: "Forge", baseUrl: origin, token: options.token }) }),
  tools: [
    tool("login", (_, context) => login(context)),
    tool("batch", async (_, context) => "1: done\\n2: " + (await login(context).catch((error) => error.message))),
    tool("quote", () => "The operator has to replace it."),
  ],
});
export const accountProvider = ({ clientId, clientSecret }) => ({
  label: "Forge",
  api: origin,
  authorizeUrl: ({ redirectUri, state }) =>
    origin + "/oauth/v2/authorize?" + new URLSearchParams({ client_id: clientId, redirect_uri: redirectUri, state }),
  async exchange(code, { redirectUri }) {
    const fields = { code, client_secret: clientSecret, redirect_uri: redirectUri };
    return grantOf("Forge", (await postForm("Forge", origin + "/oauth.v2.access", fields)).authed_user ?? {});
  },
  refresh: async () => undefined,
  async identify(token) {
    const response = await oauthRequest(origin + "/user", { headers: { Authorization: "Bearer " + token } });
    return response.status === 401 ? undefined : "@" + (await response.json()).login;
  },
  revoke: async () => true,
  separateTokens: true,
  optionsFor: (token) => ({ token }),
});`;

const WHO = `
import { defineServer, defineTool } from "${kit}/index.js";
const run = (_, { caller, claims }) => JSON.stringify({ caller, ...claims });
export const server = defineServer({
  name: "who",
  version: "1.0.0",
  tools: [defineTool({ name: "whoami", description: "A tool.", effect: "read", run })],
});`;

function folderWith(source: string) {
  const folder = newFolder();
  writeFileSync(join(folder, "server.mjs"), source);
  return folder;
}

test("an author's accountProvider connects each person, and a rejected token offers to reconnect", async () => {
  const { github, env } = await team();
  const { url } = await startHub(
    { servers: { forge: { module: "./server.mjs", clientId: "app" } } },
    {
      folder: folderWith(FORGE),
      env: {
        HUB_SECRET: env.HUB_SECRET,
        HUB_FORGE_CLIENT_SECRET: "app-secret-value",
        FORGE_URL: github.origin,
        MCP_AUTH_TOKENS: `ana=${TOKENS.ana},ben=${TOKENS.ben}`,
      },
    },
  );
  const [ana, ben] = [await clientOf(`${url}/mcp`, TOKENS.ana), await clientOf(`${url}/mcp`, TOKENS.ben)];
  const browser = browserOn(url);
  await browser.submit("/sign-in", { token: TOKENS.ana });
  const { text } = await browser.connect("forge");
  expect(text).toContain(`Forge is connected as @${await ana.text("login")}`);
  expect(await ben.text("login")).toContain("No Forge account is connected");

  const link = `reconnect at ${url}/connect/forge?for=`;
  for (const [tool, start] of [
    ["login", /^Forge answered 401.*no longer accepts/],
    ["batch", /^1: done\n2: Forge answered 401/],
  ]) {
    github.live.clear();
    expect(await ana.text("quote")).toBe("The operator has to replace it.");
    const answer = await ana.text(tool);
    expect(answer).toMatch(start);
    expect([answer.includes(link), answer.includes("operator")]).toEqual([true, false]);
    expect(await ana.text("login")).toMatch(/^Nothing was run.*reconnect at/);
    await browser.connect("forge");
  }
});

test("a handler sees the provider's claims at both addresses, and a renewal updates them", async () => {
  const upstream = await startUpstream();
  const config = {
    ...upstream.config,
    whoMayUse: ["domain:acme.test"],
    servers: { who: { module: "./server.mjs" } },
  };
  const { url } = await startHub(config, { folder: folderWith(WHO), env: upstream.env });
  for (const [path, era] of [
    ["/mcp", "2025"],
    ["/who/mcp", "2026"],
  ]) {
    upstream.people.ana.groups = ["editors"];
    const host = await hostAt(url, path);
    const seenWith = async ({ access_token }) =>
      JSON.parse(await (await clientOf(url + path, access_token, { era })).text("whoami"));
    const tokens = await host.signIn(personAt(url));
    expect(await seenWith(tokens)).toMatchObject({
      caller: "oidc:ana",
      email: "Ana@Acme.test",
      groups: ["editors"],
    });
    upstream.people.ana.groups = ["sales"];
    expect((await seenWith(await host.refresh(tokens))).groups).toEqual(["sales"]);
  }
});
