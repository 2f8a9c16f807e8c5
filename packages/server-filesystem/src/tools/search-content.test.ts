import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { allPages } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { cli, numbered, open, program, serve, unprivileged, workspace } from "../../test/serve.ts";

async function searching(...settings: Parameters<typeof serve>) {
  const served = await serve(...settings);
  const search = (pattern: string, more = {}) =>
    served.client.text("search_content", { path: ".", pattern, ...more });
  const files = async (more = {}) =>
    (await search("hit", { output: "files", ...more })).split("\n\n")[0].split("\n");
  return { ...served, search, files };
}

test("matches are grouped by file, with numbers and context", async () => {
  const { search, at } = await searching({ "b.txt": numbered(12), "a/c.txt": "line 3\n" });
  expect(await search("line (3|4|9)$", { context: 1 })).toBe(
    "a/c.txt\n1:line 3\n\nb.txt\n2-line 2\n3:line 3\n4:line 4\n5-line 5\n8-line 8\n9:line 9\n10-line 10",
  );
  expect(await search("line 1", { path: at("b.txt"), output: "counts" })).toBe(`${at("b.txt")}:4`);
  expect(await search("line", { output: "counts" })).toBe(
    "a/c.txt:1\nb.txt:12\n\n[13 matching lines in 2 files.]",
  );
  expect(await search("LINE")).toMatch(/^No matches found/);
  expect(await search("LINE", { ignoreCase: true, output: "files" })).toBe("a/c.txt\nb.txt");
});

test.each(["--version", "-e", "--pre=sh", "f(x)", "$& [a", "--"])(
  "%s is a pattern, and no flag",
  async (pattern) => {
    const { search } = await searching({ "-f": `use ${pattern}\n`, other: "nothing" });
    expect(await search(pattern, { literal: true })).toBe(`-f\n1:use ${pattern}`);
    expect(await search(pattern, { literal: true, path: "-f" })).toBe(`-f\n1:use ${pattern}`);
  },
);

test.each([
  [{ pattern: "f(" }, /unclosed group.*literal/],
  [{ pattern: "(?<=a)b" }, /look-around/],
  [{ pattern: "a\nb" }, /one line/],
  [{ pattern: String.raw`a\nb` }, /one line/],
  [{ pattern: "((a{1000}){1000}){1000}" }, /size limit/],
  [{ pattern: "a", encoding: "klingon" }, /encoding/],
  [{ pattern: "a", path: "none" }, /No such file/],
  [{ pattern: "a", path: "binary" }, /binary file/],
  [{ pattern: "a", path: "pipe" }, /not a regular file/],
])("%j gets a clear error", async (args, cause) => {
  const { client, at } = await serve({ f: "a", binary: "a\0" });
  execFileSync("mkfifo", [at("pipe")]);
  expect(await client.error("search_content", { path: ".", ...args })).toMatch(cause);
});

test.each([
  ["CRLF", "one\r\ncafé\r\n"],
  ["CR", "one\rcafé\r"],
  ["a byte order mark", "\uFEFFone\ncafé"],
  ["UTF-16", Buffer.from("\uFEFFone\r\ncafé\r\n", "utf16le")],
  ["UTF-16 and CR", Buffer.from("\uFEFFone\rcafé\r", "utf16le")],
])("a file with %s gives the same result", async (_, f) => {
  const { search } = await searching({ f });
  expect(await search("^(one|café)$")).toBe("f\n1:one\n2:café");
});

test("a line that is not UTF-8 is pointed out, and reads with its encoding", async () => {
  const { search } = await searching({ f: Buffer.from("caf\xe9\n", "latin1") });
  for (const pattern of ["caf", "café", "^caf.$"])
    expect(await search(pattern)).toMatch(/Not UTF-8.*encoding.*"f"/);
  expect(await search("café", { encoding: "windows-1252" })).toBe("f\n1:café");
});

