import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { open, program, serve, unprivileged, workspace } from "../../test/serve.ts";

const move = (source: string, destination: string) => ["move_file", { source, destination }] as const;

test("a file or a folder moves, also into a missing folder", async () => {
  const { client, read, names } = await serve({ f: "F", "dir/g": "G", "dir/.env": "KEY=1" });
  expect(await client.text(...move("f", "new/f"))).toBe("Successfully moved f to new/f");
  await client.text(...move("dir", "new/dir"));
  expect([read("new/f"), read("new/dir/g"), read("new/dir/.env"), names()]).toEqual([
    "F",
    "G",
    "KEY=1",
    ["new"],
  ]);
});

test.each(["f", "dir", "missing", "../secret"])(
  "a link to %s moves, and its target stays",
  async (target) => {
    const { client, at, names } = await serve({
      f: "F",
      "dir/": "",
      "../secret": "S",
      link: { link: target },
    });
    await client.text(...move("link", "moved"));
    expect([fs.readlinkSync(at("moved")), names(), names("..")]).toEqual([
      target,
      ["dir", "f", "moved"],
      ["root", "secret"],
    ]);
  },
);

test.each([
  ["f", "g", "already exists"],
  ["f", "f", "already exists"],
  ["f", "dangling", "already exists"],
  ["dir", "empty", "already exists"],
  ["dir", "dir/inner/x", "into itself"],
  ["f", "archive/", "ends with a slash"],
  ["dangling", ".docker", "Access denied"],
  ["ff", "x/y", "Did you mean"],
  [".", "x", "allowed directory"],
  ["f", "../out", "outside allowed"],
])("%s to %s is refused", async (source, destination, message) => {
  const { client, root } = await serve({
    f: "F",
    g: "G",
    "dir/h": "H",
    "empty/": "",
    dangling: { link: "nowhere" },
  });
  const before = fs.readdirSync(root, { recursive: true });
  expect(await client.error(...move(source, destination))).toContain(message);
  expect(fs.readdirSync(root, { recursive: true })).toEqual(before);
});

test("a folder that holds a root does not move", async () => {
  const { root, at } = workspace({ "a/docs/f": "F" });
  const client = await open({ args: [root, "--read-only-dir", at("a/docs")] });
  expect(await client.error(...move(at("a"), at("b")))).toContain("leads to one");
});

test.each(["", "/inner"])("of many moves onto one path, from two processes, one wins (%j)", async (inner) => {
  const sources = Array.from({ length: 20 }, (_, n) => `source-${n}`);
  const { client, root, read, names } = await serve(
    Object.fromEntries(sources.map((name) => [name + inner, name])),
    {},
    program,
  );
  const clients = [client, await open({ args: [root] }, program)];
  const results = await Promise.all(sources.map((name, n) => clients[n % 2].call(...move(name, "target"))));
  expect(results.filter(({ isError }) => !isError)).toHaveLength(1);
  expect(
    names()
      .map((name) => read(name + inner))
      .sort(),
  ).toEqual(sources.toSorted());
});

describe("across devices", () => {
  async function twoDevices(files, skip) {
    skip(!fs.existsSync("/dev/shm"), "It needs a second filesystem, at /dev/shm.");
    const [from, to] = [workspace(files), workspace({}, "/dev/shm")];
    expect(fs.statSync(from.root).dev).not.toBe(fs.statSync(to.root).dev);
    return { from, to, client: await open({ args: [from.root, to.root] }) };
  }

  test("content, modes, times and links arrive, and the source goes", async ({ skip }) => {
    const big = "x".repeat(3e6);
    const { from, to, client } = await twoDevices(
      { f: big, "dir/sub/run": "R", "dir/link": { link: "../../secret" } },
      skip,
    );
    fs.chmodSync(from.at("dir/sub/run"), 0o750);
    fs.utimesSync(from.at("dir/sub/run"), 1000, 1000);
    fs.linkSync(from.at("dir/sub/run"), from.at("dir/twin"));
    for (const name of ["f", "dir"]) await client.text(...move(from.at(name), to.at(name)));

    const { mode, mtimeMs } = fs.statSync(to.at("dir/sub/run"));
    expect([to.read("f") === big, to.read("dir/twin"), mode & 0o777, mtimeMs]).toEqual([
      true,
      "R",
      0o750,
      1e6,
    ]);
    expect([fs.readlinkSync(to.at("dir/link")), from.names(), to.names()]).toEqual([
      "../../secret",
      [],
      ["dir", "f"],
    ]);
  });

  test("a failed move of a read-only folder leaves nothing in the way", async ({ skip }) => {
    const { from, to } = await twoDevices({ "dir/locked/a": "A" }, skip);
    execFileSync("mkfifo", [from.at("dir/pipe")]);
    fs.chmodSync(from.at("dir/locked"), 0o555);
    const client = await unprivileged(from.root, to.root);
    fs.chmodSync(from.at("dir"), 0o777);
    const message = await client.error(...move(from.at("dir"), to.at("dir")));
    fs.chmodSync(from.at("dir/locked"), 0o755);
    expect([message, to.names()]).toEqual([expect.stringContaining("Nothing was moved"), []]);
  });

  test("a folder that cannot be copied whole stays where it is", async ({ skip }) => {
    const { from, to, client } = await twoDevices({ "dir/a": "A" }, skip);
    execFileSync("mkfifo", [from.at("dir/pipe")]);
    expect(await client.error(...move(from.at("dir"), to.at("dir")))).toContain("Nothing was moved");
    expect([from.names("dir"), to.names()]).toEqual([["a", "pipe"], []]);
  });
});
