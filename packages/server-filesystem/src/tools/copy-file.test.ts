import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { expect, test } from "vitest";
import { snapshot } from "../../test/snapshot.ts";
import { open, serve, workspace } from "../../test/serve.ts";

const KEY = "-----BEGIN PRIVATE KEY-----\nabc\n";

test("a folder is copied with its modes, and its links as links", async () => {
  const { client, at } = await serve({
    "d/run": "#!",
    "d/e/": "",
    "d/big": Buffer.alloc(3e6, 7),
    "d/out": { link: "../../secret" },
    "../secret": "x",
  });
  fs.chmodSync(at("d/run"), 0o750);
  expect(await client.text("copy_file", { source: "d", destination: "new/copy" })).toBe(
    "Copied d to new/copy",
  );
  expect(snapshot(at("new/copy"))).toEqual(snapshot(at("d")));
});

test("the copy of a link or a hard-linked file is a new file of its own", async () => {
  const { client, at, read } = await serve({ f: "one", link: { link: "f" } });
  fs.linkSync(at("f"), at("hard"));
  fs.utimesSync(at("f"), 1, 1);
  await client.text("copy_file", { source: "link", destination: "copy" });
  expect(fs.lstatSync(at("copy"))).toMatchObject({ nlink: 1, size: 3 });
  expect(fs.statSync(at("copy")).mtimeMs).toBeGreaterThan(1000);
  await client.text("write_file", { path: "copy", content: "two" });
  expect(read("f")).toBe("one");
});

test.each([
  ["f", "g", "already exists"],
  ["d", "empty", "already exists"],
  ["f", "dangling", "already exists"],
  ["f", "new/", "ends with a slash"],
  ["d", "d/inner", "into itself"],
  ["none", "new", "No such file"],
  ["out", "new", "Access denied"],
  [".env", "new", "withheld"],
  ["key.txt", "new", "withheld"],
  ["f", ".mcp.json", "withheld"],
  ["f", ".git/hooks/pre-commit", "in .git"],
])("%s to %s is refused: %s", async (source, destination, cause) => {
  const links = { dangling: { link: "../none" }, out: { link: "../secret" } };
  const { client, outside } = await serve({
    f: "1",
    g: "2",
    "d/f": "3",
    "empty/": "",
    ".env": "4",
    "key.txt": KEY,
    "../secret": "5",
    ...links,
  });
  const before = snapshot(outside);
  expect(await client.error("copy_file", { source, destination })).toContain(cause);
  expect(snapshot(outside)).toEqual(before);
});

test("what may not be read, or written there, is left out and counted", async () => {
  const files = {
    "d/f": "1",
    "d/config.json": "{}",
    "d/.env": "2",
    "d/key.txt": KEY,
    "d/.git/HEAD": "3",
    "d/private/x": "4",
  };
  const { client, at, names } = await serve(files, { args: ["--deny", "d/private"] });
  fs.linkSync(at("d/.env"), at("d/alias"));
  execFileSync("mkfifo", [at("d/pipe")]);
  expect(await client.text("copy_file", { source: "d", destination: ".docker" })).toMatch(
    /not complete.*6 items.*1 pipe/,
  );
  expect(names(".docker")).toEqual(["f"]);
});

test("a read-only folder can be copied from, and not into", async () => {
  const { root, at, read } = workspace({ "vendor/f": "1" });
  const client = await open({ args: [root, "--read-only-dir", at("vendor")] });
  await client.text("copy_file", { source: "vendor", destination: "mine" });
  expect(read("mine/f")).toBe("1");
  expect(await client.error("copy_file", { source: "mine/f", destination: "vendor/g" })).toContain(
    "read-only",
  );
});

test("of parallel copies to one path, one lands", async () => {
  const { client, read, names } = await serve({ a: "a", b: "b" });
  const results = await Promise.all(
    ["a", "b"].map((source) => client.call("copy_file", { source, destination: "c" })),
  );
  expect([results.map(({ isError }) => isError ?? false), read("c"), names()]).toEqual([
    [false, true],
    "a",
    ["a", "b", "c"],
  ]);
});
