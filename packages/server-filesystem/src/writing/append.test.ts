import * as fs from "node:fs";
import { expect, test } from "vitest";
import { program, serve } from "../../test/serve.ts";

const append = (content: string, more = {}) => ({ path: "f", content, append: true, ...more });

test.each([
  ["no file", undefined, Buffer.from("é\n")],
  ["no last line break", "a", Buffer.from("aé\n")],
  ["CRLF", "a\r\n", Buffer.from("a\r\né\r\n")],
  ["a byte order mark", "\uFEFFa\n", Buffer.from("\uFEFFa\né\n")],
  ["UTF-16", Buffer.from("\uFEFFa\r\n", "utf16le"), Buffer.from("\uFEFFa\r\né\r\n", "utf16le")],
])("an append follows the file: %s", async (_, before, after) => {
  const { client, bytes } = await serve(before ? { f: before } : {});
  expect(await client.text("write_file", append("é\n"))).toBe("Successfully appended to f");
  expect(bytes("f")).toEqual(after);
});

test("two encodings are not mixed in one file", async () => {
  const { client, bytes } = await serve({ f: Buffer.from("caf\xe9\n", "latin1") });
  expect(await client.error("write_file", append("é"))).toContain("`encoding`");
  await client.text("write_file", append("é", { encoding: "windows-1252" }));
  expect(bytes("f").toString("latin1")).toBe("café\né");
});

test("parallel appends land in order, and a program that logs to the file loses no line", async () => {
  const { client, at, read } = await serve({ f: "" });
  const log = fs.openSync(at("f"), "a");
  await Promise.all(["1", "2", "3"].map((content) => client.text("write_file", append(content))));
  fs.writeSync(log, "theirs");
  fs.closeSync(log);
  expect(read("f")).toBe("123theirs");
});

test.each([60_000, 1e6])("%i bytes that do not fit leave the old content", async (size) => {
  const limited = ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh", ...program];
  const { client, read } = await serve({ f: "old".repeat(5000) }, { args: ["--no-history"] }, limited);
  expect(await client.error("write_file", append("x".repeat(size)))).toContain("EFBIG");
  expect(read("f")).toBe("old".repeat(5000));
});

test("a read-only file is refused", async () => {
  const { client, at } = await serve({ f: "old" });
  fs.chmodSync(at("f"), 0o444);
  expect(await client.error("write_file", append("x"))).toContain("read-only");
});
