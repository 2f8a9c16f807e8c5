// The package's main entry is UMD, which cannot be bundled.
import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { Mistake } from "../failure.ts";

export type Table = Record<string, unknown>;

/** The object in a file of JSON with comments and trailing commas. Undefined if the file holds no value. */
export function jsonTree(path: string, text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw syntaxError(path, text, errors[0]);
  if (tree && tree.type !== "object") throw new Mistake(`${path} must hold a JSON object.`);
  return tree;
}

export function parseJson(path: string, text: string): Table {
  const tree = jsonTree(path, text);
  return tree ? (structuredClone(getNodeValue(tree)) as Table) : {};
}

/** It names the place and never quotes it, as the line may hold a token. */
function syntaxError(path: string, text: string, { error, offset }: ParseError): Mistake {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const code = printParseErrorCode(error);
  const problem = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  const column = (lines.at(-1) ?? "").length + 1;
  const hint = hintFor(code, text.slice(offset, offset + 1));
  return new Mistake(`${path}:${lines.length}:${column}: not valid JSON: ${problem}.${hint}`);
}

function hintFor(code: string, character: string): string {
  if (/InvalidEscape|InvalidUnicode/.test(code)) return " Write each backslash of a Windows path twice.";
  if (character === "`") return " Remove the Markdown fence around it.";
  if (/['‘’“”]/.test(character)) return ' JSON takes only straight double quotes (").';
  if (/[^\S \t\r\n]|\p{Cf}/u.test(character)) return " There is an invisible character here: type it again.";
  return "";
}
