import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { allPages, connect } from "@plugboard/server-kit/testing";
import { expect, onTestFinished, test } from "vitest";
import { startFakeApi } from "../../packages/create-server/api/test/fake-api.ts";

const fromRoot = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

test("the examples in the page on wrapping an API page, read, explain a 404 and poll a job", async () => {
  const page = readFileSync(fromRoot("docs/wrapping-an-api.md"), "utf8");
  const [[, server], [, job]] = page.matchAll(/```ts\n([^]*?)```/g);
  const source = server
    .replace("await serve(", (rest) => job.replace(/POLL_MS = \d+/, "POLL_MS = 1") + rest)
    .replace("tools: [", "tools: [exportTasks, ");
  symlinkSync(
    fromRoot("packages/create-server/api/node_modules"),
    join(homedir(), "node_modules"),
    "junction",
  );
  writeFileSync(join(homedir(), "server.mts"), source);
  const { env, close, faults, requests } = await startFakeApi(31);
  onTestFinished(close);

  await using client = await connect([process.execPath, join(homedir(), "server.mts")], { env });
  expect(await allPages(client, "list_tasks", {})).toEqual([
    expect.stringContaining("T30 Task 30"),
    "T31 Task 31",
  ]);
  expect(await client.text("get_task", { id: "T2" })).toBe("Task 2");
  expect(await client.error("get_task", { id: "T99" })).toMatch(/404.*Check the id/);

  for (const url of [null, null, "/files/7.csv"])
    faults.push({ status: 200, body: { id: "7", percent: 50, url } });
  expect(await client.text("export_tasks")).toBe("/files/7.csv");
  expect(requests.slice(-3)).toEqual(["POST /v1/exports", "GET /v1/exports/7", "GET /v1/exports/7"]);
});
