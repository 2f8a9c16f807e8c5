#!/usr/bin/env node
import { relative } from "node:path";
import { parseArgs } from "node:util";
import { UsageError } from "@plugboard/server-kit";
import manifest from "../package.json" with { type: "json" };
import { create } from "./create.ts";
import { SOURCES } from "./template.ts";

const USAGE = `Usage: create-plugboard-server NAME [--from ${SOURCES.join("|")}]`;
const HELP = `${USAGE}

Makes an MCP server in the folder NAME, which must be new or empty.
By default it is a small example with two tools, a resource and a prompt.

  --from api      A server in front of a REST API, with a credential, paging and a fake API for tests
  --from SERVER   A copy of one of Plugboard's servers, with its tests
`;

function run(): string {
  const { values, positionals } = parseArgs({
    options: {
      from: { type: "string" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
    allowPositionals: true,
  });
  if (values.help) return HELP;
  if (values.version) return `${manifest.version}\n`;
  const [target, extra] = positionals;
  if (!target || extra !== undefined) throw new UsageError(`Give one name for the new server.\n${USAGE}`);

  const { name, folder } = create(target, values.from?.toLowerCase());
  const path = relative(".", folder);
  const enter = /^\w[\w./-]*$/.test(path) ? path : JSON.stringify(folder);
  const steps = [...(path ? [`cd ${enter}`] : []), "npm install", "npm test"];
  return `Made ${name} in ${folder}. Next:\n\n  ${steps.join("\n  ")}\n\nIts README says how to add it to a host, and links to the guides.\n`;
}

try {
  process.stdout.write(run());
} catch (error) {
  const { message, code = "" } = error as NodeJS.ErrnoException;
  process.stderr.write(`create-plugboard-server: ${message}\n`);
  process.exitCode = error instanceof UsageError || code.startsWith("ERR_PARSE_ARGS") ? 2 : 1;
}
