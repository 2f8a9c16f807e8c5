import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { allPages, continuationOf } from "@plugboard/server-kit/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { numbered, open, serve } from "../../test/serve.ts";

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each([
  ["1\n2\n3\n", {}, "1\n2\n3\n"],
  ["1\n2\n3\n", { tail: 1 }, "3"],
  ["1\n2\n3", { tail: 2 }, "2\n3"],
  ["1\r\n2\r\n", { tail: 1 }, "2"],
  ["1\r2\r3\r", { tail: 1 }, "3"],
  ["1\n2\n\n", { tail: 2 }, "2\n"],
  ["1\n2\n", { tail: 9 }, "1\n2"],
  ["1\n2\n3\n", { head: 2 }, "1\n2"],
  ["1\n2\n3\n", { head: 0, tail: 0 }, "1\n2\n3\n"],
  ["1\n2\n3\n", { offset: 2, limit: 1 }, "2"],
  ["1\n2\n3", { offset: 2 }, "2\n3"],
  ["", {}, ""],
  ["", { tail: 1 }, ""],
  ["\uFEFFa\n", {}, "a\n"],
  [utf16("\u0a00\u0100\n\u010a\n"), { tail: 1 }, "\u010a"],
  [utf16("é\n2\n").swap16(), { head: 1, encoding: "latin1" }, "é"],
  [Buffer.from("hi\n", "utf16le"), { encoding: "UTF-16" }, "hi\n"],
  [Buffer.from("caf\xe9 \x80", "latin1"), { encoding: "windows-1252" }, "café €"],
  [Buffer.from([0x93, 0xfa, 0x96, 0x7b]), { encoding: "shift_jis" }, "日本"],
])("%j with %j reads as %j", async (content, args, text) => {
  const { client } = await serve({ f: content });
  expect(await client.text("read_text_file", { path: "f", ...args })).toBe(text);
});

test.each([
  [Buffer.from("caf\xe9", "latin1"), {}, /not valid UTF-8.*`encoding`/],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1]), {}, /binary.*read_media_file/],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47]), {}, /read_media_file/],
  ["a", { encoding: "klingon" }, /Unknown encoding/],
  ["a", { encoding: "base64" }, /Unknown encoding/],
  ["1\n2\n", { offset: 3 }, /past the end.*2 lines/],
  ["a", { head: 1, tail: 1 }, /both head and tail/],
  ["a", { tail: 1, offset: 1 }, /not a mix/],
])("%j with %j is refused", async (content, args, message) => {
  const { client } = await serve({ f: content });
  expect(await client.error("read_text_file", { path: "f", ...args })).toMatch(message);
});

test("it answers, unlisted, to read_file", async () => {
  const { client } = await serve({ f: "a" });
  expect(await client.text("read_file", { path: "f" })).toBe("a");
});

test("a pipe, socket, device or folder is refused at once", async () => {
  const { client, at } = await serve({ "dir/": "" });
  execFileSync("mkfifo", [at("pipe")]);
  const socket = createServer().listen(at("socket"));
  onTestFinished(() => void socket.close());
  for (const path of ["pipe", "socket", "dir"]) {
    expect(await client.error("read_text_file", { path })).toContain("not a regular file");
    expect(await client.error("write_file", { path, content: "" })).toContain("not a regular file");
  }
  const devices = await open({ args: ["/dev"] });
  expect(await devices.error("read_media_file", { path: "/dev/zero" })).toContain("not a regular file");
});

test("a long file gives its first page, and any range or its tail on request", async () => {
  const { client } = await serve({ f: numbered(600_000) });
  const read = (args) => client.text("read_text_file", { path: "f", ...args });
  const { shown, args } = continuationOf(await read({}));
  expect(shown).toBe(numbered(args.offset - 1));
  expect(await read({ offset: 500_000, limit: 2 })).toBe("line 500000\nline 500001");
  expect(await read({ offset: 250_000, limit: 1 })).toBe("line 250000");
  expect(await read({ tail: 1 })).toBe("line 600000");

  const tail = continuationOf(await read({ tail: 100_000 }));
  expect(tail.args).toEqual({ path: "f", offset: 500_001, limit: 100_000 - tail.shown.split("\n").length });
  expect(tail.shown).toMatch(/line 600000$/);
  const head = await allPages(client, "read_text_file", { path: "f", head: 10_000 });
  expect(`${head.join("")}\n`).toBe(numbered(10_000));
});

test("line positions are not remembered across a change", async () => {
  const { client, at } = await serve({ f: numbered(50_000) });
  const read = () => client.text("read_text_file", { path: "f", offset: 45_000, limit: 1 });
  await read();
  writeFileSync(
    at("f"),
    numbered(50_000, (n) => `row ${n}`),
  );
  expect(await read()).toBe("row 45000");
});

test("the pages of any text, in any stored form, join up to that text", async () => {
  const { client, at } = await serve({}, { args: ["--max-result-bytes", "4000"] });
  const line = fc.tuple(fc.constantFrom("a", "é", "😀", "\u0a0a", "1 "), fc.oneof(fc.nat(30), fc.nat(5000)));
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 8 }),
      fc.constantFrom("\n", "\r\n"),
      fc.boolean(),
      async (lines, eol, wide) => {
        const text = lines.map(([unit, times]) => unit.repeat(times)).join(eol);
        writeFileSync(at("f"), wide ? utf16(text) : text);
        const pages = await allPages(client, "read_text_file", { path: "f" });
        expect(pages.join("")).toBe(text);
        expect(pages.every((page) => Buffer.byteLength(page) <= 4000)).toBe(true);
      },
    ),
    { numRuns: 60 },
  );
});

test("lines can be numbered, in any range and over pages", async () => {
  const { client } = await serve({
    f: "a\r\n\r\nc:d\r\n",
    long: numbered(9000),
    wide: `${"é".repeat(60_000)}\nend`,
  });
  const read = (more) => client.text("read_text_file", { path: "f", lineNumbers: true, ...more });
  expect(await read()).toBe("1:a\r\n2:\r\n3:c:d\r\n");
  expect(await read({ offset: 3, limit: 1 })).toBe("3:c:d");
  expect(await read({ tail: 2 })).toBe("2:\r\n3:c:d");
  const all = async (path) =>
    (await allPages(client, "read_text_file", { path, lineNumbers: true })).join("\n");
  expect((await all("long")).match(/^(\d+):line \1$/gm)).toHaveLength(9000);
  expect((await all("wide")).match(/é/g)).toHaveLength(60_000);
});

test("a skipBytes that passes the end of its line does not shift the lines of later reads", async () => {
  const { client } = await serve({ f: Array.from({ length: 60_000 }, (_, n) => `${n + 1}\n`).join("") });
  await client.text("read_text_file", { path: "f", skipBytes: 100 });
  expect(await client.text("read_text_file", { path: "f", offset: 59_000, limit: 1 })).toBe("59000");
});
