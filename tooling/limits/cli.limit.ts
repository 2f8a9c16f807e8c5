import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { launch, WHOLE } from "./capped.ts";
import { MiB, scratch } from "./inputs.ts";

async function run(args: string[], { bytes = 100, pages = 1, resources = 0 }) {
  const vast = {
    command: process.execPath,
    args: [`${import.meta.dirname}/vast-server.ts`, ...[bytes, pages, resources].map(String)],
  };
  const config = scratch().put("config.json", JSON.stringify({ mcpServers: { vast } }));
  const { child, ended } = launch("apps/cli", [...args, "--config", config, "--era", "2025"], { cap: WHOLE });
  return { stdout: await text(child.stdout), ...(await ended) };
}

test("a message of 64 MiB, and past it", async () => {
  const { code, stdout } = await run(["call", "t0"], { bytes: 64 * MiB });
  expect([code, stdout.length > 64 * MiB - 100]).toEqual([0, true]);
  for (const bytes of [64 * MiB + 1, 200 * MiB])
    expect(await run(["call", "t0"], { bytes })).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("64 MiB"),
    });
});

test("a list of 10,000 pages, and an endless one", async () => {
  expect((await run(["list"], { pages: 10_000 })).stdout).toContain("t9999");
  const { stdout, stderr } = await run(["list"], { pages: Infinity });
  expect(stdout + stderr).toContain("do not end: there were 10000 items");
});

test("10,000 resources, and past it", async () => {
  for (const resources of [10_000, 10_001, Infinity]) {
    const { stdout } = await run(["list", "--json"], { resources });
    expect(stdout.match(/"n:\d+"/g)).toHaveLength(10_000);
    expect(/"moreResources": ?true/.test(stdout)).toBe(resources > 10_000);
  }
});
