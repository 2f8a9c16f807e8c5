import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { findRoot, Policy, Sandbox } from "@plugboard/server-kit/files";
import { expect, test } from "vitest";
import { NOBODY, open, program, serve, unprivileged, workspace } from "../../test/serve.ts";
import { KnownVersions } from "../versions/known-versions.ts";
import { VersionTable } from "../versions/table.ts";
import { replaceFile } from "./replace.ts";
import { Site } from "./site.ts";

const isRoot = process.getuid() === 0;

test("another program's save during an edit is built on, not lost", async () => {
  const { root, at, read } = workspace({ f: "one" });
  const sandbox = new Sandbox([findRoot(root)], new Policy({}));
  const { signal } = new AbortController();
  await using site = await Site.claim(await sandbox.resolve("f"), signal);
  const known = new KnownVersions({ versions: new VersionTable(), caller: "stdio", waitFor() {} });
  await replaceFile({ sandbox, signal, known }, site, "edit", async (old) => {
    if (read("f") === "one") fs.appendFileSync(at("f"), " two");
    return [old.head, Buffer.from(" three")];
  });
  expect(read("f")).toBe("one two three");
});

test.each(["by rename", "in place"])(
  "a write %s that runs out of room leaves the old content",
  async (how) => {
    const limited = ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh", ...program];
    const { client, at, read, names } = await serve({ f: "old", "elsewhere/": "" }, {}, limited);
    if (how === "in place") fs.linkSync(at("f"), at("elsewhere/f"));
    expect(await client.error("write_file", { path: "f", content: "x".repeat(1e6) })).toContain("EFBIG");
    expect([read("f"), names()]).toEqual(["old", ["elsewhere", "f"]]);
  },
);

test.each([
  ["by rename", ".tmp"],
  ["in place", ".plugboard-recovery"],
])(
  "killed during a write %s, a whole version survives, git sees no more, and the next write tidies up",
  async (how, sign) => {
    const [before, after] = ["a", "b"].map((letter) => letter.repeat(12e6));
    const { client, root, outside, at, read, names } = await serve(
      { f: before, "elsewhere/": "" },
      {},
      program,
    );
    if (how === "in place") fs.linkSync(at("f"), at("elsewhere/f"));
    const { child } = client.server;
    // It writes until it is caught in the act, so a busy machine cannot miss the moment.
    const writing = (async () => {
      for (let turn = 0; ; turn++)
        await client.call("write_file", { path: "f", content: turn % 2 ? before : after });
    })().catch(() => "killed");
    const holdsFile = (name: string) => {
      try {
        return fs
          .readdirSync(at(name), { recursive: true, withFileTypes: true })
          .some((entry) => entry.isFile());
      } catch {
        return false;
      }
    };
    while (!names().some((name) => name.endsWith(sign) && holdsFile(name))) await new Promise(setImmediate);
    child.kill("SIGKILL");
    await Promise.all([once(child, "exit"), writing]);

    const copies = names().filter((name) => name.endsWith(".plugboard-recovery"));
    expect([before, after].includes(read(copies[0] ? `${copies[0]}/content` : "f"))).toBe(true);
    for (const left of names().filter((name) => name.includes("plugboard")))
      expect(fs.statSync(at(left)).mode & 0o077).toBe(0);

    const git = (...args: string[]) =>
      execFileSync("git", ["-C", root, `--git-dir=${outside}/git`, "--work-tree=.", ...args], {
        encoding: "utf8",
      });
    git("init", "-q");
    expect(git("status", "--porcelain")).not.toContain("plugboard");
    git("add", "-A", "--intent-to-add");
    expect(git("ls-files")).toBe(how === "in place" ? "elsewhere/f\nf\n" : "f\n");

    const next = await open({ args: [root] });
    const result = await next.text("write_file", { path: "f", content: "next", allowShrink: true });
    expect(names()).toEqual(["elsewhere", "f", ...copies]);
    for (const copy of copies) expect(result).toContain(copy);
  },
);

test("another user's file keeps its owner", async ({ skip }) => {
  skip(!isRoot, "Only root can make another user's file.");
  const { client, root, at, read } = await serve({ f: "old" });
  const owner = () => (({ uid, gid, mode }) => [uid, gid, mode & 0o777])(fs.statSync(at("f")));
  fs.chownSync(at("f"), 1234, NOBODY);
  fs.chmodSync(at("f"), 0o660);
  await client.text("write_file", { path: "f", content: "by root" });
  expect([read("f"), owner()]).toEqual(["by root", [1234, NOBODY, 0o660]]);

  const member = await unprivileged(root);
  await member.text("write_file", { path: "f", content: "by a member" });
  expect([read("f"), owner()]).toEqual(["by a member", [1234, NOBODY, 0o660]]);

  fs.chmodSync(at("f"), 0o640);
  expect(await member.error("write_file", { path: "f", content: "no" })).toContain("Permission denied");
  expect(fs.readdirSync(root)).toEqual(["f"]);
});

test("a folder that cannot be written is named, and nothing changes", async () => {
  const { root, at, read } = workspace({ "locked/f": "old" });
  const client = await unprivileged(root);
  fs.chmodSync(at("locked/f"), 0o666);
  fs.chmodSync(at("locked"), 0o555);
  const message = await client.error("write_file", { path: "locked/f", content: "new" });
  fs.chmodSync(at("locked"), 0o755);
  expect(message).toContain(`may not create files in ${at("locked")}`);
  expect(read("locked/f")).toBe("old");
});

test("of two servers that find a dead one's lock, both get their turn", async () => {
  const { client, root, at, read, names } = await serve({ f: "" }, {}, program);
  const clients = [client, await open({ args: [root] }, program)];
  const lock = at(`.plugboard-${createHash("sha256").update("f").digest("hex").slice(0, 16)}.tmp`);
  for (let round = 0; round < 40; round++) {
    fs.writeFileSync(at("f"), "a b");
    fs.mkdirSync(lock);
    fs.utimesSync(lock, 1000, 1000);
    await Promise.all(
      ["a", "b"].map((oldText, n) =>
        clients[n].text("edit_file", { path: "f", edits: [{ oldText, newText: String(n) }] }),
      ),
    );
    expect([read("f"), names()]).toEqual(["0 1", ["f"]]);
  }
});

test("a recovery copy is mentioned for its own file only", async () => {
  const { client } = await serve({ app: "", "app.js": "", "app.js.plugboard-recovery": "old" });
  expect(await client.text("write_file", { path: "app", content: "x" })).toBe("Successfully wrote to app");
  expect(await client.text("write_file", { path: "app.js", content: "x" })).toContain(
    "app.js.plugboard-recovery",
  );
});
