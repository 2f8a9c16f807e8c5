import { expect, test } from "vitest";
import * as z from "zod";
import { flagsFor } from "./flags.ts";
import { hostingOptions } from "./hosting-options.ts";
import { parseOptions } from "./parse.ts";

const parse = (values, argv = [], env = {}) =>
  parseOptions(flagsFor(hostingOptions), argv, env, { where: "hub.yaml: ", values }).values;

test("a setting has three spellings, overrides a variable and is overridden by a flag", () => {
  const values = {
    port: 1,
    rate_limit: 2,
    "no-auth": true,
    allowedHosts: ["a", "b"],
    corsOrigins: "http://c",
  };
  expect(parse(values, ["--port", "3"], { MCP_RATE_LIMIT: "4", MCP_MAX_CONCURRENT: "5" })).toMatchObject({
    port: 3,
    rateLimit: 2,
    maxConcurrent: 5,
    noAuth: true,
    allowedHosts: ["a", "b"],
    corsOrigins: ["http://c"],
  });
});

test.for([
  [{ prot: 1 }, /^hub.yaml: prot is not an option.*port/],
  [{ authToken: "x" }, /authToken is a secret: set MCP_AUTH_TOKEN or/],
  [{ rateLimit: 1, rate_limit: 2 }, /rate_limit is given twice/],
  [{ allowedHosts: [] }, /allowedHosts is empty/],
  [{ allowedHosts: null }, /allowedHosts is empty/],
  [{ allowedHosts: [["a"]] }, /must be a plain list/],
  [{ port: [1] }, /must be one value/],
  [{ port: "many" }, /^hub.yaml: port .*expected a number/],
  [{ noAuth: "perhaps" }, /expected true or false/],
])("%j is refused", ([values, problem]) => {
  expect(() => parse(values)).toThrow(problem);
});

test("the error for a missing option names each way to give it", () => {
  const url = flagsFor({ apiUrl: { schema: z.string(), value: "URL", description: "A" } });
  const key = flagsFor({ key: { schema: z.string(), secret: true, description: "B" } });
  const config = { where: "hub.yaml: ", values: {} };
  expect(() => parseOptions(url, [], {})).toThrow(/^--api-url URL is required.*set MCP_API_URL/);
  expect(() => parseOptions(url, [], {}, config)).toThrow(/^hub.yaml: apiUrl is required.*set MCP_API_URL/);
  expect(() => parseOptions(key, [], {}, config)).toThrow(/^MCP_KEY is required.*MCP_KEY_FILE/);
});
