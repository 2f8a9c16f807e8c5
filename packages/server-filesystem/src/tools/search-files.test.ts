import { chmodSync } from "node:fs";
import { allPages } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { serve, unprivileged, workspace } from "../../test/serve.ts";

async function searcher(files) {
  const { client, root } = await serve(files);
  const search = async (args) =>
    (await client.text("search_files", { path: root, ...args })).replaceAll(`${root}/`, "");
  return { search, root };
}
const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

test.each([
  [{ pattern: "*.ts" }, "a.ts\nsrc/b.ts\nsrc/deep/C.TS"],
  [{ pattern: "**/*.ts" }, "a.ts\nsrc/b.ts\nsrc/deep/C.TS"],
  [{ pattern: "b.ts" }, "src/b.ts"],
  [{ pattern: "deep" }, "src/deep"],
  [{ pattern: "src/*.ts" }, "src/b.ts"],
  [{ pattern: "./*.ts" }, "a.ts"],
  [{ pattern: "*.ts", excludePatterns: ["deep"] }, "a.ts\nsrc/b.ts"],
  [{ pattern: "*.ts", excludePatterns: ["**/src/**"] }, "a.ts"],
  [{ pattern: "caf\u00e9.md" }, "cafe\u0301.md"],
  [{ pattern: "nai\u0308ve*" }, "na\u00efve.md"],
  [{ pattern: "caf" }, "No matches found for that whole name. Some that contain it:\ncafe\u0301.md"],
  [{ pattern: "*.rs" }, "No matches found"],
])("%j finds %j", async (args, found) => {
  const { search } = await searcher(
    empty("a.ts", "src/b.ts", "src/deep/C.TS", "cafe\u0301.md", "na\u00efve.md"),
  );
  expect(await search(args)).toBe(found);
});

test("a pattern may start with the folder's own path", async () => {
  const { search, root } = await searcher(empty("a.ts", "src/b.ts"));
  expect(await search({ pattern: `${root}/*.ts` })).toBe("a.ts");
});

test.each([
  ["as typed", (text) => text],
  ["with CRLF and a BOM", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["with a Latin-1 comment", (text) => Buffer.from(`${text}# caf\xe9\n`, "latin1")],
])(".gitignore %s is honoured, and the result says how to turn that off", async (_how, save) => {
  const { search } = await searcher({
    ".gitignore": save("node_modules/\nbuild\n*.gen.js\n"),
    "app/.gitignore": "!build\n/local.js\n",
    ...empty(
      "a.js",
      "a.gen.js",
      "node_modules/x/i.js",
      "build/b.js",
      "app/build/c.js",
      "app/build/d.gen.js",
      "app/local.js",
      ".git/hooks/h.js",
    ),
  });
  expect(await search({ pattern: "*.js" })).toMatch(
    /^a\.js\napp\/build\/c\.js\n\n\[Skipped.*\.gitignore.*includeIgnored.*\]$/,
  );
  expect((await search({ pattern: "*.js", includeIgnored: true })).split("\n")).toHaveLength(8);
  expect(await search({ pattern: "*.js", path: "app/build" })).toMatch(
    /^app\/build\/c\.js\n\n\[Skipped.*d\.gen\.js/,
  );
  expect(await search({ pattern: "*.js", path: "node_modules/x" })).toBe("node_modules/x/i.js");
});

test("an unreadable folder is reported and skipped", async () => {
  const { root, at } = workspace(empty("locked/a.ts", "open/b.ts"));
  const client = await unprivileged(root);
  chmodSync(at("locked"), 0);
  const found = await client.text("search_files", { path: root, pattern: "*.ts" });
  const tree = await client.text("directory_tree", { path: root });
  chmodSync(at("locked"), 0o755);
  expect(found).toBe(`${at("open/b.ts")}\n\n[Could not read, so skipped: "locked".]`);
  expect(tree).toMatch(/b\.ts[^]*Could not read, so skipped: "locked"/);
});

test("many matches come in pages, each once", async () => {
  const names = Array.from({ length: 2000 }, (_, n) => `d${n % 7}/e${n % 13}/file-${n}.ts`);
  const { client, at } = await serve({ ...empty(...names), loop: { link: "." } });
  const pages = await allPages(client, "search_files", { path: ".", pattern: "*.ts" });
  expect(pages.length).toBeGreaterThan(2);
  expect(pages.join("\n").split("\n").sort()).toEqual(names.map(at).sort());
});

test("a repository inside another has only its own rules", async () => {
  const { search } = await searcher({
    ".gitignore": "*.js",
    ...empty("a.js", "inner/.git/HEAD", "inner/b.js"),
  });
  expect(await search({ pattern: "*.js" })).toMatch(/^inner\/b\.js\n\n/);
});
