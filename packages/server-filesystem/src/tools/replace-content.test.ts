import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { docx } from "@plugboard/server-kit/testing";
import { getAttribute, setAttribute } from "@napi-rs/xattr";
import { expect, onTestFinished, test } from "vitest";
import { open, serve, serveWithHistory, workspace } from "../../test/serve.ts";
import { snapshot } from "../../test/snapshot.ts";

const RENAME = { path: ".", pattern: "Old", replacement: "Newer" };
const lockOf = (name) => `.plugboard-${createHash("sha256").update(name).digest("hex").slice(0, 16)}.tmp`;

test("a rename in many files answers in a few lines, and one undo takes it back", async () => {
  const files = Array.from({ length: 41 }, (_, n) => [
    `src/${n % 3}/${n}.ts`,
    `// ${n}\nnew Old(Old, Older);\n`,
  ]);
  const { client, root, read } = await serveWithHistory(Object.fromEntries(files));
  const before = snapshot(root);
  const request = { ...RENAME, wholeWord: true };
  expect(await client.text("replace_content", { ...request, dryRun: true })).toContain(
    "would make 82 replacements in 41 files",
  );
  expect(snapshot(root)).toEqual(before);
  const result = await client.text("replace_content", request);
  expect(result).toContain(
    "Made 82 replacements in 41 files.\nsrc/0/0.ts:2\n-new Old(Old, Older);\n+new Newer(Newer, Older);",
  );
  expect(result.length).toBeLessThan(800);
  expect(read("src/1/40.ts")).toBe("// 40\nnew Newer(Newer, Older);\n");
  await client.text("undo", { path: "." });
  expect(snapshot(root)).toEqual(before);
});

test.each(
  [
    ["a-b", "(a)-(b)", "$2$1", "ba"],
    ["1", String.raw`(\d)`, "$1st ${1}0 $& $0", "1st 10 1 1"],
    ["ab", "(?P<x>a)(?<y>b)", "$y${x}$<y>", "bab"],
    ["a", "(a)", "$$1 $ $price ${name} US$", "$1 $ $price ${name} US$"],
    ["PRICE", "PRICE", "$5", "$5"],
    ["PRICE", "PRICE", "$0.99 ($0)", "$0.99 (PRICE)"],
    [String.raw`C:\A`, String.raw`\\A`, "/B", "C:/B"],
    ["a.b axb", "a.b", "$1 $& $$", "$1 $& $$ axb", { literal: true }],
    ["(a", "[(](a)", "$1", "a"],
    ["a", "a", String.raw`C:\new\1`, String.raw`C:\new\1`],
    ["-a", "-a", "--b", "--b"],
    ["É é", "é", "e", "e e", { ignoreCase: true }],
    // In JavaScript, \w, \b and \d know only ASCII, and there are no POSIX classes.
    ["café ٣", String.raw`\b\w+\b`, "<$0>", "<café> <٣>"],
    ["éa a", "a", "b", "éa b", { wholeWord: true }],
    ["a1", "[[:alpha:]]", "_", "_1"],
    ["😀", "^.$", "x", "x"],
    ["a\r\n\r\nb", "^", "> ", "> a\r\n> \r\n> b"],
    ["a\r\nb\n", "$", ";", "a;\r\nb;\n"],
    ["a \r\n \r\nb\t", String.raw`\s+$`, "", "a\r\n\r\nb"],
    ["é\r\n", "x*", "-", "-é-\r\n"],
    ["a\na\n", String.raw`^a$`, "b", "b\nb\n"],
    ["a,b\r\nc,d\ne,f", ",", "\n", "a\r\nb\r\nc\nd\ne\nf"],
    ["a,b\rc,d\r", ",(.)$", "\n$1", "a\rb\rc\rd\r"],
    [`${"a".repeat(5000)}!\naa`, "(a+)+$", "x", `${"a".repeat(5000)}!\nx`],
  ].map(([before, pattern, replacement, after, options]) => ({
    before,
    pattern,
    replacement,
    after,
    options,
  })),
)("$pattern becomes $replacement", async ({ before, pattern, replacement, after, options }) => {
  const { client, read } = await serve({ a: before, b: before });
  await client.text("replace_content", { path: ".", pattern, replacement, ...options });
  expect([read("a"), read("b")]).toEqual([after, after]);
});

