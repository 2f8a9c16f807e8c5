// A project's `npm run dev`: builds the server and serves it on HTTP. `tsx watch` reruns this when src/ changes.
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { parseEnv } from "node:util";

const TOKEN_FILE = "node_modules/.cache/dev-token";

/** The server would make a new token at each start, and every reload would lock the host out. */
function lastingToken(): string {
  if (!existsSync(TOKEN_FILE)) {
    mkdirSync(dirname(TOKEN_FILE), { recursive: true });
    writeFileSync(TOKEN_FILE, randomBytes(24).toString("hex"), { mode: 0o600 });
  }
  return readFileSync(TOKEN_FILE, "utf8");
}

if (spawnSync("npm run --silent build", { shell: true, stdio: "inherit" }).status !== 0) {
  console.error("The build failed. It runs again when a file in src/ changes.");
  process.exit(1);
}

// The shell's variables win over those in .env. TextDecoder drops a byte order mark.
if (existsSync(".env")) {
  for (const [name, value] of Object.entries(parseEnv(new TextDecoder().decode(readFileSync(".env")))))
    process.env[name] ??= value;
}

const hasOwnAuth = [...process.argv, ...Object.keys(process.env)].some((name) =>
  /^(--(no-auth|oidc-)|MCP_(AUTH_|NO_AUTH|OIDC_))/.test(name),
);
if (!hasOwnAuth) {
  process.env.MCP_AUTH_TOKEN = lastingToken();
  console.error("Clients need this token. Set it in the terminal where you start your host:");
  console.error(`export MCP_AUTH_TOKEN=${process.env.MCP_AUTH_TOKEN}`);
}
process.env.MCP_HTTP = "true";
process.setSourceMapsEnabled(true);
await import(pathToFileURL("dist/cli.js").href);
