import type * as z from "zod";
import { ToolError } from "../define/errors.ts";
import type { JsonSchema } from "../schema/json-schema.ts";
import { didYouMean, quote } from "../text/nearest.ts";

/** Across all of a call's arrays and objects, so that validation is quick whatever is sent. */
const MAX_VALUES = 100_000;
const MAX_ISSUES_SHOWN = 5;

/** Validates strictly: a misspelt `dryRun`, at any depth, must not pass for an absent one. */
export function parseArguments(
  owner: { name: string; input: z.ZodObject; inputSchema: JsonSchema },
  values: Record<string, unknown>,
): Record<string, unknown> {
  const refuse = (problem: string) => new ToolError(`Invalid arguments for ${owner.name}: ${problem}`);
  if (countValues(values, MAX_VALUES) > MAX_VALUES) {
    throw refuse(`they hold over ${MAX_VALUES} values. Split the work into several calls.`);
  }
  const misshapen = checkShape(owner.inputSchema, values, "");
  if (misshapen) throw refuse(misshapen);

  const parsed = owner.input.safeParse(values);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const shown = issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => `${path.join(".")}: ${message}`.replace(/^: /, "").slice(0, 300));
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`);
  throw refuse(`${shown.join("; ")}.`);
}

function countValues(value: unknown, most: number): number {
  if (typeof value !== "object" || value === null) return 1;
  let count = 1;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    count += countValues(child, most - count);
    if (count > most) break;
  }
  return count;
}

/** Finds the first unknown key or over-long array. Everything else is zod's to judge. */
function checkShape(schema: JsonSchema, value: unknown, path: string): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const type = Array.isArray(value) ? "array" : "object";

  const branches = (schema.anyOf ?? schema.oneOf)?.filter((branch) => (branch.type ?? type) === type);
  // Zod takes the first branch that fits, and would drop another branch's keys without a word.
  if (branches) return checkShape(branches.find((branch) => fits(branch, value)) ?? {}, value, path);
  if (schema.allOf) {
    const properties = Object.assign(
      {},
      ...schema.allOf.map((part) => part.properties),
    ) as JsonSchema["properties"];
    return checkShape({ type: "object", properties }, value, path);
  }
  if (schema.type !== type) return undefined;
  if (Array.isArray(value) && value.length > (schema.maxItems ?? Infinity)) {
    return `${path} has ${value.length} items, and may have ${schema.maxItems}.`;
  }

  const { properties = {}, additionalProperties = false, items } = schema;
  for (const [key, child] of Object.entries(value)) {
    const known = items ?? (Object.hasOwn(properties, key) ? properties[key] : additionalProperties);
    if (!known) {
      const valid = Object.keys(properties);
      const where = path && ` in ${path}`;
      return `unknown argument ${quote(key)}${where}.${didYouMean(key, valid)} Valid: ${valid.join(", ") || "none"}.`;
    }
    const problem = known === true ? undefined : checkShape(known, child, path ? `${path}.${key}` : key);
    if (problem) return problem;
  }
  return undefined;
}

function fits({ required = [], properties = {} }: JsonSchema, value: object): boolean {
  const given = value as Record<string, unknown>;
  const agrees = ([key, { const: only, enum: choices = only === undefined ? undefined : [only] }]: [
    string,
    JsonSchema,
  ]) => given[key] === undefined || (choices?.includes(given[key]) ?? true);
  return required.every((key) => key in given) && Object.entries(properties).every(agrees);
}
