import { isObject } from "@plugboard/server-kit";
import type { Table } from "../config/jsonc.ts";

const MAX_DEPTH = 8;

/** A schema, and all that it refers to or is a union of. */
export function branches(schema: unknown, root: unknown, depth = 0): Table[] {
  if (!isObject(schema) || depth > MAX_DEPTH) return [];
  const inner = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((list): unknown[] =>
    Array.isArray(list) ? list : [],
  );
  if (typeof schema.$ref === "string") {
    const steps = schema.$ref.split("/").slice(1);
    inner.push(steps.reduce((at, step) => (isObject(at) ? at[step] : undefined), root));
  }
  return [schema, ...inner.flatMap((each) => branches(each, root, depth + 1))];
}

/** The JSON types that a schema allows. None means any. */
export function typesOf(schema: unknown, root: unknown): string[] {
  const types = branches(schema, root).flatMap((each): unknown[] => {
    if (each.type !== undefined) return [each.type].flat();
    return (Array.isArray(each.enum) ? each.enum : "const" in each ? [each.const] : []).map(typeOf);
  });
  return [...new Set(types.map(String))];
}

export const typeOf = (value: unknown) =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;

export function propertiesOf(schema: unknown): Map<string, unknown> {
  return new Map(
    branches(schema, schema).flatMap(({ properties }) =>
      isObject(properties) ? Object.entries(properties) : [],
    ),
  );
}