test.each([0, 300, 70_000, 3e6])(
  "a long line is clipped around a match after %i characters",
  async (count) => {
    const { search } = await searching({
      f: `${"😀".repeat(count)}hit${"é".repeat(200_000)}\n${"x".repeat(200_000)}\n`,
    });
    const [, line, next] = (await search("hit", { context: 1 })).split("\n");
    expect(line).toMatch(count ? /^1:…(😀){40}hité{157}…$/u : /^1:hité{237}…$/);
    expect(next).toBe(`2-${"x".repeat(240)}…`);
  },
);

test("globs are those of a name search, and do not override .gitignore", async () => {
  const names = ["a.ts", "B.TS", "c.js", "src/d.ts", "src/deep/e.md", "dist/f.ts", ".hidden/g.ts"];
  const { files } = await searching({
    ...Object.fromEntries(names.map((name) => [name, "hit"])),
    ".gitignore": "dist\na.ts",
  });
  expect(await files({ glob: "*.ts" })).toEqual([".hidden/g.ts", "B.TS", "src/d.ts"]);
  expect(await files({ glob: "src/**/*.{md,js}" })).toEqual(["src/deep/e.md"]);
  expect(await files({ glob: "src" })).toEqual(["src/d.ts", "src/deep/e.md"]);
  expect(await files({ glob: "!*.ts", excludePatterns: ["src/deep"] })).toEqual(["c.js"]);
});

test.each([[{}], [{ ".git/HEAD": "hit" }]])(
  "with %j, the .gitignore files inside the root count, and the result says so",
  async (git) => {
    const { files, search } = await searching({
      "../.gitignore": "*",
      ".gitignore": "*.log\n/src/built\nnode_modules\n",
      ".ignore": "src",
      "src/.gitignore": "!kept.log",
      ...Object.fromEntries(
        ["src/a", "src/b.log", "src/kept.log", "src/built/c", "node_modules/p/d"].map((name) => [
          name,
          "hit",
        ]),
      ),
      ...git,
    });
    for (const path of [".", "src"]) expect(await files({ path })).toEqual(["src/a", "src/kept.log"]);
    expect(await search("hit")).toContain("includeIgnored");
    expect(await files({ path: "node_modules/p" })).toEqual(["node_modules/p/d"]);
    expect(await files({ path: "src", includeIgnored: true })).toHaveLength(4);
  },
);

test("nothing shows whether a secret, or a file outside, matches", async () => {
  const { search, client, at } = await searching(
    {
      ".env": "hit",
      ".git/config": "hit",
      "denied/f": "hit",
      "notes.txt": "-----BEGIN PRIVATE KEY-----\nhit\n",
      "../out/f": "hit",
      out: { link: "../out" },
      file: { link: "../out/f" },
    },
    { args: ["--deny", "denied"] },
  );
  fs.linkSync(at(".env"), at("alias"));
  for (const output of ["lines", "files", "counts"]) {
    expect(await search("hit", { output, includeIgnored: true })).toBe("No matches found");
  }
  for (const path of [".env", "denied", "notes.txt", "alias", "out", "file"]) {
    expect(await client.error("search_content", { path, pattern: "hit" })).toContain("Access denied");
  }
});

test("a name with a line break cannot pass for a result", async () => {
  const { search } = await searching({ "a\n1:b": "hit" });
  expect(await search("hit")).toBe('"a\\n1:b"\n1:hit');
});

test("what cannot be read is named, and the rest is searched", async () => {
  const { root, at } = workspace({ "locked/f": "hit", open: "hit" });
  const client = await unprivileged(root);
  fs.chmodSync(at("locked"), 0);
  const result = await client.text("search_content", { path: ".", pattern: "hit" });
  fs.chmodSync(at("locked"), 0o755);
  expect(result).toBe('open\n1:hit\n\n[Could not read, so skipped: "locked".]');
});

