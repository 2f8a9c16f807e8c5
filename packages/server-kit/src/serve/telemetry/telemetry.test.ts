import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { program, request } from "../../../test/demo.ts";
import { host, messagesOf, YES } from "../../../test/hosted.ts";

const PRIVATE = "confidential";

test.for(["2025", "2026"])("each %s call is one line of JSON, without its contents", async (era) => {
  const { ana, calls, running } = await host();
  const client = await ana.client({ era, elicit: () => YES });
  await client.text("hello", { name: PRIVATE });
  await client.error("fail", { kind: "tool", detail: PRIVATE });
  await client.error("greet", { [PRIVATE]: 1 });
  await expect(client.call(PRIVATE)).rejects.toThrow();
  await client.text("purge", { table: PRIVATE });
  await client.sdk.readResource({ uri: `note://a/${PRIVATE}` });
  await client.sdk.getPrompt({ name: "review", arguments: { file: PRIVATE } });
  await expect(client.subscribe(`note://locked/${PRIVATE}`)).rejects.toThrow();

  expect(calls().map(({ name, outcome }) => `${name} ${outcome}`)).toEqual([
    "greet ok",
    "fail error",
    "greet error",
    "undefined refused",
    ...(era === "2026" ? ["purge asked"] : []),
    "purge ok",
    "note ok",
    "review ok",
  ]);
  expect(calls()[0]).toMatchObject({
    server: "demo",
    caller: "token:ana",
    method: "tools/call",
    ms: expect.any(Number),
  });
  expect(running.log()).not.toContain(PRIVATE);
  for (const line of running.log().trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("time");
});

test("a call that was answered just before a crash is in the audit", async () => {
  const crash = `
    import { subscribe } from "node:diagnostics_channel";
    subscribe("http.server.response.finish", () => process.nextTick(() => { throw new Error("Crash"); }));`;
  const [node, script] = program;
  const target = [node, "--import", `data:text/javascript,${encodeURIComponent(crash)}`, script];
  const { ana, calls, running } = await host([], { target });
  const closed = once(running.child, "close");
  await ana.call("save", { items: [{ id: 1 }] });
  expect(await closed).toEqual([1, null]);
  expect(calls()).toMatchObject([{ name: "save", outcome: "ok" }]);
});

test.for([
  ["cancelled", () => request(undefined, "notifications/cancelled", { requestId: 1 })],
  ["error", (id) => JSON.stringify({ jsonrpc: "2.0", id, error: { code: -1, message: "No" } })],
])("a 2025 call that ends at its question is in the audit as %s", async ([outcome, reply]) => {
  const { ana, calls } = await host();
  const session = await ana.session({ elicitation: {} });
  const purge = request(1, "tools/call", { name: "purge", arguments: { table: "t" } });
  const next = messagesOf(await ana.send(purge, session));
  await ana.raw(reply((await next()).id), session);
  while (await next());
  expect(calls()).toMatchObject([{ name: "purge", outcome }]);
});

test("metrics need a token, and hold no caller and no name that a caller made up", async () => {
  const { url, ana, eve } = await host();
  await ana.session();
  await ana.call("greet", { name: "x" });
  await ana.call(PRIVATE);
  const metrics = new URL("/metrics", url);
  expect((await fetch(metrics)).status).toBe(401);
  const text = await (await eve.get(metrics)).text();
  expect(text).toContain(
    'mcp_call_duration_seconds_count{server="demo",method="tools/call",name="greet",outcome="ok"} 1',
  );
  expect(text).toContain('mcp_http_responses_total{status="401"} 1');
  expect(text).toMatch(/^mcp_sessions 1$[^]*^process_resident_memory_bytes \d+/m);
  expect(text).not.toMatch(/confidential|token:ana/);
});

test("spans join the caller's trace, and the last are sent before it stops", async () => {
  const received = [];
  const collector = createServer((incoming, outgoing) => {
    void json(incoming).then((body) => outgoing.end("{}", () => received.push([incoming.url, body])));
  }).listen(0, "127.0.0.1");
  await once(collector, "listening");
  onTestFinished(() => collector.close().closeAllConnections());
  const { ana, calls, running } = await host([
    "--otlp-endpoint",
    `http://127.0.0.1:${collector.address().port}`,
  ]);
  const [traceId, parentSpanId] = ["ab".repeat(16), "cd".repeat(8)];
  await ana.call("greet", { name: PRIVATE }, {}, { traceparent: `00-${traceId}-${parentSpanId}-01` });
  await ana.call("fail", { kind: "tool", detail: PRIVATE }, {}, { traceparent: PRIVATE });
  await running[Symbol.asyncDispose]();

  expect(received[0][0]).toBe("/v1/traces");
  expect(received.flatMap(([, body]) => body.resourceSpans[0].scopeSpans[0].spans)).toMatchObject([
    { name: "tools/call greet", traceId, parentSpanId },
    { name: "tools/call fail", traceId: calls()[1].traceId, status: { code: 2 } },
  ]);
  expect(JSON.stringify(received)).toContain("token:ana");
  expect(JSON.stringify(received)).not.toContain(PRIVATE);
});
