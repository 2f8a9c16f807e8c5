import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { zip } from "@plugboard/server-kit/testing";
import { expect, test } from "vitest";
import { serve, workspace } from "../../test/serve.ts";

const KEY = "-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\n";
const SECRET = { "app/a.txt": "fine", "app/.env": "TOKEN=hunter2" };
const LONG = `${"folder/".repeat(40)}.env`;

const tar = (files, ...flags) =>
  execFileSync("tar", [...flags, "-cf", "-", "-C", workspace(files).root, "."]);

/** Like `gzip -c NAME`, which stores the name in the header, here after an optional extra field. */
function gzipNamed(name, extra = "") {
  const plain = gzipSync("TOKEN=hunter2").fill(extra ? 12 : 8, 3, 4);
  return Buffer.concat([plain.subarray(0, 10), Buffer.from(`${extra}${name}\0`), plain.subarray(10)]);
}

function damagedAt(name, archive) {
  const checksum = archive.indexOf(name) + 148;
  return archive.fill("7", checksum, checksum + 6);
}

test.each([
  ["a.tar", () => tar(SECRET)],
  ["a.tar.gz", () => gzipSync(tar(SECRET))],
  ["renamed.dat", () => gzipSync(tar(SECRET))],
  ["old.tar", () => tar(SECRET, "--format=v7")],
  ["gnu.tgz", () => gzipSync(tar({ [LONG]: "x" }, "--format=gnu"))],
  ["pax.tgz", () => gzipSync(tar({ [LONG]: "x" }, "--format=pax"))],
  ["key.tgz", () => gzipSync(tar({ "k.txt": KEY }))],
  ["denied.tgz", () => gzipSync(tar({ "private/plan.txt": "x" }))],
  ["cut.tgz", () => gzipSync(tar(SECRET)).subarray(0, -12)],
  ["cut.tar", () => tar({ ".env": "x".repeat(2000) }).subarray(0, 1500)],
  ["tar-in.zip", () => zip({ "a.tgz": gzipSync(tar(SECRET)) })],
  ["zip-in.tgz", () => gzipSync(tar({ "a.zip": Buffer.from(zip(SECRET)) }))],
  [".netrc.gz", () => gzipSync("password x")],
  ["key.gz", () => gzipSync(KEY)],
  ["backup.gz", () => gzipNamed(".env")],
  ["extra.gz", () => gzipNamed(".env", "\x02\0ab")],
  ["joined.tar", () => Buffer.concat([tar({ "a.txt": "fine" }, "-b1"), tar(SECRET, "-b1")])],
  ["joined.tgz", () => Buffer.concat([gzipSync(tar({ "a.txt": "fine" })), gzipSync(tar(SECRET))])],
  ["damaged.tar", () => damagedAt("./app/.env", tar(SECRET))],
  ["a.tar.xz", () => Buffer.from("\xFD7zXZ\0\0", "latin1")],
  ["cut.zip", () => zip(SECRET).subarray(0, -30)],
  ["damaged.gz", () => gzipSync("text").fill(7, 10)],
])("%s is not returned as bytes", async (path, make) => {
  const { client, uri } = await serve({ [path]: Buffer.from(make()) }, { args: ["--deny", "private/**"] });
  expect(await client.error("read_media_file", { path })).toContain("Access denied");
  await expect(client.sdk.readResource({ uri: uri(path) })).rejects.toThrow("Access denied");
});

test("an archive without a withheld file is returned whole", async () => {
  const plain = tar({ "a.txt": "fine", ".env.example": "TOKEN=" });
  const files = {
    "a.tar": plain,
    "a.tgz": gzipSync(plain),
    "log.gz": gzipSync("fine"),
    "named.gz": gzipNamed("a.txt"),
  };
  const { client, uri } = await serve(files);
  for (const [name, bytes] of Object.entries(files))
    expect((await client.sdk.readResource({ uri: uri(name) })).contents[0].blob).toBe(
      bytes.toString("base64"),
    );
});

test("no encoding makes a tar readable as text", async () => {
  const { client } = await serve({ "a.dat": tar(SECRET) });
  const request = { path: "a.dat", encoding: "utf-16le" };
  for (const [tool, more] of [
    ["read_text_file", {}],
    ["search_content", { pattern: "." }],
    ["edit_file", { edits: [{ oldText: "x", newText: "y" }], dryRun: true }],
    ["replace_content", { pattern: ".", replacement: "x", dryRun: true }],
  ])
    expect(await client.error(tool, { ...request, ...more })).toContain("binary file (tar)");
  expect(await client.text("search_content", { ...request, path: ".", pattern: "." })).toMatch(/^No matches/);
});

test("a search counts a tar as binary, whether or not the pattern is in it", async () => {
  const { client } = await serve({ "a.tar": tar(SECRET) });
  const search = (pattern) => client.text("search_content", { path: ".", pattern });
  expect(await search("hunter2")).toMatch(/^No matches.*a\.tar/s);
  expect(await search("hunter2")).toBe(await search("hunter3"));
});

test("--allow serves an archive that cannot be checked", async () => {
  const files = { "a.xz": Buffer.from("\xFD7zXZ\0\0", "latin1") };
  const { client, uri } = await serve(files, { args: ["--allow", "*.xz"] });
  expect((await client.sdk.readResource({ uri: uri("a.xz") })).contents[0].blob).toBeDefined();
});

test.each([
  ["a.js", 0],
  ["a.dat", 0],
  ["a.dat", 201],
])(
  "a search does not tell whether a guess is in a tar called %s, among %i other files",
  async (name, others) => {
    const notes = Array.from({ length: others }, (_, index) => [`${index}.txt`, ""]);
    const { client } = await serve({ ...Object.fromEntries(notes), "b.txt": "decoy", [name]: tar(SECRET) });
    const search = (pattern) => client.text("search_content", { path: ".", pattern });
    expect(await search("hunter2")).toBe(await search("hunter3"));
    expect(await search("decoy|hunter2")).toBe(await search("decoy|hunter3"));
    if (name === "a.dat") expect(await search("hunter2")).toContain("a.dat");
  },
);
