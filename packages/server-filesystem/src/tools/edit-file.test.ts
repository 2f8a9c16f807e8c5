import { linkSync, symlinkSync, writeFileSync } from "node:fs";
import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, open, program, serve } from "../../test/serve.ts";

const edit = (oldText: string, newText: string, more = {}) => ({
  path: "f",
  edits: [{ oldText, newText }],
  ...more,
});
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const latin1 = (text: string) => Buffer.from(text, "latin1");

test.each([
  ["CRLF", "a\r\nb\r\nc", edit("a\nb", "a\nx\nb"), "a\r\nx\r\nb\r\nc"],
  ["CRLF, quoted as it is", "a\r\nb\r\n", edit("a\r\nb", "x\ny"), "x\r\ny\r\n"],
  ["LF, quoted with CRLF", "a\nb\n", edit("a\r\nb", "x\r\ny"), "x\ny\n"],
  ["CR", "a\rb\r", edit("a\nb", "a\nx\nb"), "a\rx\rb\r"],
  ["mixed endings", "a\r\nb\nc\r\nd\n", edit("a\nb\nc", "a\nB\nx\nc"), "a\r\nB\nx\nc\r\nd\n"],
  [
    "mixed endings, in quoted lines",
    "a\nb\r\nc\nd\r\n",
    edit("a\nb\nc\nd", "x\na\nb\nc\nD"),
    "x\na\nb\r\nc\nD\r\n",
  ],
  [
    "mixed endings, in repeated lines",
    "a\r\n\nb\r\n\r\nc",
    edit("a\n\nb\n\nc", "A\nb\n\nC"),
    "A\r\nb\r\n\r\nC",
  ],
  ["a BOM", "\uFEFFa\n", edit("a", "b"), "\uFEFFb\n"],
  ["UTF-16LE", utf16("é\r\n😀"), edit("é", "ü\nö"), utf16("ü\r\nö\r\n😀")],
  ["UTF-16BE", utf16("a b").swap16(), edit("b", "ç"), utf16("a ç").swap16()],
  [
    "Windows-1252",
    latin1("caf\xe9 \x81 a"),
    edit("é", "è", { encoding: "windows-1252" }),
    latin1("caf\xe8 \x81 a"),
  ],
  ["replacement patterns", "a b", edit("a", "$& $1 $$ $`"), "$& $1 $$ $` b"],
  [
    "every match",
    "aaa a",
    { path: "f", edits: [{ oldText: "aa", newText: "$&", replaceAll: true }] },
    "$&a a",
  ],
  [
    "one edit on another",
    "a",
    {
      path: "f",
      edits: [
        { oldText: "a", newText: "b" },
        { oldText: "b", newText: "c" },
      ],
    },
    "c",
  ],
])("only the asked bytes change: %s", async (_what, before, args, after) => {
  const { client, bytes, names } = await serve({ f: before });
  await client.text("edit_file", args);
  expect(bytes("f")).toEqual(Buffer.from(after));
  expect(names()).toEqual(["f"]);
});

test.each([
  ["two matches", "x\ny\nx\n", edit("x", "z"), /2 times, at lines 1, 3/],
  ["overlapping matches", "aaa", edit("aa", "b"), /2 times/],
  ["an empty oldText", "a\nb\n", edit("", "z"), /empty.*2 lines/],
  [
    "spaces for a tab",
    "all:\n\tcc a.c\n",
    edit("all:\n    cc a.c", "all:\n    cc b.c"),
    /Line 2 differs only in whitespace.*tabs[^]*2\|\tcc a\.c/,
  ],
  [
    "a near miss",
    `${numbered(50_000)}const total = sum(items);\n`,
    edit("const totl = sum(items);", ""),
    /50001\|const total/,
  ],
  [
    "a late slip in a long quote",
    numbered(6000),
    edit(numbered(6000).replace("line 4000\n", "line 4OOO\n"), ""),
    /4000\|line 4000/,
  ],
  [
    "a later edit that fails",
    "a b",
    {
      path: "f",
      edits: [
        { oldText: "a", newText: "x" },
        { oldText: "q", newText: "y" },
      ],
    },
    /Edit 2 of 2/,
  ],
  ["bytes that are not UTF-8", latin1("caf\xe9 a"), edit("a", "b"), /not valid UTF-8.*`encoding`/],
  [
    "a character that the encoding lacks",
    latin1("caf\xe9"),
    edit("c", "日", { encoding: "latin1" }),
    /cannot store/,
  ],
  [
    "bytes that would not survive saving",
    Buffer.from([0x87, 0x90, 0x61]),
    edit("a", "b", { encoding: "shift_jis" }),
    /without changing other bytes/,
  ],
  ["half of a character", "😀", edit("\ud83d", "a"), /cannot store/],
  ["a misspelt dryRun", "a", edit("a", "b", { dry_run: true }), /Did you mean dryRun/],
  [
    "a runaway replacement",
    "a".repeat(100_000),
    { path: "f", edits: [{ oldText: "a", newText: "b".repeat(1000), replaceAll: true }] },
    /limit/,
  ],
])("%s is refused, and nothing changes", async (_what, before, args, message) => {
  const { client, bytes, names } = await serve({ f: before });
  expect(await client.error("edit_file", args)).toMatch(message);
  expect(bytes("f").equals(Buffer.from(before))).toBe(true);
  expect(names()).toEqual(["f"]);
});

test("a dry run shows the same diff and writes nothing", async () => {
  const { client, read } = await serve({ f: "```\na\n" });
  const preview = await client.text("edit_file", edit("a", "b", { dryRun: true }));
  expect(read("f")).toBe("```\na\n");
  expect(preview).toMatch(/^````diff\n[^]*-a\n\+b\n````\n\n$/);
  expect(await client.text("edit_file", edit("a", "b"))).toBe(preview);
});

