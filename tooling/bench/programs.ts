import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const built = (server: string) =>
  fileURLToPath(new URL(`../../packages/server-${server}/dist/cli.js`, import.meta.url));

export const OFFICIAL = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
);
export const DBHUB = fileURLToPath(import.meta.resolve("@bytebase/dbhub"));
export const ARCHIVED_GITHUB = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-github/dist/index.js"),
);
export const ARCHIVED_SLACK = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-slack/dist/index.js"),
);

/** What the `sqlite3` shell prints for `commands` on the database at `path`. */
export const sqlite3 = (path: string, ...commands: string[]) =>
  execFileSync("sqlite3", [path, ...commands], { encoding: "utf8" });
