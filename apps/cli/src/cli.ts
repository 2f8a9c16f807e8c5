#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { servers } from "./servers.ts";

const args = process.argv.slice(2);
const server = servers.find(({ name }) => name === args[0]);

if (server) {
  // The server reads its own arguments, as if it had been started directly.
  process.argv.splice(2, 1);
  await import(new URL(`servers/${server.name}/dist/cli.js`, import.meta.url).href);
} else {
  const { main } = await import("./main.ts");
  process.exit(await main(args, process.env, fileURLToPath(new URL("cli.js", import.meta.url))));
}