test("a missing file makes no folder", async () => {
  const { client, names } = await serve();
  expect(await client.error("edit_file", edit("a", "b", { path: "x/y/f" }))).toContain("No such file");
  expect(names()).toEqual([]);
});

test("parallel edits all land, by whichever name they reach the file", async () => {
  const { client, at, read } = await serve({ f: numbered(30) });
  linkSync(at("f"), at("hard"));
  symlinkSync("f", at("soft"));
  const path = (n) => ["f", "hard", "soft"][n % 3];
  await Promise.all(
    Array.from({ length: 30 }, (_, n) =>
      client.text("edit_file", edit(`line ${n + 1}\n`, `done ${n + 1}\n`, { path: path(n) })),
    ),
  );
  expect(read("f")).toBe(numbered(30, (n) => `done ${n}`));
});

test.each(["f", "twin"])(
  "parallel edits through two processes all land, when the second calls it %s",
  async (name) => {
    const { client, root, at, read, names } = await serve({ f: numbered(60) }, {}, program);
    if (name !== "f") linkSync(at("f"), at(name));
    const clients = [client, await open({ args: [root] }, program)];
    const change = (n) => edit(`line ${n + 1}\n`, `done ${n + 1}\n`, { path: n % 2 ? name : "f" });
    await Promise.all(Array.from({ length: 60 }, (_, n) => clients[n % 2].text("edit_file", change(n))));
    expect(read("f")).toBe(numbered(60, (n) => `done ${n}`));
    expect(names()).toEqual([...new Set(["f", name])]);
  },
);

test("re-indenting 6,000 lines is applied, with a bounded diff that says so", async () => {
  const [before, after] = ["  ", "\t"].map((indent) => numbered(6000, (n) => `${indent}call(${n});`));
  const { client, read } = await serve({ f: before });
  const text = await client.text("edit_file", edit(before, after));
  expect(read("f")).toBe(after);
  expect(text.length).toBeLessThan(40_000);
  expect(text).toMatch(/```\n\n\[Only a part of the diff is shown\. Every edit was applied/);
});

test("millions of lines that end in CR are edited in a small heap", async () => {
  const lines = "\r".repeat(12e6);
  const env = { NODE_OPTIONS: "--max-old-space-size=96" };
  const { client, read } = await serve({ f: `${lines}old` }, { env }, program);
  await client.text("edit_file", edit("old", "new"));
  expect(read("f") === `${lines}new`).toBe(true);
});

test("for any edit, the file is as asked, the diff applies, and other lines keep their endings", async () => {
  const { client, at, read } = await serve();
  const lines = fc
    .array(fc.tuple(fc.constantFrom("", "a", "b", " c"), fc.constantFrom("\n", "\r\n")), { maxLength: 12 })
    .map((all) => all.flat().join(""));
  const lf = (text) => text.replaceAll("\r\n", "\n");
  await fc.assert(
    fc.asyncProperty(
      lines,
      lines,
      lines,
      lines,
      fc.constantFrom("", "end"),
      async (above, old, next, below, end) => {
        const before = `${above}<${old}>${below}${end}`;
        writeFileSync(at("f"), before);
        const diff = await client.text("edit_file", edit(lf(`<${old}>`), lf(`[${next}]`)));
        const after = read("f");
        expect(after.startsWith(`${above}[`) && after.endsWith(`]${below}${end}`)).toBe(true);
        expect(lf(after)).toBe(lf(`${above}[${next}]${below}${end}`));
        expect(applyPatch(lf(before), diff.slice(8, -5))).toBe(lf(after));
      },
    ),
  );
});

test("a shortened diff shows nothing that did not happen", async () => {
  const added = numbered(700, (n) => `new ${n}`);
  const { client, at } = await serve({ f: numbered(20) });
  const changes = async (args) =>
    (await client.text("edit_file", args)).split("\n").filter((line) => /^(@@|[-+][^-+])/.test(line));
  const inserted = await changes(edit("line 10\n", `line 10\n${added}`));
  expect(inserted).toEqual(["@@ -10,0 +11,700 @@", ...Array.from({ length: 40 }, (_, n) => `+new ${n + 1}`)]);
  expect((await changes(edit(added, ""))).slice(0, 2)).toEqual(["@@ -11,700 +10,0 @@", "-new 1"]);

  writeFileSync(at("f"), numbered(120_000));
  const edits = [
    { oldText: "line 5\n", newText: "a\nb\n" },
    { oldText: "line 119990\n", newText: "c\n" },
  ];
  expect(await changes({ path: "f", edits })).toEqual(["@@ -1,9 +1,10 @@", "-line 5", "+a", "+b"]);
});

test("a change far into a long line is the part that is shown", async () => {
  const { client } = await serve({ f: `${"x".repeat(50_000)}OLD${"y".repeat(50_000)}` });
  expect(await client.text("edit_file", edit("OLD", "NEW"))).toMatch(/\n-…x+OLDy+…[^]*\n\+…x+NEWy+…/);
});

test("each long line of a hunk is shown around its own change", async () => {
  const { client } = await serve({ f: `${"x".repeat(3000)}ONE\n${"y".repeat(100)}TWO${"y".repeat(2100)}\n` });
  const edits = [
    { oldText: "ONE", newText: "1" },
    { oldText: "TWO", newText: "2" },
  ];
  expect(await client.text("edit_file", { path: "f", edits })).toMatch(/xONE[^]*yTWO[^]*x1[^]*y2/);
});
