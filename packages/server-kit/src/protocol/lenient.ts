import { isObject } from "../base/is-object.ts";

type Fields = Record<string, unknown>;

/** Some languages write an unset field as `null`, and PHP and Lua write an empty object as `[]`. */
const isUnset = (value: unknown) => value === null || (Array.isArray(value) && value.length === 0);

function without(fields: Fields, drop: (value: unknown, key: string) => boolean): Fields {
  const kept = { ...fields };
  for (const key in kept) if (drop(kept[key], key)) delete kept[key];
  return kept;
}

/**
 * Repairs small mistakes in a client's message, where the meaning is unambiguous. `parse` must parse JSON
 * within the message limits.
 */
export function repairMessage(message: Fields, parse: (text: string) => unknown): Fields {
  const { method } = message;
  if (typeof method !== "string") return without(message, (value) => value === null);
  // A request with a null id stays invalid. Treating it as a notification would leave its sender waiting.
  const mayLackId = method.startsWith("notifications/");
  const repaired = without(message, (value, key) => isUnset(value) && (key !== "id" || mayLackId));
  if (isObject(repaired.params)) repaired.params = repairParams(method, repaired.params, parse);
  return repaired;
}

function repairParams(method: string, sent: Fields, parse: (text: string) => unknown): Fields {
  const params = without(sent, isUnset);
  if (isObject(params._meta)) params._meta = without(params._meta, (value) => value === null);
  if (method !== "tools/call" && method !== "prompts/get") return params;

  // Model APIs hand over a call's arguments as JSON text, and some clients pass that on.
  if (typeof params.arguments === "string") params.arguments = parse(params.arguments.trim() || "{}");
  if (method === "prompts/get" && isObject(params.arguments)) {
    const given = Object.entries(params.arguments).filter(([, value]) => value !== null);
    const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
    params.arguments = Object.fromEntries(given.map(([name, value]) => [name, asText(value)]));
  }
  return params;
}
