import * as fs from "node:fs";
import { continuationOf } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { numbered, serve } from "../../test/serve.ts";

const write = (path: string, content = "new", more = {}) =>
  ["write_file", { path, content, ...more }] as const;

test("it writes into missing folders, and over a long name", async () => {
  const long = "n".repeat(255);
  const { client, read, names } = await serve({ [long]: "old" });
  expect(await client.text(...write("a/b/c.txt"))).toBe("Successfully wrote to a/b/c.txt");
  await client.text(...write(long));
  expect([read("a/b/c.txt"), read(long), names()]).toEqual(["new", "new", ["a", long]]);
});

test.each([0o600, 0o755, 0o664, 0o2750])("mode %o survives", async (mode) => {
  const { client, at } = await serve({ f: "old" });
  fs.chmodSync(at("f"), mode);
  await client.text(...write("f"));
  expect(fs.statSync(at("f")).mode & 0o7777).toBe(mode);
});

test("a read-only file is refused, even for root", async () => {
  const { client, at, read } = await serve({ f: "old" });
  fs.chmodSync(at("f"), 0o444);
  expect(await client.error(...write("f"))).toContain("read-only (mode 0444)");
  expect(await client.error("edit_file", { path: "f", edits: [{ oldText: "old", newText: "x" }] })).toContain(
    "read-only",
  );
  expect(read("f")).toBe("old");
});

test("hard and symbolic links survive", async () => {
  const { client, at, read, names } = await serve({
    f: "old and longer",
    soft: { link: "f" },
    dangling: { link: "later" },
  });
  fs.linkSync(at("f"), at("hard"));
  await client.text(...write("soft"));
  await client.text(...write("dangling"));
  expect([read("hard"), read("later"), fs.readlinkSync(at("soft"))]).toEqual(["new", "new", "f"]);
  expect(names()).toEqual(["dangling", "f", "hard", "later", "soft"]);
});

test("what was read can be written back to the same bytes", async () => {
  const files = { bom: Buffer.from("\uFEFFé\r\n"), wide: Buffer.from("\uFEFFé\r\n", "utf16le") };
  const { client, bytes } = await serve(files);
  for (const [path, content] of Object.entries(files)) {
    await client.text(...write(path, await client.text("read_text_file", { path })));
    expect(bytes(path)).toEqual(content);
  }
  await client.text(...write("old", "é", { encoding: "latin1" }));
  expect([...bytes("old")]).toEqual([0xe9]);
});

test.each([6000, 100_000])(
  "the first page of %i lines cannot replace them all by accident",
  async (lines) => {
    const { client, read } = await serve({ f: numbered(lines) });
    const { shown } = continuationOf(await client.text("read_text_file", { path: "f" }));
    expect(await client.error(...write("f", `${shown}more\n`))).toMatch(/edit_file.*allowShrink/);
    expect(read("f")).toBe(numbered(lines));
    await client.text(...write("f", numbered(lines - 1)));
    await client.text(...write("f", shown, { allowShrink: true }));
    expect(read("f")).toBe(shown);
    await client.text(...write("f", ""));
  },
);

test("writes and moves that are sent together happen in order", async () => {
  const { client, read, names } = await serve();
  await Promise.all([
    ...Array.from({ length: 50 }, (_, n) => client.text(...write("dir/f", `version ${n}`))),
    client.text("move_file", { source: "dir", destination: "moved" }),
    client.text("edit_file", { path: "moved/f", edits: [{ oldText: "version", newText: "final" }] }),
  ]);
  expect([read("moved/f"), names()]).toEqual(["final 49", ["moved"]]);
});

test("a reader never meets a half-written file", async () => {
  const versions = ["a", "b"].map((letter) => letter.repeat(30_000));
  const { client } = await serve({ f: versions[0] });
  let writing = true;
  const writes = Promise.all(
    Array.from({ length: 20 }, (_, n) => client.text(...write("f", versions[n % 2]))),
  );
  void writes.finally(() => (writing = false));
  while (writing) {
    expect(versions).toContain(await client.text("read_text_file", { path: "f" }));
    await new Promise(setImmediate);
  }
  await writes;
});

test("a root is not written, and nothing is made beside it", async () => {
  const { client, root, names } = await serve();
  expect(await client.error(...write(root))).toContain("names a directory");
  expect(names("..")).toEqual(["root"]);
});
