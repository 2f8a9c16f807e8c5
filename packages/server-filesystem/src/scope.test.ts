import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { cli, open, program, serve, workspace } from "../test/workspace.ts";

const canRead = async (client, path) => !(await client.call("read_text_file", { path })).isError;
const canWrite = async (client, path) => !(await client.call("write_file", { path, content: "x" })).isError;
const complete = async (client, value) =>
  (
    await client.sdk.complete({
      ref: { type: "ref/resource", uri: "file://{+path}" },
      argument: { name: "path", value },
    })
  ).completion.values;

/** Every way to reach `path`. Each must be refused. */
async function refusals(client, path, uri) {
  const edits = [{ oldText: "zzz", newText: "y" }];
  const calls = [
    ...[
      "read_text_file",
      "read_media_file",
      "get_file_info",
      "list_directory",
      "list_directory_with_sizes",
      "directory_tree",
      "create_directory",
    ].map((tool) => [tool, { path }]),
    ["search_files", { path, pattern: "*" }],
    ["write_file", { path, content: "x" }],
    ["edit_file", { path, edits }],
    ["edit_file", { path, edits, dryRun: true }],
  ];
  await expect(client.subscribe(uri)).rejects.toThrow("Access denied");
  return [
    ...(await Promise.all(calls.map((call) => client.error(...call)))),
    await client.text("read_multiple_files", { paths: [path] }),
    await client.sdk.readResource({ uri }).catch(({ message }) => message),
  ];
}

