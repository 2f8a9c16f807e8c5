import { buffer } from "node:stream/consumers";
import { didYouMean, isObject, quote } from "@plugboard/server-kit";
import { encodingOf } from "@plugboard/server-kit/files";
import type { Table } from "../config/jsonc.ts";
import { Mistake } from "../failure.ts";
import { branches, propertiesOf } from "./schema.ts";
import { parseExactly, typed } from "./typed.ts";

/** Arguments as typed: what was given as JSON, and what has yet to get its type from a schema. */
export interface Given {
  json: Map<string, unknown>;
  texts: Map<string, string[]>;
}

/** Each word is a JSON object, `-` for one on stdin, `key=value` or `key:=JSON`. */
export async function readArguments(words: readonly string[], signal: AbortSignal): Promise<Given> {
  const given: Given = { json: new Map(), texts: new Map() };
  for (const word of words) {
    if (word === "-" || /^\s*[{[]/.test(word)) {
      const object = parseExactly("The arguments", word === "-" ? await readStdin(signal) : word);
      if (!isObject(object))
        throw new Mistake(
          `The arguments are not a valid JSON object. In a shell, write '{"key": "value"}', or key=value.`,
        );
      for (const [key, value] of Object.entries(object)) given.json.set(key, value);
      continue;
    }
    const [, key, colon, text = ""] = /^([^=]+?)(:?)=(.*)$/s.exec(word) ?? [];
    if (key === undefined) throw new Mistake(`${quote(word)} is neither key=value nor a JSON object.`);
    if (!colon) given.texts.set(key, [...(given.texts.get(key) ?? []), text]);
    else if (given.json.set(key, parseExactly(key, text)).get(key) === undefined) {
      throw new Mistake(`${key}:= must be followed by JSON, not ${quote(text)}.`);
    }
  }
  return given;
}

/** JSON goes as it is. An unknown `key=value` is refused: many servers would drop a misspelt `dryRun` and write. */
export function argumentsFor(given: Given, schema: unknown): Table {
  const properties = propertiesOf(schema);
  const open = branches(schema, schema).find((each) => each.additionalProperties || each.patternProperties);
  const values = [...given.texts].map(([key, texts]) => {
    if (!properties.has(key) && properties.size > 0 && !open) {
      const known = [...properties.keys()];
      throw new Mistake(
        `There is no argument "${key}".${didYouMean(key, known)} The arguments are: ${known.join(", ")}.`,
      );
    }
    return [key, typed(key, texts, properties.get(key) ?? open?.additionalProperties, schema)] as const;
  });
  return Object.fromEntries([...given.json, ...values]);
}

async function readStdin(signal: AbortSignal): Promise<string> {
  signal.addEventListener("abort", () => process.stdin.destroy());
  const bytes = await buffer(process.stdin);
  const { bom, decode } = await encodingOf("stdin", bytes);
  try {
    return decode(bytes.subarray(bom.length));
  } catch {
    throw new Mistake("The arguments on stdin are not UTF-8 text.");
  }
}
