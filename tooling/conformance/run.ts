// Runs the official conformance suite on the fixture and on our servers, and then three other clients on each server.
// They are large, so they are installed from npm for the run, and not with the workspace.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "@plugboard/server-kit/testing";
import { realCalls } from "../release/real-calls.ts";
import { plainEnv, ROOT, scratchFolder } from "../release/shell.ts";
import { requirePass, run, scoredIn } from "./suite.ts";

const dependencies = {
  "@modelcontextprotocol/conformance": "0.2.0-alpha.12",
  "@modelcontextprotocol/inspector": "2.19.0",
  "@langchain/mcp-adapters": "2.0.3",
  "@langchain/core": "1.5.1",
  "@ai-sdk/mcp": "2.0.108",
};

/** For each revision: how many scenarios it scores, and those that need no fixture. */
const FOR_BOTH = ["tools-list", "resources-list", "server-sse-multiple-streams", "dns-rebinding-protection"];
const REVISIONS = [
  { revision: "2025-11-25", scored: 30, general: [...FOR_BOTH, "server-initialize", "ping"] },
  {
    revision: "2026-07-28",
    scored: 37,
    general: [...FOR_BOTH, "sep-2164-resource-not-found", "input-required-result-unsupported-methods"],
  },
];

const folder = scratchFolder("conformance");
writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module", dependencies }));
copyFileSync(new URL("other-clients.js", import.meta.url), join(folder, "other-clients.js"));
await run("npm", ["install", "--ignore-scripts", "--no-audit"], { cwd: folder, env: plainEnv });

/** The suite sends no token. */
async function serving(script: string, args: string[] = [], env = {}) {
  const running = await start([process.execPath, join(ROOT, script)], {
    transport: "http",
    args: ["--no-auth", ...args],
    env,
  });
  return { ...running, url: (running.address as { url: string }).url };
}

{
  await using fixture = await serving("tooling/conformance/fixture.ts");
  for (const { revision, scored } of REVISIONS) {
    const scenarios = scoredIn(folder, revision);
    assert.equal(scenarios.length, scored);
    const warnings = await requirePass(folder, fixture.url, ["--requirements", revision], scenarios);
    console.log([`ok fixture: all ${scored} scenarios of ${revision}`, ...warnings].join("\n   warning in "));
  }
}

await using calls = await realCalls(folder);
for (const [name, { args, env, call, answer }] of Object.entries(calls.errands)) {
  await using server = await serving(`packages/server-${name}/dist/cli.js`, args, {
    ...env,
    HOME: calls.home,
  });
  for (const { revision, general } of REVISIONS) {
    await Promise.all(
      general.map((each) =>
        requirePass(folder, server.url, ["--spec-version", revision, "--scenario", each], [each]),
      ),
    );
  }
  const errand = JSON.stringify({ url: server.url, tool: call[0], args: call[1], answer: answer.source });
  await run(process.execPath, ["other-clients.js", errand], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: calls.home },
  });
  console.log(
    `ok ${name}: ${REVISIONS.map(({ general }) => general.length).join(" and ")} scenarios, the Inspector, LangChain and the AI SDK`,
  );
}
