import * as fs from "node:fs";
import { expect, test } from "vitest";
import { canRead, canWrite, complete, refusals } from "../../test/routes.ts";
import { open, serve, workspace } from "../../test/serve.ts";

const KEY = `-----BEGIN OPENSSH ${"PRIVATE"} KEY-----\nSECRET\n`;
const files = {
  ".env": "SECRET",
  ".ssh/config": "SECRET",
  ".git/config": "SECRET",
  ".git/HEAD": "main",
  ".env.example": "",
  link: { link: ".env" },
  keys: { link: ".ssh" },
};

test.each([".env", "link", "keys/config", ".git/../.git/config"])(
  "%s is withheld by every route",
  async (name) => {
    const { client, at, uri } = await serve(files);
    for (const message of await refusals(client, at(name), uri(name)))
      expect(message).toMatch(/withheld.*--allow.*--deny/);
  },
);

test("their names are left out of every listing, which says so", async () => {
  const { client, root, uri } = await serve(files);
  const listings = [
    await client.text("list_directory", { path: "." }),
    await client.text("list_directory_with_sizes", { path: "." }),
    await client.text("directory_tree", { path: ".", includeIgnored: true }),
    await client.text("search_files", { path: ".", pattern: "*", includeIgnored: true }),
    (await client.sdk.readResource({ uri: uri(".") })).contents[0].text,
  ];
  for (const listing of listings) expect(listing).toMatch(/Withheld.*[23] entries/);
  listings.push(
    JSON.stringify(await client.sdk.listResources()),
    (await complete(client, `${root}/.`)).join(),
  );
  for (const listing of listings) {
    expect(listing).toContain(".env.example");
    expect(listing).not.toMatch(/\.env(?!\.example)|\.ssh|config/);
  }
});

test("a hard link to one, or a key under a plain name, is withheld too", async () => {
  const { client, at } = await serve({
    "deep/.env": "SECRET",
    plain: "P",
    deploy: `# for CI\n${KEY}`,
    "account.json": JSON.stringify({ private_key: KEY }),
    "doc.md": `A key:\n${KEY}`,
  });
  fs.linkSync(at("plain"), at("twin"));
  expect([await canRead(client, "twin"), await canRead(client, "doc.md")]).toEqual([true, true]);
  fs.linkSync(at("deep/.env"), at("notes"));
  for (const source of ["notes", "deep"]) {
    expect(await client.error("move_file", { source, destination: "node_modules/x" })).toContain(
      "Access denied",
    );
  }
  for (const path of ["notes", "deploy", "account.json"]) {
    expect(await client.error("read_text_file", { path })).toContain("withheld");
    expect(await client.error("write_file", { path, content: "" })).toContain("withheld");
  }
});

test.each([
  [".env", "env.txt"],
  [".git", "git"],
  [".docker", "docker"],
  ["conf", "conf2"],
  ["plain", ".mcp.json"],
  ["dir", ".codex"],
  ["deploy", "public/deploy"],
])("moving %s to %s does not get round the rules", async (source, destination) => {
  const more = {
    ".docker/config.json": "",
    "conf/prod.yml": "",
    plain: "",
    "dir/config.toml": "",
    deploy: KEY,
  };
  const { client } = await serve(
    { ...files, ...more },
    { args: ["--deny", "conf/prod.yml", "--allow", "public/*"] },
  );
  expect(await client.error("move_file", { source, destination })).toContain("Access denied");
});

test(".git is read but not written, and --allow and --deny adjust both rules", async () => {
  const { client, root } = await serve({ ...files, "a.log": "", hooks: { link: ".git/hooks" } });
  expect(await canRead(client, ".git/HEAD")).toBe(true);
  expect(await client.error("write_file", { path: "hooks/pre-commit", content: "" })).toMatch(
    /in \.git.*--allow/,
  );
  expect(await canWrite(client, "sub/.git")).toBe(false);

  const adjusted = await open({ args: [root, "--allow", ".env,.git/hooks", "--deny", "*.log"] });
  expect([
    await canRead(adjusted, ".env"),
    await canWrite(adjusted, ".git/hooks/x"),
    await canRead(adjusted, ".git/config"),
  ]).toEqual([true, true, false]);
  expect(await adjusted.error("read_text_file", { path: "a.log" })).toContain("--deny *.log");
});

test("the server's own token file is withheld", async () => {
  const { root, at } = workspace({ word: "hunter2" });
  const client = await open({ args: [root], env: { MCP_AUTH_TOKEN_FILE: at("word") } });
  expect(await client.error("read_text_file", { path: "word" })).toContain("own secrets");
});
