import { isObject, joined } from "@plugboard/server-kit";
import { branches, propertiesOf, typesOf } from "../arguments/schema.ts";
import type { Tool } from "../host/listing.ts";
import { oneLine } from "./escape.ts";

export function toolHelp({ name, description, inputSchema: schema }: Tool): string {
  const required: unknown[] = isObject(schema) && Array.isArray(schema.required) ? schema.required : [];
  const lines = [...propertiesOf(schema)].flatMap(([key, property]) => {
    const {
      description: about,
      enum: choices,
      default: fallback,
      items,
    } = Object.assign({}, ...branches(property, schema).reverse()) as Record<string, unknown>;
    const fields = [...propertiesOf(items).keys(), ...propertiesOf(property).keys()];
    const facts = [
      (Array.isArray(choices) ? choices.map(String) : typesOf(property, schema)).join("|") || "any",
      fields.length > 0 && `with ${fields.join(" ")}`,
      required.includes(key) && "required",
      fallback !== undefined && `default ${JSON.stringify(fallback)}`,
    ];
    return [
      `  ${oneLine(`${key} (${joined(facts, ", ")})`)}`,
      ...(typeof about === "string" ? [`      ${oneLine(about)}`] : []),
    ];
  });
  return joined([oneLine(name), description, lines.join("\n") || "It takes no arguments."], "\n\n");
}
