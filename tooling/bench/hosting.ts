import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { start } from "@plugboard/server-kit/testing";
import { startCluster } from "../hosted/cluster.ts";
import { startRedis } from "../hosted/redis.ts";
import type { Benchmark, Figure } from "./benchmark.ts";
import { AT_ONCE, hosted, RATE, repeat, urlOf } from "./hosted-server.ts";
import { ERAS, type Era, HttpClient } from "./http-client.ts";
import { count, interleave, type Side } from "./measure.ts";
import { built } from "./programs.ts";
import { cpuMicroseconds, megabytes } from "./usage.ts";

const SERVER = built("filesystem");
/** It does next to nothing, so what is measured is the hosting. */
const TOOL = "list_allowed_directories";

/** It prints its address as our servers do. */
const ECHO = `
  const server = require("node:http").createServer((incoming, outgoing) => {
    let body = "";
    incoming.on("data", (chunk) => (body += chunk)).on("end", () => {
      outgoing.setHeader("Content-Type", "application/json").end(JSON.stringify(JSON.parse(body)));
    });
  }).listen(0, "127.0.0.1", () => {
    const echo = { url: "http://127.0.0.1:" + server.address().port };
    console.log(JSON.stringify({ mcpServers: { echo } }, null, 2));
  });`;

export const hostedCall: Benchmark = {
  method:
    "The server's user and system time for `list_allowed_directories`, with a provider's JWT, limits, metrics and the audit line; 7 rounds of 4,000 calls, after 4 to warm up. The other side is a `node:http` server that parses the same requests and sends them back. Redis's own time is not counted",
  async run({ node, folder, scale }) {
    const [calls, atOnce] = [4000, AT_ONCE * scale];
    const figures: Figure[] = [];
    await using redis = await startRedis();
    await using echo = await start([node, "-e", ECHO, "--"], { transport: "http" });
    for (const shared of [false, true]) {
      await using host = await hosted(node, SERVER, folder, ...(shared ? ["--redis", redis.url] : []));
      for (const era of ERAS) {
        using ours = await host.client(era);
        using peer = await host.client(era, "ana", urlOf(echo));
        const session = await ours.session();
        const sides = { ours: [host.pid, ours, folder], peer: [echo.child?.pid, peer, TOOL] } as const;
        const round = async (side: Side) => {
          const [pid, client, expected] = sides[side];
          const before = cpuMicroseconds(pid);
          await repeat(calls, () => client.call(session, TOOL, {}, expected), atOnce);
          return (cpuMicroseconds(pid) - before) / calls;
        };
        await interleave(4, round);
        const name = `CPU for a ${era} call${shared ? ", with Redis" : ""}, ${atOnce} at once`;
        figures.push({ name, unit: "µs", ...(await interleave(7, round)), target: 5, aim: 3 });
      }
    }
    return figures;
  },
};

export const hostedMemory: Benchmark = {
  method:
    "Sessions are never ended, and half of the calls are of each era. The other side is the same server beforehand, after 40,000 calls and 4,000 sessions, by when its heap has its working size",
  async run({ node, folder, scale }) {
    await using host = await hosted(node, SERVER, folder);
    using legacy = await host.client("2025");
    using modern = await host.client("2026");
    async function peakAfter(sessions: number): Promise<number[]> {
      await repeat(sessions, async () => {
        const session = await legacy.session();
        for (let call = 0; call < 10; call++)
          await (call % 2 ? legacy : modern).call(session, TOOL, {}, folder);
      });
      return [megabytes(host.pid, "VmHWM")];
    }
    const sessions = 10_000 * scale;
    const peer = await peakAfter(4000);
    const name = `Peak memory after ${count(sessions * 10)} calls and ${count(sessions)} abandoned sessions`;
    return [{ name, unit: "MB", ours: await peakAfter(sessions), peer, target: 1.1 }];
  },
};

export const rollingRestart: Benchmark = {
  method:
    "Two replicas behind `deploy/nginx.conf`, with Redis, get SIGTERM and start again in turn, 10 times. Clients of both eras write a file and read it back, and never retry",
  async run({ node, folder, scale }) {
    const env = { MCP_AUTH_TOKEN: "benchmark-token", XDG_STATE_HOME: join(folder, "state") };
    await using cluster = await startCluster([node, SERVER], { args: [...RATE, folder], env });
    const clients = AT_ONCE * scale;
    let [restarting, calls, failed] = [true, 0, 0];
    async function work(index: number): Promise<void> {
      using client = new HttpClient(cluster.url, ERAS[index % 2] as Era, env.MCP_AUTH_TOKEN);
      const session = await client.session();
      const path = join(folder, `${index}.txt`);
      for (let round = 0; restarting; round++, calls += 2) {
        const content = `round ${round}.`;
        await client.call(session, "write_file", { path, content }, `${index}.txt`).catch(() => failed++);
        await client.call(session, "read_text_file", { path }, content).catch(() => failed++);
      }
    }
    const load = repeat(clients, work, clients);
    try {
      for (const replica of Array.from({ length: 5 }, () => cluster.replicas).flat()) {
        await sleep(500);
        assert.equal(await replica.stop("SIGTERM"), 0);
        await replica.start();
      }
    } finally {
      restarting = false;
      await load;
    }
    const name = `Failed in rolling restarts, of ${count(calls)} calls by ${clients} clients`;
    return [{ name, unit: "calls", ours: [failed], target: 0 }];
  },
};
