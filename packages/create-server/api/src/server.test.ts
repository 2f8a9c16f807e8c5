import { fileURLToPath } from "node:url";
import { allPages, connect, contract } from "@plugboard/server-kit/testing";
import { expect, onTestFinished, test } from "vitest";
import { startFakeApi } from "../test/fake-api.ts";
import { server } from "./server.ts";

async function fakeApi(count?: number) {
  const api = await startFakeApi(count);
  onTestFinished(api.close);
  return api;
}

// The checks that every server has to pass, in both protocol versions and on both transports.
// `call` must be a read that succeeds. If you add resources, also give `resource: { uri }`.
const fixture = async () => ({ call: ["list_tasks", {}], env: (await fakeApi()).env });
for (const { name, run } of contract(server, fixture)) test(name, run);

test("the built program creates a task and reads it back", async () => {
  const { env } = await fakeApi(0);
  const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
  await using client = await connect([process.execPath, cli], { env });
  expect(await client.text("list_tasks")).toBe("No tasks.");
  expect(await client.text("create_task", { title: "Plan", notes: "Start small." })).toBe(
    "Created T1 [open] Plan",
  );
  expect(await client.text("get_task", { id: "T1" })).toContain("Start small.");
});

test("a page ends with the call that reads the next page", async () => {
  const { env } = await fakeApi(3);
  await using client = await connect(server, { env });
  expect(await allPages(client, "list_tasks", { limit: 2 })).toEqual([
    "T1 [open] Task 1\nT2 [open] Task 2",
    "T3 [open] Task 3",
  ]);
});

test("a read is retried, and a write is not", async () => {
  const { env, faults, requests } = await fakeApi();
  await using client = await connect(server, { env });
  faults.push({ status: 503 });
  expect(await client.text("get_task", { id: "T1" })).toContain("Task 1");
  faults.push({ status: 503 });
  expect(await client.error("create_task", { title: "Plan" })).toContain("Outcome unknown");
  expect(requests).toEqual(["GET /v1/tasks/T1", "GET /v1/tasks/T1", "POST /v1/tasks"]);
});

test("a write that is rate-limited is sent again after the pause", async () => {
  const { env, faults, tasks } = await fakeApi(0);
  await using client = await connect(server, { env });
  faults.push({ status: 429, headers: { "retry-after": "0" } });
  await client.text("create_task", { title: "Plan" });
  expect(tasks).toHaveLength(1);
});

test("an id cannot reach another endpoint", async () => {
  const { env, requests } = await fakeApi();
  await using client = await connect(server, { env });
  expect(await client.error("get_task", { id: "../users" })).toContain("It does not exist");
  expect(requests).toEqual(["GET /v1/tasks/..%2Fusers"]);
});

test("a wrong or missing token gives an error that says what to do", async () => {
  const { env } = await fakeApi();
  await using client = await connect(server, { env: { ...env, API_TOKEN: "not-the-token" } });
  expect(await client.error("list_tasks")).toMatch(/401.*has to replace it/);
  await expect(connect(server, { env: { API_URL: env.API_URL } })).rejects.toThrow("API_TOKEN");
});
