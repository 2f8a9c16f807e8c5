import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const script = (name) => fileURLToPath(new URL(`../build/${name}`, import.meta.url));

function project(files) {
  const cwd = mkdtempSync(join(homedir(), "dev-"));
  mkdirSync(join(cwd, "src"));
  const build = `node "${script("bundle.ts")}" --readable-library --library`;
  const all = { "package.json": JSON.stringify({ type: "module", scripts: { build } }), ...files };
  for (const [path, text] of Object.entries(all)) writeFileSync(join(cwd, path), text);
  const PATH = dirname(process.execPath) + delimiter + process.env.PATH;
  const dev = (env) =>
    spawnSync(process.execPath, [script("dev.ts")], {
      cwd,
      encoding: "utf8",
      env: { PATH, HOME: homedir(), ...env },
    });
  return { cwd, dev };
}

test("dev reads .env, prints the token that it serves with, and builds a readable library", () => {
  const { cwd, dev } = project({
    ".env": "\uFEFFAPI_URL=from-file\r\nAPI_TOKEN=from-file\r\n",
    "src/cli.ts": "const { env } = process; console.log(env.API_URL, env.API_TOKEN, env.MCP_AUTH_TOKEN);",
    "src/server.ts": "function makeTheServer() { return {}; } export const server = makeTheServer();",
  });
  const { stdout, stderr } = dev({ API_TOKEN: "from-shell" });
  const [, token] = /^export MCP_AUTH_TOKEN=(\w{48})$/m.exec(stderr);
  expect(stdout).toBe(`from-file from-shell ${token}\n`);
  expect(readFileSync(join(cwd, "lib/server.js"), "utf8")).toContain("function makeTheServer() {\n");
});

test("dev shows a syntax error without a stack trace", () => {
  const { status, stderr } = project({ "src/cli.ts": "const a = = 1;" }).dev();
  expect(status).toBe(1);
  expect(stderr).toMatch(/src\/cli\.ts:1:10[^]*The build failed/);
  expect(stderr).not.toMatch(/^\s+at /m);
});
