// Runs the GitHub tests, then checks every exchange with the fake against GitHub's OpenAPI description.
import { execFileSync, spawnSync } from "node:child_process";
import { createReadStream, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, scratchFolder } from "../release/shell.ts";
import { EXCHANGES_VARIABLE } from "./exchanges.ts";
import { createValidator, TOLERATED } from "./openapi.ts";

const VERSION = "24.0.0";
const cache = join(ROOT, "node_modules/.cache/github-openapi", VERSION);
const description = join(cache, "api.github.com.json");
mkdirSync(cache, { recursive: true });
const scratch = scratchFolder("run", cache);

// The package unpacks to 398 MB, too much for a dependency, and only this file of it is needed.
if (!existsSync(description)) {
  const member = "package/generated/api.github.com.json";
  execFileSync("npm", ["pack", "--silent", `@octokit/openapi@${VERSION}`], { cwd: scratch });
  execFileSync("tar", ["-xzf", `octokit-openapi-${VERSION}.tgz`, member], { cwd: scratch });
  renameSync(join(scratch, member), description);
}

const exchanges = join(scratch, "exchanges.jsonl");
writeFileSync(exchanges, "");
const filters =
  process.argv.length > 2 ? process.argv.slice(2) : ["packages/server-github", "tooling/github"];
const tests = spawnSync(join(ROOT, "node_modules/.bin/vitest"), ["run", ...filters], {
  cwd: ROOT,
  stdio: "inherit",
  env: { ...process.env, [EXCHANGES_VARIABLE]: exchanges },
});

const validate = createValidator(JSON.parse(readFileSync(description, "utf8")));
const violations = new Set<string>();
let count = 0;
for await (const line of createInterface({ input: createReadStream(exchanges) })) {
  count++;
  for (const violation of validate(JSON.parse(line))) violations.add(violation);
}

for (const violation of [...violations].sort()) console.error(violation);
console.log(`${count} exchanges, ${violations.size} violations of @octokit/openapi ${VERSION}.`);
for (const [gap, fields] of Object.entries(TOLERATED))
  console.log(`Tolerated in answers when ${gap}: ${fields.source}`);
if (tests.status !== 0 || count === 0 || violations.size > 0) process.exitCode = 1;
