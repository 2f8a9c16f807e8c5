import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { serve } from "../../test/serve.ts";

const noise = createHash("shake256", { outputLength: 2000 }).update("seed").digest();
const PDF = "%PDF-1.4\n1 0 obj\n(Hello)\nendobj\n";

test("text is not stored under the name of a binary format", async () => {
  const { client, names } = await serve({ link: { link: "book.xlsx" } });
  for (const path of ["new/a.xlsx", "a.DOCX", "a.pdf", "a.png", "a.tar.gz", "link"]) {
    for (const append of [false, true])
      expect(await client.error("write_file", { path, content: "a,b", append })).toContain("binary format");
  }
  expect(await client.error("write_file", { path: "a.xlsx", content: "a,b" })).toContain("Write a .csv file");
  expect(names()).toEqual(["link"]);
});

test.each([
  ["with NULs", Buffer.from("PK\x03\x04\0\0"), {}],
  ["without NULs", Buffer.from(noise.filter((byte) => byte > 0)), {}],
  [
    "in an encoding that takes any byte",
    Buffer.from(noise.filter((byte) => byte > 0)),
    { encoding: "latin1" },
  ],
  ["that is called UTF-16", Buffer.from("\x7fELF\x02\x01\0\0\0\0"), { encoding: "utf-16le" }],
  ["that is a PDF in ASCII", Buffer.from(PDF), {}],
])("a binary file %s is not overwritten or appended to, and can be deleted first", async (_, f, more) => {
  const { client, bytes } = await serve({ f });
  for (const append of [false, true])
    expect(await client.error("write_file", { path: "f", content: "x", append, ...more })).toContain(
      "binary",
    );
  expect(bytes("f")).toEqual(f);
  await client.text("delete_file", { path: "f" });
  await client.text("write_file", { path: "f", content: "x" });
});

test("a PDF is not edited", async () => {
  const { client } = await serve({ "a.pdf": PDF });
  const edits = [{ oldText: "Hello", newText: "Hi" }];
  expect(await client.error("edit_file", { path: "a.pdf", edits })).toContain("(PDF)");
});

test("text is not taken for binary", async () => {
  const files = {
    "a.svg": "<svg/>",
    "a.rtf": "",
    "a.ts": "",
    "a.snap": "",
    "zone.db": "",
    colours: "\x1b[31m\x07\b\f\x1a",
    fields: "a\x01b\x01c\x1fd",
    wide: Buffer.from("\uFEFFé\n", "utf16le"),
    western: Buffer.from("caf\xe9\n", "latin1"),
    japanese: Buffer.from([0x93, 0xfa, 0x96, 0x7b, 0x0a]),
  };
  const { client, bytes } = await serve({ ...files, bare: Buffer.from("a\r\n", "utf16le") });
  for (const path of Object.keys(files)) await client.text("write_file", { path, content: "x" });
  expect(await client.error("write_file", { path: "bare", content: "b\n" })).toContain('"utf-16le"');
  await client.text("write_file", { path: "bare", content: "b\n", encoding: "utf-16le" });
  expect(bytes("bare").toString("utf16le")).toBe("b\r\n");
});

test.each([
  ["read_text_file", { path: "nul" }],
  ["read_text_file", { path: "latin" }],
  ["write_file", { path: "nul", content: "text" }],
])("%s of %j asks for an encoding only if none was given", async (tool, request) => {
  const { client } = await serve({ nul: "a\0b", latin: Buffer.from("caf\xE9 ", "latin1") });
  expect(await client.error(tool, request)).toContain("`encoding`");
  expect(await client.error(tool, { ...request, encoding: "utf-8" })).not.toContain("`encoding`");
});