test.each([
  [{ pattern: "O(l)d", replacement: "$2" }, "no group 2"],
  [{ pattern: String.raw`O\w+`, replacement: "$1" }, "no group 1"],
  [{ pattern: "O(l)d", replacement: String.raw`\1` }, "Write $1"],
  [{ pattern: "(?<word>Old)", replacement: "$word_new" }, "Write ${word}_new"],
  [{ pattern: String.raw`\AOld` }, "not supported"],
  [{ pattern: String.raw`Old\z` }, "not supported"],
  [{ pattern: "(?-m)^Old" }, "not supported"],
  [{ pattern: "Old(?=x)" }, "look-around"],
  [{ pattern: "Old\nx" }, "within one line"],
  [{ pattern: "(" }, "not a valid regex"],
  [{ path: ".." }, "Access denied"],
  [{ path: ".env" }, "withheld"],
  [{ path: "missing" }, "No such file"],
])("%j is refused", async (request, message) => {
  const { client, read } = await serve({ a: "Old", ".env": "Old" });
  expect(await client.error("replace_content", { ...RENAME, ...request })).toContain(message);
  expect(read("a")).toBe("Old");
});

test("encodings, byte order marks, modes, attributes and hard links survive", async () => {
  const encoded = (text: string) => ({
    bom: Buffer.from(`\uFEFF${text}`),
    le: Buffer.from(`\uFEFF${text}`, "utf16le"),
    be: Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
    utf32: Buffer.from(Uint32Array.from(`\uFEFF${text}`, (char) => char.codePointAt(0)).buffer),
    linked: Buffer.from(text),
  });
  const { client, root, at, bytes } = await serveWithHistory(encoded("Old é\r\nx\n"));
  fs.linkSync(at("linked"), at("twin"));
  fs.chmodSync(at("bom"), 0o750);
  await setAttribute(at("bom"), "user.tag", "red");
  const before = snapshot(root);
  await client.text("replace_content", { path: ".", pattern: "^Old", replacement: "Older" });
  for (const [name, content] of Object.entries(encoded("Older é\r\nx\n")))
    expect(bytes(name)).toEqual(content);
  expect([fs.statSync(at("twin")).nlink, fs.statSync(at("bom")).mode & 0o777]).toEqual([2, 0o750]);
  expect(String(await getAttribute(at("bom"), "user.tag"))).toBe("red");
  await client.text("undo", { path: "." });
  expect(snapshot(root)).toEqual(before);
});

test("a file in another encoding stops the call, and each way out that is named works", async () => {
  const { client, read, bytes } = await serve({ a: "Old é", legacy: Buffer.from("Old é", "latin1") });
  expect(await client.error("replace_content", RENAME)).toMatch(
    /excludePatterns.*legacy is not valid UTF-8.*encoding/s,
  );
  const asLatin = { ...RENAME, encoding: "windows-1252" };
  expect(await client.error("replace_content", { ...asLatin, replacement: "Né" })).toContain(
    "would be garbled",
  );
  await client.text("replace_content", { ...RENAME, excludePatterns: ["legacy"] });
  await client.text("replace_content", asLatin);
  expect([read("a"), bytes("legacy")]).toEqual(["Newer é", Buffer.from("Newer é", "latin1")]);
});

