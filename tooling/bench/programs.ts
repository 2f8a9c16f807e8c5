import { fileURLToPath } from "node:url";

export const built = (server: string) =>
  fileURLToPath(new URL(`../../packages/server-${server}/dist/cli.js`, import.meta.url));

export const OFFICIAL = fileURLToPath(
  import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"),
);
export const DBHUB = fileURLToPath(import.meta.resolve("@bytebase/dbhub"));
