import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { open, serve, serveWithHistory, workspace } from "../../test/serve.ts";

const SHOT = "Shot 9.41\u202FAM.txt";
const TYPED = "Shot 9.41 AM.txt";

test("a name typed with plain spaces and accents means the one file that looks like it", async () => {
  const { client, names, read } = await serve({ [`cafe\u0301\u00A0bar/${SHOT}`]: "one\n" });
  const path = `café bar/${TYPED}`;
  expect(await client.text("read_text_file", { path })).toBe("one\n");
  expect(await client.text("search_files", { path: ".", pattern: "* AM.txt" })).toContain(SHOT);
  expect(await client.text("search_content", { path: "café bar", pattern: "one", glob: TYPED })).toContain(
    "1:one",
  );
  await client.text("edit_file", { path, edits: [{ oldText: "one", newText: "two" }] });
  await client.text("copy_file", { source: path, destination: "copy" });
  expect([read("copy"), names("cafe\u0301\u00A0bar")]).toEqual(["two\n", [SHOT]]);
});

test.each([
  [SHOT, TYPED],
  [TYPED, SHOT],
  ["cafe\u0301", "café"],
  ["café", "cafe\u0301"],
])("%j can be renamed to its lookalike %j, and back by an undo", async (source, destination) => {
  const { client, names } = await serveWithHistory({ [source]: "" });
  await client.text("move_file", { source, destination });
  expect(names()).toEqual([destination]);
  await client.text("undo", { path: destination });
  expect(names()).toEqual([source]);
});

test("a delete is undone by the name that it was asked with", async () => {
  const { client, names } = await serveWithHistory({ [SHOT]: "" });
  await client.text("delete_file", { path: TYPED });
  await client.text("undo", { path: TYPED });
  expect(names()).toEqual([SHOT]);
});

test.each([
  [["a\u00A0b", "a\u202Fb"], "a b", /It has U\+(00A0|202F)/],
  [["a b"], "a\u00A0b", /lacks U\+00A0 \(no-break space\)/],
  [["a\u200Bb"], "ab", /It has U\+200B \(zero-width space\)/],
  [["Al’s"], "Al's", /It has U\+2019/],
  [["ab "], "ab", /It has U\+0020 \(space\)/],
])("among %j, the error for %j names the character", async (stored, path, cause) => {
  const { client } = await serve(Object.fromEntries(stored.map((name) => [name, ""])));
  expect(await client.error("read_text_file", { path })).toMatch(cause);
});

test.each([
  ["10\u00A0km (by car)", "10 km (by", "U+00A0 (no-break space)"],
  ["un cafe\u0301", "café", "U+0065 U+0301 (é with a separate accent)"],
  ["un café", "cafe\u0301", "lacks U+0065 U+0301"],
  ["total", "to\u200Btal", "lacks U+200B"],
])("a search of %j for %j says why it finds nothing, and what would", async (line, pattern, cause) => {
  const { client } = await serve({ "a.txt": `first\n${line}\n` });
  for (const path of [".", "a.txt"]) {
    const text = await client.text("search_content", { path, pattern, literal: true });
    expect(text).toContain("No matches found, but line 2 of a.txt differs only invisibly");
    expect(text).toContain(cause);
    const advised = /search for the regex (.*)/.exec(text)[1];
    expect(await client.text("search_content", { path, pattern: advised })).toContain(`2:${line}`);
  }
});

test.each([
  ["Müller", "Mu\u0308ller"],
  ["Mu\u0308ller", "Müller"],
  ["10 km", "10\u00A0km"],
  ["10\u00A0km", "10 km"],
])("where %j matches, a search and a replacement report the lines with %j", async (pattern, lookalike) => {
  const { client, read } = await serve({
    "a.txt": `${lookalike}\n`,
    "b.txt": `${pattern}\n${"filler\n".repeat(20_000)}${lookalike}\n`,
    "c.txt": `${pattern}\n`,
  });
  const request = { path: ".", pattern, literal: true };
  const note = /Left out 2 lines .* in "a.txt", "b.txt". .* regex (.*) without literal/;
  for (const output of ["lines", "files", "counts"])
    expect(await client.text("search_content", { ...request, output })).toMatch(note);
  expect(await client.text("search_content", { ...request, path: "c.txt" })).not.toContain("Left out");

  const dryRun = await client.text("replace_content", { ...request, replacement: "new", dryRun: true });
  expect(dryRun).toContain("2 replacements in 2 files");
  const [, advised] = note.exec(dryRun);
  const done = await client.text("replace_content", { path: ".", pattern: advised, replacement: "new" });
  expect(done).toContain("4 replacements in 3 files");
  expect(done).not.toContain("Left out");
  expect(read("a.txt")).toBe("new\n");
});

test.each([
  ["  it is 10\u00A0km away", "10 km", "has U+00A0 (no-break space)"],
  ["un cafe\u0301", "café", "has U+0065 U+0301"],
  ["to\u200Btal = 1\nnext", "total = 1\nnext", "has U+200B"],
  ["it’s", "it's", "has U+2019"],
  ["10 km", "10\u202Fkm", "lacks U+202F"],
])("an edit of %j that looks for %j names the character", async (line, oldText, cause) => {
  const { client } = await serve({ f: `${"filler\n".repeat(600)}${line}\n` });
  const error = await client.error("edit_file", { path: "f", edits: [{ oldText, newText: "x" }] });
  expect(error).toContain(`Line 601 ${cause}`);
});

test("a dangling link does not lead to a lookalike of its target", async () => {
  const { client, at } = await serve({ [SHOT]: "one" });
  symlinkSync(TYPED, at("link"));
  expect(await client.error("read_text_file", { path: "link" })).toContain("ENOENT");
});

test("a relative path into new folders means the one root that has its first folders", async () => {
  const { at, read } = workspace({ "a/src/": "", "b/docs/": "", "a/lib/x/": "", "b/lib/": "" });
  const client = await open({ args: [at("a"), at("b")] });
  for (const path of ["docs/new/deep/f", "lib/x/new/f"])
    await client.text("write_file", { path, content: "1" });
  expect([read("b/docs/new/deep/f"), read("a/lib/x/new/f")]).toEqual(["1", "1"]);
  for (const path of ["lib/new/f", "new/f"])
    expect(await client.error("write_file", { path, content: "" })).toContain("ambiguous");
});
