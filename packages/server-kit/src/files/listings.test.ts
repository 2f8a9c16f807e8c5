import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { Listings } from "./listings.ts";
import { isSettled } from "./timestamps.ts";

/** A folder that is old enough for its listing to be kept, and has been listed once. */
async function listedFolder() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "listings-")));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const at = (name = "") => join(root, "folder", name);
  fs.mkdirSync(at("sub"), { recursive: true });
  fs.writeFileSync(at("1 é\n.txt"), "");
  fs.symlinkSync("sub", at("link"));
  while (!isSettled(fs.statSync(at()))) await sleep(20);
  const listings = new Listings();
  const list = async (name) => (await listings.of(at(name), true)).map((each) => `${each.type} ${each.name}`);
  await list();
  return { root, at, list };
}

const [FILE, LINK, SUB] = ["file 1 é\n.txt", "symlink link", "directory sub"];

test.for([
  ["nothing changes", () => {}, [FILE, LINK, SUB]],
  ["a file is added", (at) => fs.writeFileSync(at("z"), ""), [FILE, LINK, SUB, "file z"]],
  ["a link is removed", (at) => fs.unlinkSync(at("link")), [FILE, SUB]],
  ["a link replaces a file", (at) => fs.renameSync(at("link"), at("1 é\n.txt")), ["symlink 1 é\n.txt", SUB]],
  [
    "a folder is removed, and the modification time is put back",
    (at) => {
      const { atime, mtime } = fs.statSync(at());
      fs.rmdirSync(at("sub"));
      fs.utimesSync(at(), atime, mtime);
    },
    [FILE, LINK],
  ],
])("a second listing is true when %s", async ([, change, expected]) => {
  const { at, list } = await listedFolder();
  change(at);
  expect((await list()).sort()).toEqual(expected.sort());
});

test("an empty folder stays empty", async () => {
  const { list } = await listedFolder();
  expect([await list("sub"), await list("sub")]).toEqual([[], []]);
});

test("a link that replaces a listed folder is not followed", async () => {
  const { root, at, list } = await listedFolder();
  fs.renameSync(at(), join(root, "moved"));
  fs.symlinkSync("moved", at());
  await expect(list()).rejects.toThrow(/ENOTDIR|ELOOP/);
});

test("a time in whole seconds proves nothing for two seconds", () => {
  expect(isSettled({ ctimeMs: 5000.5 }, 5100)).toBe(true);
  expect(isSettled({ ctimeMs: 5000 }, 6900)).toBe(false);
  expect(isSettled({ ctimeMs: 5000 }, 7100)).toBe(true);
});
