import { didYouMean, listed, quote, ToolError } from "@plugboard/server-kit";
import { MAX_COLUMNS } from "./dataset.ts";
import { eachToken, type Token } from "./json-tokens.ts";
import type { Source } from "./source.ts";

/** Where the records are: at the top, as in JSON Lines, in a list there, or in a list under `key`. */
export interface Nesting {
  depth: number;
  key?: string;
  note?: string;
}

/** Follows the keys that lead to a token. It gives them, joined by dots, as a list starts that no other list holds. */
export function listFinder(): (token: Token, depth: number) => string | undefined {
  const keys: string[] = [];
  let listDepth = Infinity;
  return (token, depth) => {
    if (depth > listDepth) return undefined;
    listDepth = token.name === "startArray" ? depth : Infinity;
    if (token.name === "keyValue") keys[depth - 1] = token.value;
    return depth === listDepth ? keys.slice(0, depth).join(".") : undefined;
  };
}

const quoted = (names: readonly string[]) =>
  listed(
    names.map((name) => quote(name)),
    10,
  );

export async function findNesting(source: Source, wanted: string | undefined): Promise<Nesting> {
  const isList = /^\s*\[/.test(await source.start(4096));
  if (isList && wanted) throw new ToolError("json_key does not apply: the file is itself the list.");
  if (isList) return { depth: 1 };
  if (wanted === "" || (wanted === undefined && /\.(jsonl|ndjson)$/i.test(source.name))) return { depth: 0 };

  const { objects, keys, lists } = await surveyFirstObject(source);
  if (wanted === undefined && objects !== 1) return { depth: 0 };
  if (wanted === undefined && lists.size === 0) {
    return {
      depth: 0,
      note: "The file is one object, and so one row. json_each() reads what is nested in it.",
    };
  }
  const outermost = [...lists.keys()].filter((key) => lists.get(key) === Math.min(...lists.values()));
  const [key = "", ...rivals] = wanted === undefined ? outermost : [wanted];
  const depth = lists.get(key);
  if (depth === undefined) {
    throw new ToolError(
      `The file has no list of records under ${quote(key)}.${didYouMean(key, lists.keys())}`,
    );
  }
  if (rivals.length > 0) {
    throw new ToolError(
      `The file has lists under ${quoted([...lists.keys()])}. Give one of them as json_key, or "" to import the whole as one row.`,
    );
  }
  const others = keys.filter((each) => !`${key}.`.startsWith(`${each}.`));
  const leftOut = others.length > 0 ? ` Left out: ${quoted(others)}.` : "";
  return { depth, key, note: `The records are those under ${quote(key)}.${leftOut}` };
}

/** What an API answers is one object, which holds the list of records beside other things. */
async function surveyFirstObject(source: Source) {
  const found = { objects: 0, keys: [] as string[], lists: new Map<string, number>() };
  const listAt = listFinder();
  let opened: string | undefined;
  await eachToken(source.chunks("Checking"), (token, depth) => {
    if (depth === 0 && token.name === "startObject") found.objects++;
    if (found.objects !== 1 || found.keys.length + found.lists.size > MAX_COLUMNS) return;
    if (depth === 1 && token.name === "keyValue") found.keys.push(token.value);
    if (opened !== undefined && token.name === "startObject") found.lists.set(opened, depth);
    if (opened !== undefined && token.name === "endArray") found.lists.set(opened, depth + 1);
    opened = listAt(token, depth);
  });
  return found;
}
