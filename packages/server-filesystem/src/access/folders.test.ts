import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { expect, test } from "vitest";
import { canRead, canWrite, complete, refusals } from "../../test/routes.ts";
import { cli, open, program, serve, workspace } from "../../test/serve.ts";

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
