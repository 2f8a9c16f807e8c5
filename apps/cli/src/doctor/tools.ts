import { isObject, listed, MAX_PROSE_BYTES, MAX_QUALIFIED_NAME } from "@plugboard/server-kit";
import type { Table } from "../config/jsonc.ts";
import type { Tool } from "../host/listing.ts";
import { oneLine } from "../terminal/escape.ts";
import { error, type Finding, warning } from "./finding.ts";

const MAX_DEPTH = 32;
const TYPES: unknown[] = ["object", "array", "string", "number", "integer", "boolean", "null"];

/** What hosts are reported to reject, at any depth of a schema. */
const SCHEMA_RULES: [Finding, (schema: Table) => boolean][] = [
  [
    error("schema", 'An array has no "items", which hosts reject'),
    (at) => [at.type].flat().includes("array") && !at.items && !at.prefixItems,
  ],
  [
    error("schema", 'A "type" is not one of JSON Schema\'s'),
    (at) => at.type !== undefined && [at.type].flat().some((type) => !TYPES.includes(type)),
  ],
  [
    error("schema", '"required" is not a list of names'),
    (at) => at.required !== undefined && !Array.isArray(at.required),
  ],
  [
    warning("schema", '"required" names a missing property, which some hosts reject'),
    ({ required, properties }) =>
      Array.isArray(required) &&
      isObject(properties) &&
      required.some((name) => !Object.hasOwn(properties, String(name))),
  ],
  [
    warning("schema", '"$schema" is set, and hosts differ in the drafts that they accept'),
    (at) => "$schema" in at,
  ],
  [
    warning("schema", 'There is a "$ref" or "$defs", which some hosts reject'),
    (at) => "$ref" in at || "$defs" in at,
  ],
  [warning("schema", 'A "type" is a list, which some hosts reject'), (at) => Array.isArray(at.type)],
  [
    warning("schema", "There is a tuple, which some hosts reject"),
    (at) => Array.isArray(at.items) || "prefixItems" in at,
  ],
];

/** One finding for each fault, with the tools that have it. */
export function examineTools(server: string, tools: readonly Tool[]): Finding[] {
  const faults = new Map<string, { finding: Finding; places: string[] }>();
  const seen = new Set<string>();
  for (const tool of tools) {
    for (const [finding, path] of faultsOf(server, tool, seen.has(tool.name))) {
      const fault = faults.get(finding.message) ?? { finding, places: [] };
      fault.places.push(oneLine(path ? `${tool.name} (${path})` : tool.name));
      faults.set(finding.message, fault);
    }
    seen.add(tool.name);
  }
  return [...faults.values()].map(({ finding, places }) => ({
    ...finding,
    message: `${finding.message}: ${listed(places, 5)}.`,
  }));
}

function* faultsOf(
  server: string,
  { name, description, inputSchema, outputSchema }: Tool,
  repeated: boolean,
): Generator<[Finding, string?]> {
  if (repeated) yield [error("name", "A name is used twice")];
  if (!/^[\w-]+$/.test(name))
    yield [warning("name", 'A name holds more than letters, digits, "_" and "-", which some hosts reject')];
  if (server.length + name.length > MAX_QUALIFIED_NAME) {
    yield [
      warning(
        "name",
        `A name is too long for some hosts, at over ${MAX_QUALIFIED_NAME} characters with the server's`,
      ),
    ];
  }
  if (!description?.trim()) yield [warning("text", "There is no description")];
  else if (Buffer.byteLength(description) > MAX_PROSE_BYTES)
    yield [warning("text", "A description is over 2 KB, where some hosts cut it")];

  if (isObject(inputSchema) && ["anyOf", "oneOf", "allOf"].some((key) => key in inputSchema)) {
    yield [error("schema", "The input schema has anyOf, oneOf or allOf at the top, which hosts reject")];
  } else if (!isObject(inputSchema) || inputSchema.type !== "object") {
    yield [error("schema", 'The input schema lacks "type": "object", for which hosts reject the whole list')];
  }
  for (const [rule, broken] of SCHEMA_RULES) {
    const place = [...walk(inputSchema, "", 0)].find(([schema]) => broken(schema));
    if (place) yield [rule, place[1]];
  }
  if (outputSchema !== undefined && !isObject(outputSchema))
    yield [error("schema", "The output schema is not a schema")];
}

/** Only where schemas stand: a property may well be named "$ref" or "type", and a default may hold anything. */
function* walk(schema: unknown, path: string, depth: number): Generator<[Table, string]> {
  if (!isObject(schema) || depth > MAX_DEPTH) return;
  yield [schema, path];
  for (const named of [schema.properties, schema.patternProperties, schema.$defs, schema.definitions].filter(
    isObject,
  )) {
    for (const [key, inner] of Object.entries(named))
      yield* walk(inner, path ? `${path}.${key}` : key, depth + 1);
  }
  const { items, prefixItems, additionalProperties, anyOf, oneOf, allOf, not } = schema;
  for (const inner of [items, prefixItems, additionalProperties, anyOf, oneOf, allOf, not].flat())
    yield* walk(inner, path, depth + 1);
}