describe("folders on the command line", () => {
  test.each([
    "../root-2/f",
    "../root'/f",
    "../root /f",
    "../ROOT/f",
    "link",
    "dirlink/f",
    "dirlink/new",
    "dangling",
  ])("%j is outside, by every route", async (name) => {
    const outside = Object.fromEntries(
      ["root-2", "root'", "root ", "ROOT"].map((folder) => [`../${folder}/f`, "PRIVATE"]),
    );
    const links = {
      link: { link: "../root-2/f" },
      dirlink: { link: "../root-2" },
      dangling: { link: "../root-2/new" },
    };
    const { client, at, uri, names } = await serve({ ...outside, ...links, mine: "" });
    for (const message of await refusals(client, at(name), uri(name)))
      expect(message).toContain("outside allowed directories");
    expect(await client.error("move_file", { source: "mine", destination: "dirlink/x" })).toContain(
      "outside allowed",
    );
    expect(await client.error("move_file", { source: "dirlink/f", destination: "x" })).toContain(
      "outside allowed",
    );
    expect(await complete(client, `${at("dirlink")}/`)).toEqual([]);
    expect(names("../root-2")).toEqual(["f"]);
  });

  test("a root given through a link works by both spellings", async () => {
    const { at } = workspace({ f: "F", "../alias": { link: "root" } });
    const client = await open({ args: [at("../alias")] });
    expect([await canRead(client, at("../alias/f")), await canWrite(client, at("g"))]).toEqual([true, true]);
  });

  test("~ is expanded, and a missing folder is skipped with a warning", async () => {
    const { outside, root } = workspace({ f: "F" });
    const client = await open({ args: ["~/root", "~/gone"], env: { HOME: outside } }, program);
    expect(await client.text("list_allowed_directories")).toBe(`Allowed directories:\n${root}`);
    expect(await client.text("read_text_file", { path: "~/root/f" })).toBe("F");
    expect(client.server.log()).toMatch(/Warning: "~\/gone".*skipping/);
  });

  test.each([
    [["gone"], "None of the specified directories"],
    [["--http"], "Name at least one folder"],
    [[".", "--deny", "./"], "--deny"],
  ])("%j does not start", (args, message) => {
    const { status, stderr } = spawnSync(process.execPath, [cli, ...args], {
      cwd: workspace().root,
      encoding: "utf8",
    });
    expect([status, stderr.split("\n").length]).toEqual([2, 2]);
    expect(stderr).toContain(message);
  });

  test("a relative path means the one root where it makes sense, or the candidates are named", async () => {
    const { at, read } = workspace({ "a/both": "", "b/both": "", "b/only": "B", "b/src/": "" });
    const client = await open({ args: [at("a"), at("b")] });
    expect(await client.text("read_text_file", { path: "only" })).toBe("B");
    await client.text("write_file", { path: "src/new", content: "N" });
    expect(read("b/src/new")).toBe("N");
    expect(await client.error("read_text_file", { path: "both" })).toContain(
      `${at("a/both")}, ${at("b/both")}`,
    );
    expect(await client.error("write_file", { path: "new", content: "" })).toContain(
      `${at("a/new")}, ${at("b/new")}`,
    );
  });

  test("a path that is nearly right names the nearest, and only the same name is used in its place", async () => {
    const { client, at, names } = await serve({ "source/README.md": "R", ".env": "", "cafe\u0301": "C" });
    expect(await client.error("read_text_file", { path: "sorce/readme.md" })).toContain(
      `Did you mean ${at("source/README.md")}?`,
    );
    expect(await client.error("read_text_file", { path: ".enw" })).not.toContain(".env");
    expect(await client.text("read_text_file", { path: "caf\u00e9" })).toBe("C");
    await client.text("write_file", { path: "caf\u00e9", content: "D" });
    expect(names()).toHaveLength(3);
  });

  test('".." after a link is refused, as it could mean either of two files', async () => {
    const { client } = await serve({
      f: "near",
      "real/f": "far",
      "real/sub/": "",
      link: { link: "real/sub" },
    });
    expect(await client.error("read_text_file", { path: "link/../f" })).toContain("ambiguous");
    expect(await client.text("read_text_file", { path: "real/../f" })).toBe("near");
  });

  test("a read-only part leaves relative paths unambiguous, and holds before it exists and through a hard link", async () => {
    const { root, at } = workspace({ "vendor/f": "V", f: "F" });
    fs.linkSync(at("vendor/f"), at("twin"));
    const client = await open({
      args: [root, "--read-only-dir", at("vendor"), "--read-only-dir", at("dist")],
    });
    expect([await client.text("read_text_file", { path: "f" }), await canRead(client, "twin")]).toEqual([
      "F",
      true,
    ]);
    expect(await Promise.all(["new", "dist/f", "twin"].map((path) => canWrite(client, path)))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("a read-only folder is read and not changed, also from inside a writable one", async () => {
    const { root, at } = workspace({ "docs/f": "F", g: "G", link: { link: "docs/f" } });
    const client = await open({ args: [root, "--read-only-dir", at("docs")] });
    expect(await client.text("list_allowed_directories")).toContain(`${at("docs")} (read-only)`);
    expect([await canRead(client, at("docs/f")), await canWrite(client, at("g"))]).toEqual([true, true]);
    for (const call of [
      ["write_file", { path: at("link"), content: "" }],
      ["create_directory", { path: at("docs/new") }],
      ["move_file", { source: at("docs/f"), destination: at("f") }],
      ["move_file", { source: at("g"), destination: at("docs/g") }],
    ])
      expect(await client.error(...call)).toContain("read-only");
  });
});

describe.each(["2025", "2026"])("the roots of a %s client", (era) => {
  const files = { "a/f": "A", "a/sub/f": "S", "b/f": "B" };

  test("never widen the command line's folders", async () => {
    const { at, uri } = workspace(files);
    const client = await open({ era, args: [at("a")], roots: () => [{ uri: uri("b") }] });
    expect([await canRead(client, at("a/f")), await canRead(client, at("b/f"))]).toEqual([true, false]);
  });

  test("are the sandbox when there are no folders; the first call waits for them, and a change counts at once", async () => {
    const { at, uri } = workspace(files);
    let root = "a";
    const client = await open({ era, roots: () => sleep(100, [{ uri: uri(root) }, { uri: uri("gone") }]) });
    expect([await canRead(client, at("a/f")), await canRead(client, at("b/f"))]).toEqual([true, false]);
    root = "b";
    await client.rootsChanged();
    expect([await canRead(client, at("a/f")), await canWrite(client, at("b/g"))]).toEqual([false, true]);
    expect((await client.sdk.readResource({ uri: uri("b/f") })).contents[0].text).toBe("B");
    // A 2026 client cannot be asked for a listing or a completion.
    expect((await client.sdk.listResources()).resources).toHaveLength(era === "2025" ? 2 : 0);
    expect(await complete(client, at("b/f"))).toHaveLength(era === "2025" ? 1 : 0);
  });

  test.each(["stdio", "http"])("narrow the folders under --follow-roots, over %s", async (transport) => {
    const { at, uri } = workspace({ ...files, "a/sub/hidden": "" });
    const roots = () => [{ uri: uri("a/sub") }, { uri: uri("b") }];
    const client = await open({
      era,
      transport,
      args: ["--follow-roots", "--deny", "sub/hidden", at("a")],
      roots,
    });
    const readable = await Promise.all(
      ["a/sub/f", "a/f", "b/f", "a/sub/hidden"].map((name) => canRead(client, at(name))),
    );
    expect(readable).toEqual([true, false, false, false]);
  });

  test("do not disturb the order of writes", async () => {
    const { uri, read } = workspace({ f: "0" });
    const client = await open({ era, roots: () => [{ uri: uri(".") }] }, program);
    const step = (n) =>
      client.text("edit_file", { path: "f", edits: [{ oldText: String(n), newText: String(n + 1) }] });
    await Promise.all(Array.from({ length: 100 }, (_, n) => step(n)));
    expect(read("f")).toBe("100");
  });

  test("cannot be led outside by moving a link to where one is expected", async () => {
    const { uri } = workspace({ "a/link": { link: "../b" }, "b/f": "B" });
    const client = await open({ era, roots: () => [{ uri: uri("a") }, { uri: uri("a/later") }] });
    expect(await client.error("move_file", { source: "link", destination: "later" })).toContain(
      "allowed directory",
    );
  });

  test("grant nothing when there are none, and the error says what to do", async () => {
    const { at } = workspace(files);
    for (const roots of [undefined, () => []]) {
      const client = await open({ era, roots });
      expect(await client.error("read_text_file", { path: at("a/f") })).toMatch(
        /no allowed directories.*command line/,
      );
    }
  });
});

describe("secrets", () => {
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
});
