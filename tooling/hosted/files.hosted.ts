import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { as, team } from "../../packages/server-kit/test/hosted.ts";
import { built } from "../bench/programs.ts";
import { startCluster } from "./cluster.ts";

const folder = fs.mkdtempSync(join(homedir(), "replicated-"));
let cluster, one, two;
beforeAll(async () => {
  cluster = await startCluster([process.execPath, built("filesystem")], { args: [folder], env: team });
  [one, two] = cluster.replicas.map(({ url }) => async (name: string, args: object) => {
    const { result } = await as(url, "ana").call(name, args);
    return result.content[0].text;
  });
});
afterAll(() => cluster?.[Symbol.asyncDispose]());

const WROTE = expect.stringContaining("Successfully wrote");
const REFUSED = expect.stringContaining("changed by someone else");

test("a caller's own changes on one replica cause no refusal on the other", async () => {
  const path = "own.txt";
  expect(await one("write_file", { path, content: "one" })).toEqual(WROTE);
  expect(await two("write_file", { path, content: "two" })).toEqual(WROTE);
  await one("edit_file", { path, edits: [{ oldText: "two", newText: "three" }] });
  expect(await two("write_file", { path, content: "four" })).toEqual(WROTE);
  await one("move_file", { source: path, destination: "moved.txt" });
  expect(await two("write_file", { path: "moved.txt", content: "five" })).toEqual(WROTE);
});

test("a read on one replica guards a write on the other, and a new read on either lifts the refusal", async () => {
  const path = join(folder, "theirs.txt");
  fs.writeFileSync(path, "first");
  await one("read_text_file", { path });
  fs.writeFileSync(path, "their change");
  expect(await two("write_file", { path, content: "mine" })).toEqual(REFUSED);
  expect(await one("read_text_file", { path })).toBe("their change");
  expect(await two("write_file", { path, content: "their change, and mine" })).toEqual(WROTE);
});
