import { fileURLToPath } from "node:url";

export const built = (server: string) =>
  fileURLToPath(new URL(`../../packages/server-${server}/dist/cli.js`, import.meta.url));

const installed = (entry: string) => fileURLToPath(import.meta.resolve(entry));

export const OFFICIAL = installed("@modelcontextprotocol/server-filesystem/dist/index.js");
export const DBHUB = installed("@bytebase/dbhub");
export const ARCHIVED_GITHUB = installed("@modelcontextprotocol/server-github/dist/index.js");
export const ARCHIVED_SLACK = installed("@modelcontextprotocol/server-slack/dist/index.js");
