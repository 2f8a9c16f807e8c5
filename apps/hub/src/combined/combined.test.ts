import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { clientOf, newFolder, startHub, TOKENS, team } from "../../test/hub.ts";
import { uniqueNames, uniqueViews } from "./names.ts";

const tokens = { MCP_AUTH_TOKENS: `ana=${TOKENS.ana},ben=${TOKENS.ben}` };

async function sdkClient(url: string, token: string) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers: { Authorization: `Bearer ${token}` } },
    }),
  );
  onTestFinished(() => client.close());
  return client;
}

function twoFolders() {
  const folder = newFolder();
  for (const name of ["docs", "hr"]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, "a.txt"), `This is ${name}.`);
  }
  writeFileSync(join(folder, "docs/long.txt"), "a line of text\n".repeat(9000));
  const servers = {
    docs: { type: "filesystem", dirs: ["docs"] },
    hr: { type: "filesystem", dirs: ["hr"], whoMayUse: ["token:ana"] },
  };
  return { folder, config: { whoMayUse: ["token:*"], servers } };
}

test("/mcp serves each caller the servers that they may use, and prefixes only the names that clash", async () => {
  const { folder, config } = twoFolders();
  const { servers, env } = await team();
  Object.assign(config.servers, servers, { sqlite: { demo: true } });
  const { url } = await startHub(config, { folder, env: { ...env, ...tokens } });

  for (const era of ["2025", "2026"]) {
    const ana = await clientOf(`${url}/mcp`, TOKENS.ana, { era });
    expect(await ana.tools()).toEqual(
      expect.arrayContaining(["docs_read_text_file", "hr_read_text_file", "list_tables", "get_repo"]),
    );
    expect(await ana.text("hr_read_text_file", { path: "a.txt" })).toContain("This is hr.");
    expect(await ana.text("docs_read_text_file", { path: "../hr/a.txt" })).not.toContain("This is hr.");
    expect(await ana.text("docs_read_text_file", { path: "long.txt" })).toContain(
      "call docs_read_text_file with",
    );
    expect(await ana.text("get_repo", { repo: "octo/secret" })).toContain("No GitHub account is connected");
  }

  const [ana, ben] = [await sdkClient(`${url}/mcp`, TOKENS.ana), await sdkClient(`${url}/mcp`, TOKENS.ben)];
  const { uri } = (await ana.listResources()).resources.find((each) => /^hr\+file:.*a\.txt$/.test(each.uri));
  expect((await ana.readResource({ uri })).contents[0].text).toContain("This is hr.");
  const changed = new Promise((resolve) =>
    ana.setNotificationHandler("notifications/resources/updated", resolve),
  );
  await ana.subscribeResource({ uri });
  await ana.callTool({ name: "hr_write_file", arguments: { path: "a.txt", content: "Changed." } });
  expect((await changed).params.uri).toBe(uri);
  expect((await ana.getPrompt({ name: "explore_database" })).messages).not.toEqual([]);

  const offered = [
    await ben.listTools(),
    await ben.listResources(),
    await ben.listResourceTemplates(),
    await ben.listPrompts(),
    ben.getInstructions(),
  ];
  expect(JSON.stringify(offered)).toContain("docs_read_text_file");
  expect(JSON.stringify(offered)).not.toMatch(/\bhr[_+:\]]/);
  await expect(ben.readResource({ uri })).rejects.toThrow("not found");
  await expect(ben.readResource({ uri: uri.replace("hr+", "docs+") })).rejects.toThrow();
  await expect(ben.callTool({ name: "hr_read_text_file", arguments: { path: "a.txt" } })).rejects.toThrow(
    "Unknown tool",
  );
});

test("with --on-demand, /mcp lists three tools, which reach only what the caller may use", async () => {
  const { folder, config } = twoFolders();
  const { url } = await startHub(config, { folder, env: tokens, args: ["--on-demand"] });
  const ben = await clientOf(`${url}/mcp`, TOKENS.ben);
  expect(await ben.tools()).toEqual(["find_tools", "call_read_tool", "call_write_tool"]);
  expect(await ben.text("find_tools")).toMatch(/^(?!.*hr_).*docs_write_file/s);
  const write = (name: string) =>
    ben.text("call_write_tool", { name, arguments: { path: "new.txt", content: "x" } });
  expect(await write("hr_write_file")).toContain("Unknown tool");
  await write("docs_write_file");
  expect(["docs", "hr"].map((name) => existsSync(join(folder, name, "new.txt")))).toEqual([true, false]);
  expect(await (await clientOf(`${url}/docs/mcp`, TOKENS.ben)).tools()).toContain("write_file");
});

test("a prefix never makes a name that is taken or too long", () => {
  const long = "x".repeat(55);
  const servers = [
    ["a", ["get", long]],
    ["b", ["get", long]],
    ["c", ["a_get", "find_tools"]],
  ];
  const nameOf = uniqueNames(servers, ["find_tools"]);
  const names = servers.flatMap(([server, own]) => own.map((name) => nameOf(server, name)));
  expect(new Set(names).size).toBe(6);
  expect(names).toEqual(expect.arrayContaining(["b_get", "a_get", "c_find_tools"]));
  expect(names.filter((name) => name.length > 57)).toEqual([]);
});

test("servers may share a view, and two different views never share a URI", () => {
  const [shared, one, other] = [{ uri: "ui://a/table" }, { uri: "ui://a/chart" }, { uri: "ui://a/chart" }];
  const served = [shared, shared, one, other].map(uniqueViews([shared, shared, one, other]));
  expect(served.map(({ uri }) => uri)).toEqual([
    "ui://a/table",
    "ui://a/table",
    "ui://a/chart/1",
    "ui://a/chart/2",
  ]);
});

test("long instructions are given by a tool, and neither they nor the metrics reach someone whom a rule refuses", async () => {
  const { folder, config } = twoFolders();
  for (const name of "abcdefghi") config.servers[name] = config.servers.docs;
  config.whoMayUse = ["token:ana", "token:ben"];
  const eve = "eve-0123456789abcdef";
  const MCP_AUTH_TOKENS = `${tokens.MCP_AUTH_TOKENS},eve=${eve}`;
  const { url } = await startHub(config, { folder, env: { MCP_AUTH_TOKENS } });

  expect((await sdkClient(`${url}/mcp`, TOKENS.ana)).getInstructions()).toContain(
    "Call read_server_instructions",
  );
  const guideOf = async (token: string) =>
    (await clientOf(`${url}/mcp`, token)).text("read_server_instructions");
  const whole = await guideOf(TOKENS.ana);
  for (const name of Object.keys(config.servers))
    expect(whole).toContain(
      `${name}: ${(await sdkClient(`${url}/${name}/mcp`, TOKENS.ana)).getInstructions()}`,
    );
  expect(await guideOf(TOKENS.ben)).toMatch(/^docs: (?!.*\nhr: )/s);

  const metricsFor = async (token: string) =>
    (await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${token}` } })).status;
  expect(await Promise.all([TOKENS.ana, TOKENS.ben, eve, "unknown"].map(metricsFor))).toEqual([
    200, 403, 403, 401,
  ]);
});