test("documents, binary files, secrets, ignored files and links are left alone, and the result says so", async () => {
  const { client, root, at } = await serve({
    a: "Old",
    "b.docx": docx(["Old"]),
    "c.rtf": String.raw`{\rtf1 Old}`,
    data: Buffer.from("Old\0"),
    ".env": "Old",
    key: "-----BEGIN OPENSSH PRIVATE KEY-----\nOld\n",
    ".git/config": "Old",
    ".gitignore": "dist",
    "dist/a": "Old",
    "../outside": "Old",
    link: { link: "../outside" },
  });
  const before = snapshot(root);
  const result = await client.text("replace_content", RENAME);
  expect(result).toMatch(
    /1 replacement in 1 file.*never rewritten: "b.docx", "c.rtf".*gitignore.*Binary.*"data"/s,
  );
  expect(snapshot(root)).toEqual({ ...before, a: before.a.replace("Old", "Newer") });
  expect(fs.readFileSync(at("../outside"), "utf8")).toBe("Old");
});

test.each([
  ["a read-only file", ({ at }) => fs.chmodSync(at("d/z"), 0o444), "read-only"],
  [
    "a file that a program writes at its own position",
    ({ at }) => {
      const fd = fs.openSync(at("d/z"), "r+");
      onTestFinished(() => fs.closeSync(fd));
    },
    "its own position",
  ],
  ["a read-only folder", (space) => space.again(["--read-only-dir", space.at("d"), space.root]), "read-only"],
])("%s stops the call before any file is changed", async (_, prepare, message) => {
  const space = await serveWithHistory({ a: "Old", "d/z": "Old" });
  const other = await Promise.resolve(prepare(space));
  for (const dryRun of [true, false])
    expect(await (other ?? space.client).error("replace_content", { ...RENAME, dryRun })).toContain(message);
  expect([space.read("a"), space.records()]).toEqual(["Old", []]);
});

test("a program that appends to a changed file loses no line", async () => {
  const { client, at, read } = await serve({ a: "Old\n", b: "Old\n" });
  fs.utimesSync(at("b"), 0, 0);
  const fd = fs.openSync(at("b"), "a");
  onTestFinished(() => fs.closeSync(fd));
  await client.text("replace_content", RENAME);
  fs.writeSync(fd, "later\n");
  expect(read("b")).toBe("Newer\nlater\n");
});

test.each([[[]], [["--no-history"]]])("with %j, a failure midway is rolled back", async (args) => {
  const files = Array.from({ length: 40 }, (_, n) => [`f${n}`, `Old ${n}`]);
  const { client, root, at, records } = await serveWithHistory(
    { ...Object.fromEntries(files), "z/z": "Old" },
    args,
  );
  // A file with the name of the lock that a write of z needs, old enough to count as left over, cannot be cleared.
  const lock = at(`z/${lockOf("z")}`);
  fs.writeFileSync(lock, "");
  fs.utimesSync(lock, 0, 0);
  const before = snapshot(root);
  expect(await client.error("replace_content", RENAME)).toContain("rolled back");
  expect([snapshot(root), records()]).toEqual([before, []]);
});

test("it makes no stale read current, and no current read stale", async () => {
  const { client, at } = await serve({ a: "Old", b: "Old" });
  await client.text("read_multiple_files", { paths: ["a", "b"] });
  fs.writeFileSync(at("b"), "Old, and theirs");
  await client.text("replace_content", RENAME);
  await client.text("write_file", { path: "a", content: "mine" });
  expect(await client.error("write_file", { path: "b", content: "mine" })).toContain(
    "changed by someone else",
  );
});

test.each([
  [{ pattern: "Absent" }, "No matches found."],
  [{ glob: "*.ts, *.md" }, "selects no file"],
  [{ replacement: "Old" }, "already equals"],
  [{ pattern: "Old one" }, "differs only invisibly"],
])("%j says why nothing changed, and records no step", async (request, message) => {
  const { client, records } = await serveWithHistory({ "a.ts": "Old\u00A0one" });
  expect(await client.text("replace_content", { ...RENAME, ...request })).toContain(message);
  expect(records()).toEqual([]);
});

test("a replacement is refused if its undo would not fit in the history", async () => {
  const text = "Old\n".repeat(1000);
  const { client, read } = await serveWithHistory({ a: text, b: text }, ["--history-mb", "1"]);
  const request = { ...RENAME, replacement: "x".repeat(600) };
  for (const dryRun of [true, false])
    expect(await client.error("replace_content", { ...request, dryRun })).toContain("too large");
  expect(read("a")).toBe(text);
});