test.each([400, 2500])(
  "with %i matching files, the pages give each line once, in one order",
  async (count) => {
    const folders = ["a", "a-b", "a.b", "B", "é", "😀", "\uFF21"];
    const names = Array.from({ length: count }, (_, n) => `${folders[n % 7]}/${n}`);
    const { client } = await serve(Object.fromEntries(names.map((name) => [name, "hit\nhit\n"])), {
      args: ["--max-result-bytes", String(count * 5 + 2000)],
    });
    const pages = await allPages(client, "search_content", { path: ".", pattern: "hit" });
    const found = pages.flatMap((text) =>
      text.split("\n\n").flatMap((group) => {
        const [name, ...lines] = group.split("\n");
        return lines.map((line) => `${name} ${line}`);
      }),
    );
    const key = (name: string) => Buffer.from(name.replace("/", "\0"));
    expect(pages.length).toBeGreaterThan(1);
    expect(found).toEqual(
      names.sort((a, b) => key(a).compare(key(b))).flatMap((name) => [`${name} 1:hit`, `${name} 2:hit`]),
    );
  },
);

test("a full page and a cancellation both end ripgrep", async () => {
  const { client, at } = await serve(
    { many: "hit\n".repeat(2e6), endless: "text\n".repeat(20_000) },
    {},
    program,
  );
  const { pid } = client.server.child;
  const children = () => fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  expect(await client.text("search_content", { path: "many", pattern: "hit" })).toContain("To continue");
  expect(children()).toBe("");

  // Sparse, so it takes no room. Its lines are kept short, as ripgrep holds one in memory.
  const file = fs.openSync(at("endless"), "r+");
  for (let block = 1; block <= 2000; block++) fs.writeSync(file, "\n", block * 5e7);
  fs.closeSync(file);
  const cancel = new AbortController();
  const call = client.call("search_content", { path: "endless", pattern: "hit" }, { signal: cancel.signal });
  await expect.poll(children, { timeout: 10_000 }).not.toBe("");
  cancel.abort();
  await expect(call).rejects.toThrow();
  await expect.poll(children, { timeout: 10_000 }).toBe("");
});

test.each([
  ["package", {}],
  ["binary", { "node_modules/@vscode/ripgrep/index.js": 'exports.rgPath = "/none/rg";' }],
  // Node stands in for a binary that starts and then fails: it exits with 9 at a flag that it does not know.
  ["libraries", { "node_modules/@vscode/ripgrep/index.js": "exports.rgPath = process.execPath;" }],
])("without ripgrep's %s, only this tool fails", async (_, installed) => {
  const copy = workspace({ "package.json": '{"type":"module"}', ...installed });
  fs.cpSync(dirname(cli), copy.root, { recursive: true });
  const client = await open({ args: [workspace({ f: "hit" }).root] }, [process.execPath, copy.at("cli.js")]);
  expect(await client.error("search_content", { path: ".", pattern: "hit" })).toContain("needs ripgrep");
  expect(await client.text("read_text_file", { path: "f" })).toBe("hit");
});

test("a log with NULs far into it is searched, and a binary file is not", async () => {
  const { files } = await searching({ log: `hit\n${numbered(2000)}\0\0\0`, binary: "\0hit" });
  expect(await files()).toEqual(["log"]);
});

test("a folder's rules stop at a repository in it, and a rule that cannot be parsed stops nothing", async () => {
  const { files } = await searching({
    "../.gitignore": "[z-a]",
    ".gitignore": "*.txt",
    "a.txt": "hit",
    "p/.git/": "",
    "p/.gitignore": "{{a}",
    "p/d/a.txt": "hit",
  });
  for (const path of [".", "p/d"]) expect(await files({ path })).toEqual(["p/d/a.txt"]);
});

test("a match of $, which has no column, is shown", async () => {
  const { search } = await searching({ f: "12:a\nhit" });
  expect(await search("$")).toBe("f\n1:12:a\n2:hit");
});

test.each([String.raw`\Aa`, String.raw`a\z`, "(?-m)^a"])(
  "%s is refused, as in a replacement",
  async (pattern) => {
    const { client } = await serve({ f: "a\na\n" });
    const refusal = await client.error("search_content", { path: ".", pattern });
    expect(refusal).toContain("Use ^ and $");
    expect(await client.error("replace_content", { path: ".", pattern, replacement: "b" })).toBe(refusal);
    expect(await client.text("search_content", { path: ".", pattern, literal: true })).toContain(
      "No matches",
    );
  },
);
