// Checks for mistakes that the type checker would catch. Plain JavaScript, tsx and bundlers do no type checking.
import { DefinitionError } from "../base/errors.ts";
import { isObject } from "../base/is-object.ts";
import { didYouMean } from "../base/nearest.ts";
import { checkName, checkProse } from "./host-rules.ts";
import type { Metadata } from "./metadata.ts";

/**
 * The names that other MCP libraries use for our keys. Ignoring such a key would leave a tool without its arguments.
 */
const OTHER_SPELLINGS = {
  inputSchema: "input",
  parameters: "input",
  argsSchema: "input",
  outputSchema: "output",
};

/** Checks what all definitions share. `handler` is the key of the function that this kind must have. */
export function checkDefinition(kind: string, definition: Metadata, handler: string): void {
  checkIsObject(`define${kind}`, definition);
  const { name, title, description, _meta } = definition;
  checkName(kind, name);
  checkProse(`The description of ${name}`, description);
  if (title !== undefined) checkProse(`The title of ${name}`, title);
  if (_meta !== undefined && !isObject(_meta))
    throw new DefinitionError(`The _meta of ${name} must be an object.`);
  if (typeof definition[handler] !== "function") {
    throw new DefinitionError(`${kind} ${name} needs a function called "${handler}".`);
  }
  for (const [theirs, ours] of Object.entries(OTHER_SPELLINGS)) {
    if (theirs in definition && !(ours in definition)) {
      throw new DefinitionError(`${kind} ${name} has the key "${theirs}". Call it "${ours}".`);
    }
  }
}

export function checkIsObject(
  definer: string,
  definition: unknown,
): asserts definition is Record<string, unknown> {
  if (!isObject(definition)) throw new DefinitionError(`${definer} takes one object, such as { name, … }.`);
}

export function checkOneOf(what: string, value: unknown, choices: readonly string[]): void {
  if (typeof value === "string" && choices.includes(value)) return;
  const hint = typeof value === "string" ? didYouMean(value, choices) : "";
  throw new DefinitionError(
    `${what} is ${JSON.stringify(value) ?? "missing"}, and must be one of: ${choices.join(", ")}.${hint}`,
  );
}

export function checkIsArray(what: string, value: unknown): void {
  if (!Array.isArray(value)) throw new DefinitionError(`${what} must be an array.`);
}

/** Checks that each item of a server's list came from `definer`, which always sets the key `marker`. */
export function checkDefinedWith(
  definer: string,
  what: string,
  items: readonly unknown[],
  marker: string,
): void {
  checkIsArray(what, items);
  const index = items.findIndex((item) => !isObject(item) || !(marker in item));
  if (index >= 0)
    throw new DefinitionError(`${what} must all come from ${definer}(), and item ${index + 1} does not.`);
}

export const isZodSchema = (value: unknown) => isObject(value) && "_zod" in value;
