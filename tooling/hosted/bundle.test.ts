import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { connect } from "@plugboard/server-kit/testing";
import { expect, onTestFinished, test } from "vitest";
import { program, workspace } from "../../packages/server-filesystem/test/serve.ts";
import { telling } from "../../packages/server-kit/test/hosted.ts";

/** Words that only the code of hosting, or of its libraries, has. */
const HOSTING = /mcp_call_duration_seconds|HSETNX|ERR_JWKS_TIMEOUT|resourceSpans/g;

/** Makes one call to a built server, and returns those words in the chunks that it loaded. */
async function loadedFor(settings) {
  await using client = await connect(telling(program), settings);
  await client.text("list_allowed_directories");
  const chunks = client.server.log().match(/^file:.*\.js$/gm);
  return new Set(chunks.flatMap((url) => readFileSync(new URL(url), "utf8").match(HOSTING) ?? []));
}

test("a built server loads hosting only for HTTP, and its bundled exporter sends traces", async () => {
  let received = "";
  const collector = createServer((incoming, outgoing) => {
    void text(incoming).then((body) => outgoing.end("{}", () => (received += body)));
  }).listen(0, "127.0.0.1");
  await once(collector, "listening");
  onTestFinished(() => collector.close().closeAllConnections());
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}` };
  const args = [workspace({}).root];

  expect(await loadedFor({ args, env })).toEqual(new Set());
  expect(await loadedFor({ args, env, transport: "http" })).toEqual(
    new Set(["mcp_call_duration_seconds", "resourceSpans"]),
  );
  await expect.poll(() => received).toContain("tools/call list_allowed_directories");
});