test("parentheses after a wildcard in the glob are text", async () => {
  const { client, read } = await serve({ "a (1).txt": "Old", "a.txt": "Old" });
  await client.text("replace_content", { ...RENAME, glob: "*(1)*" });
  expect([read("a (1).txt"), read("a.txt")]).toEqual(["Newer", "Old"]);
});

test("it waits for another server's edit of one file, and keeps that edit", async () => {
  const { client, at, read, names } = await serveWithHistory({ a: "Old", b: "Old", c: "Old" });
  // Another server has read b, and is about to save it.
  fs.mkdirSync(at(lockOf("b")));
  const replacing = client.text("replace_content", RENAME);
  await expect.poll(() => [read("a"), read("c")]).toEqual(["Newer", "Newer"]);
  expect(read("b")).toBe("Old");
  fs.writeFileSync(at("b"), "Old, and theirs");
  fs.rmdirSync(at(lockOf("b")));
  await replacing;
  expect([read("b"), names()]).toEqual(["Newer, and theirs", ["a", "b", "c"]]);
});

test("a program that opens a file during the wait for its lock loses no output", async () => {
  const { client, at, read } = await serveWithHistory({ a: "Old", b: "Old" });
  fs.mkdirSync(at(lockOf("b")));
  const replacing = client.text("replace_content", RENAME);
  await expect.poll(() => read("a")).toBe("Newer");
  await using output = await fs.promises.open(at("b"), "a");
  // Until the first search for writers is too old to rely on.
  await new Promise((resolve) => setTimeout(resolve, 550));
  fs.rmdirSync(at(lockOf("b")));
  await replacing;
  await output.write(", and theirs");
  expect(read("b")).toBe("Newer, and theirs");
});

test("an edit waits for another server's replacement in its folder, and keeps that replacement", async () => {
  const { client, at, read } = await serveWithHistory({ a: "Old one" });
  fs.mkdirSync(at(".plugboard-0.tmp"));
  const editing = client.text("edit_file", { path: "a", edits: [{ oldText: "one", newText: "two" }] });
  await expect.poll(() => fs.existsSync(at(`${lockOf("a")}/.git`))).toBe(true);
  await client.text("read_text_file", { path: "a" });
  expect(read("a")).toBe("Old one");
  fs.writeFileSync(at("a"), "Newer one");
  fs.rmdirSync(at(".plugboard-0.tmp"));
  await editing;
  expect(read("a")).toBe("Newer two");
});

test.each([
  ["replace_content", RENAME],
  ["edit_file", { path: "a", edits: [{ oldText: "Old", newText: "Newer" }] }],
])("%s clears the lock that a killed replacement left", async (tool, request) => {
  const { client, at, read, names } = await serve({ a: "Old", b: "Old", ".plugboard-0.tmp/.git/half": "" });
  fs.utimesSync(at(".plugboard-0.tmp"), 1, 1);
  await client.text(tool, request);
  expect([read("a"), names()]).toEqual(["Newer", ["a", "b"]]);
});

test("servers with separate histories lose none of each other's replacements and edits", async () => {
  const paths = Array.from({ length: 12 }, (_, n) => `${n % 2}/${n}`);
  const { client, root, read } = await serveWithHistory(
    Object.fromEntries(paths.map((path) => [path, "a b c"])),
  );
  const another = () => open({ args: ["--state-dir", workspace().root, root] });
  const [second, third] = [await another(), await another()];
  const replace = async (by, pattern) => {
    for (let round = 0; round < 4; round++)
      await by.text("replace_content", { path: ".", pattern, replacement: `${pattern}+` });
  };
  const edit = async (path) => {
    for (let round = 0; round < 4; round++)
      await third.text("edit_file", { path, edits: [{ oldText: "c", newText: "c+" }] });
  };
  await Promise.all([replace(client, "a"), replace(second, "b"), ...paths.map(edit)]);
  expect(paths.map(read)).toEqual(paths.map(() => "a++++ b++++ c++++"));
});
