import * as fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { snapshot } from "../../test/snapshot.ts";
import { open, program, serve, serveWithHistory, unprivileged, workspace } from "../../test/serve.ts";

const DAY = 24 * 60 * 60 * 1000;

function setClock(offset: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: vi.getRealSystemTime() + offset, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

test.each([
  [{}, ".local/state"],
  [{ XDG_STATE_HOME: "~/elsewhere" }, "elsewhere"],
])("with %j it lies in %s, private, and no tool reaches it", async (env, state) => {
  const { root, at } = workspace({ f: "needle" });
  const client = await open({ args: [root, "--allow", "**"], env: { HOME: root, ...env } }, program);
  await client.text("write_file", { path: "f", content: "new" });
  const folder = `${state}/plugboard-history`;
  const partition = join(folder, fs.readdirSync(at(folder)).sort()[0]);
  const record = join(partition, fs.readdirSync(at(partition))[0]);
  expect([folder, partition, record].map((path) => fs.statSync(at(path)).mode & 0o777)).toEqual([
    0o700, 0o700, 0o600,
  ]);

  fs.symlinkSync(at(record), at("link"));
  const top = state.split("/")[0];
  for (const [tool, args] of [
    ["read_text_file", { path: record }],
    ["read_text_file", { path: "link" }],
    ["list_directory", { path: folder }],
    ["write_file", { path: `${folder}/planted`, content: "" }],
    ["copy_file", { source: record, destination: "x" }],
    ["search_content", { path: folder, pattern: "needle" }],
    ["move_file", { source: top, destination: "x" }],
    ["delete_file", { path: top, recursive: true }],
  ]) {
    expect(await client.error(tool, args)).toContain("Access denied");
  }
  expect(await client.text("search_content", { path: ".", pattern: "needle", includeIgnored: true })).toBe(
    "No matches found",
  );
  await client.text("copy_file", { source: top, destination: "copy" });
  expect(Object.keys(snapshot(at("copy"))).join()).not.toContain("history");
  // Nor does a server that keeps its own elsewhere.
  expect(
    await (await open({ args: [root, "--no-history"] })).error("read_text_file", { path: record }),
  ).toContain("withheld");
});

test("a change that cannot be recorded is refused, and leaves nothing", async () => {
  const { client, root, state } = await serveWithHistory({ f: "old" });
  fs.writeFileSync(state, "a file is in the way");
  const before = snapshot(root);
  for (const [tool, args] of [
    ["write_file", { path: "f", content: "new" }],
    ["write_file", { path: "f", content: "new", append: true }],
    ["write_file", { path: "a/b/c", content: "new" }],
    ["create_directory", { path: "a/b" }],
    ["copy_file", { source: "f", destination: "a/g" }],
    ["move_file", { source: "f", destination: "a/g" }],
    ["delete_file", { path: "f" }],
  ]) {
    expect(await client.error(tool, args)).toMatch(
      /history cannot be written.*not a directory.*--no-history/,
    );
    expect(snapshot(root)).toEqual(before);
  }
});

test("a history that runs out of room refuses the change, and keeps no part of it", async () => {
  const limited = ["sh", "-c", 'ulimit -f 64 && exec "$@"', "sh", ...program];
  const { client, read, records } = await serveWithHistory({ f: "x".repeat(3e6) }, [], limited);
  expect(await client.error("delete_file", { path: "f" })).toMatch(/history cannot be written.*EFBIG/);
  expect([read("f").length, records()]).toEqual([3e6, []]);
});

test("a history that is a link is refused, and one that others could enter is closed", async () => {
  const { client, again, state, history, outside } = await serveWithHistory();
  fs.mkdirSync(state);
  fs.symlinkSync(outside, history);
  expect(await client.error("write_file", { path: "f", content: "" })).toContain("is a link");
  fs.unlinkSync(history);
  fs.mkdirSync(history, 0o755);
  await (await again()).text("write_file", { path: "f", content: "" });
  expect(fs.statSync(history).mode & 0o777).toBe(0o700);
});

test("removing the folder clears it, and a running server carries on", async () => {
  const { client, history, read } = await serveWithHistory({ f: "1" });
  await client.text("write_file", { path: "f", content: "2" });
  fs.rmSync(history, { recursive: true });
  await client.text("write_file", { path: "f", content: "3" });
  await client.text("undo", { path: "f" });
  expect([read("f"), await client.text("undo", {})]).toEqual(["2", "There is no change to undo."]);
});

test("what is too large to keep is refused, but can be moved, copied and appended to", async () => {
  const half = "x".repeat(600_000);
  const { client, root, records } = await serveWithHistory({ big: half + half, "d/1": half, "d/2": half }, [
    "--history-mb",
    "1",
  ]);
  const before = snapshot(root);
  expect(await client.error("write_file", { path: "big", content: "", allowShrink: true })).toContain(
    "too large",
  );
  expect(await client.error("delete_file", { path: "d", recursive: true })).toMatch(/too large.*1 MB/);
  expect([snapshot(root), records()]).toEqual([before, []]);

  await client.text("write_file", { path: "big", content: "end", append: true });
  await client.text("move_file", { source: "big", destination: "moved" });
  await client.text("copy_file", { source: "d", destination: "e" });
  for (const path of ["e", "big", "big"]) await client.text("undo", { path });
  expect(snapshot(root)).toEqual(before);
});

test("the oldest changes make way, so that it stays within its size", async () => {
  const { client, records, read } = await serveWithHistory({ f: "" }, ["--history-mb", "1"]);
  for (let turn = 0; turn < 10; turn++) {
    await client.text("write_file", { path: "f", content: String(turn).repeat(300_000) });
    expect(records().reduce((sum, path) => sum + fs.statSync(path).size, 0)).toBeLessThanOrEqual(1e6);
  }
  for (let turn = 0; turn < 3; turn++) await client.text("undo", { path: "f" });
  expect([read("f")[0], await client.text("undo", {})]).toEqual(["6", "There is no change to undo."]);
});

test("a change is kept for seven days", async () => {
  const { client, records } = await serveWithHistory();
  await client.text("write_file", { path: "f", content: "" });
  setClock(6.9 * DAY);
  expect(await client.text("undo", {})).toContain("write");
  setClock(7.1 * DAY);
  expect(await client.error("undo", { path: "f" })).toContain("holds no change");
  expect(records()).toEqual([]);
});

test("a clock that is set back does not change the order", async () => {
  const { client, again, read } = await serveWithHistory({ f: "1" });
  await client.text("write_file", { path: "f", content: "2" });
  setClock(-DAY);
  await (await again()).text("write_file", { path: "f", content: "3" });
  await (await again()).text("undo", { path: "f" });
  expect(read("f")).toBe("2");
});

test.each([
  ["is cut short", (text) => text.slice(0, -1), "damaged"],
  ["has one byte changed", (text) => text.replace(/old$/, "odd"), "damaged"],
  ["is empty", () => "", "damaged"],
  ["is of a newer format", (text) => text.replace("history 2", "history 3"), "format 3"],
])("a record that %s is not used", async (_, spoil, cause) => {
  const { client, records, read } = await serveWithHistory({ f: "old" });
  await client.text("write_file", { path: "f", content: "new" });
  fs.writeFileSync(records()[0], spoil(fs.readFileSync(records()[0], "utf8")));
  expect(await client.error("undo", { path: "f" })).toContain(cause);
  expect(read("f")).toBe("new");
});

test("each served folder has its own partition, and a result says what a change pushed out of it", async () => {
  const { again, at, read } = await serveWithHistory({ "a/f": "old" });
  const big = (name: string) => fs.writeFileSync(at(name), "x".repeat(600_000));
  fs.mkdirSync(at("b"));
  const [one, other] = [
    await again([at("a"), "--history-mb", "1"]),
    await again([at("b"), "--history-mb", "1"]),
  ];
  await one.text("write_file", { path: "f", content: "new" });
  const results = [];
  for (const name of ["1", "2", "3"]) {
    big(`b/${name}`);
    if (name === "3") setClock(2 * DAY);
    results.push(await other.text("delete_file", { path: name }));
  }
  expect(results[1]).toMatch(/pushed out 1 step of the last day.*Z delete \S+\/b\/1\. .*--history-mb/);
  expect([results[0], results[2]]).toEqual(["Deleted 1", "Deleted 3"]);
  await one.text("undo", { path: "f" });
  expect(read("a/f")).toBe("old");
});

test("the records of other folders are not opened, in their own partition or in a shared one", async () => {
  const { client, again, at, records } = await serveWithHistory({ "a/f": "old", "b/": "" });
  await client.text("write_file", { path: "b/1", content: "" });
  await (await again([at("b")])).text("write_file", { path: "2", content: "" });
  // Opening one of these would be an error.
  for (const record of records()) fs.writeFileSync(record, "plugboard-history 99 x\n{}\n");
  await client.text("write_file", { path: "a/f", content: "new" });
  const narrow = await again([at("a")]);
  expect(await narrow.text("undo", {})).toMatch(/^\S+ write \S+\/a\/f$/);
  expect(await narrow.text("undo", { path: at("a") })).toContain("Undid");
});

test("what has expired is removed also from a folder that is no longer served", async () => {
  const { again, at, records } = await serveWithHistory({ "a/": "", "b/": "" });
  await (await again([at("a")])).text("write_file", { path: "f", content: "" });
  setClock(8 * DAY);
  await (await again([at("b")])).text("write_file", { path: "f", content: "" });
  await expect.poll(() => records().length).toBe(1);
});

test("with a history that cannot be written, an undo changes nothing and says so", async () => {
  const { root, read } = workspace();
  const client = await unprivileged(root);
  for (const content of ["1", "2"]) await client.text("write_file", { path: join(root, "f"), content });
  const history = join(client.stateDir, "plugboard-history");
  const folders = [history, ...fs.readdirSync(history).map((name) => join(history, name))];
  for (const folder of folders) fs.chmodSync(folder, 0o500);
  const refusal = await client.error("undo", { path: join(root, "f") });
  for (const folder of folders) fs.chmodSync(folder, 0o700);
  expect(refusal).toMatch(/history cannot be written.*Nothing was changed/);
  expect(read("f")).toBe("2");
  await client.text("undo", { path: join(root, "f") });
  expect(read("f")).toBe("1");
});

test("with --no-history nothing is kept", async () => {
  const { outside } = workspace();
  const { client, names } = await serve(
    { f: "" },
    { args: ["--no-history", "--state-dir", join(outside, "state")] },
  );
  await client.text("delete_file", { path: "f" });
  expect([names(), fs.readdirSync(outside)]).toEqual([[], ["root"]]);
});
