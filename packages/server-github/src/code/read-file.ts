import {
  type Budget,
  type Call,
  counted,
  joined,
  limits,
  mediaTypeOf,
  more,
  nodeCrypto,
  type Part,
  ToolError,
} from "@plugboard/server-kit";
import {
  conversionNote,
  convertDocument,
  documentKind,
  Unconvertible,
} from "@plugboard/server-kit/documents";
import { countBreaks } from "@plugboard/server-kit/editing";
import { fenced, oneLine, visible } from "@plugboard/server-kit/remote";
import { textOf } from "./tree.ts";

export interface Range {
  start_line?: number | undefined;
  end_line?: number | undefined;
  cursor?: string | undefined;
}

export interface File {
  path: string;
  sha: string;
  bytes: Buffer;
}

/** Shows a page of a file: its text, a document converted to text, or its bytes. */
export async function showFile(file: File, range: Range, { budget, signal }: Call): Promise<Part[]> {
  const source = textOf(file.bytes);
  const kind = documentKind(file.path, file.bytes);
  // A notebook or an RTF file is text that can be edited, so its source has to stay within reach.
  const hasSource = source !== undefined && kind !== "PDF";
  const asIs = (note?: string) =>
    source === undefined
      ? showBinary(file, budget, note)
      : showText(file, { text: source, note, whole: true }, range, budget);
  if (!kind || (hasSource && (range.start_line ?? range.end_line))) return asIs();
  try {
    const conversion = await convertDocument(file.bytes, file.path, signal);
    const note = joined([
      conversionNote(conversion),
      hasSource && "To edit it, read its source with start_line.",
    ]);
    return showText(file, { text: conversion.text || "(no text)\n", note, whole: !hasSource }, range, budget);
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    return asIs(`It could not be converted to text: it ${error.detail}`);
  }
}

interface Content {
  text: string;
  note: string | undefined;
  /** Whether reading all of `text` counts as reading the file. */
  whole: boolean;
}

/** The blob id lets a caller replace the file, so it is shown only at the end of a read that began at the start. */
function showText(file: File, { text, note, whole }: Content, range: Range, budget: Budget): Part[] {
  const { start_line: first = 1, end_line: last = Infinity, cursor } = range;
  const total = countBreaks(text) + (/[^\n]$/.test(text.slice(-1)) ? 1 : 0);
  const name = oneLine(file.path);
  if (text === "") return [`${name} is empty. blob ${file.sha}`];
  if (first > Math.min(total, last))
    throw new ToolError(`${name} has ${counted(total, "line")}, and none in that range.`);

  // The hash stops a caller from skipping pages, and from continuing in a file that has changed.
  const cursorAt = (at: number) =>
    `${at}.${nodeCrypto().createHash("sha1").update(`${file.sha} ${first} ${at}`).digest("hex").slice(0, 8)}`;
  const from = cursor ? Number.parseInt(cursor) : startOfLine(text, first);
  if (cursor && cursor !== cursorAt(from))
    throw new ToolError(`${name} has changed, or that is not its cursor. Read it again from the start.`);
  const to = startOfLine(text, last + 1);
  const room = budget.less((name.length + (note?.length ?? 0)) * 3 + 500);
  const end = from + fitting(text.slice(from, Math.min(to, from + budget.bytes)), room);
  const shown = visible(text.slice(from, end));

  const lineAt = (at: number) => countBreaks(text, 0, at) + 1;
  const heading = [
    `${name}, lines ${lineAt(from)}-${lineAt(end - 1)} of ${total}`,
    text[from - 1] !== undefined && text[from - 1] !== "\n" && "from the middle of a line",
    !shown.endsWith("\n") && (end === text.length ? "no final newline" : "to the middle of a line"),
  ];
  const page = joined(
    [
      `${joined(heading, ", ")}:`,
      fenced(shown),
      note && oneLine(note),
      whole && first === 1 && end === text.length && `blob ${file.sha}`,
    ],
    "\n",
  );
  return end < to ? [page, more("There is more.", { cursor: cursorAt(end) })] : [page];
}

/** Returns how many characters of `text` fit after hidden ones are escaped, which can make it eight times as long. */
function fitting(text: string, room: Budget): number {
  let [length, left] = [0, room.fit(visible(text)).length];
  for (const character of text) {
    if ((left -= visible(character).length) < 0) break;
    length += character.length;
  }
  return length;
}

function startOfLine(text: string, line: number): number {
  let at = 0;
  for (let number = 1; number < line && at < text.length; number++)
    at = text.indexOf("\n", at) + 1 || text.length;
  return at;
}

/** The kit scales a large image down. Other bytes reach the model as base64, at about a token each. */
async function showBinary({ path, sha, bytes }: File, budget: Budget, note?: string): Promise<Part[]> {
  const mimeType = await mediaTypeOf(bytes);
  const heading = joined(
    [note && oneLine(note), `${oneLine(path)} is not UTF-8 text: ${counted(bytes.length, "byte")}`],
    "\n",
  );
  if (bytes.length <= (mimeType.startsWith("image/") ? limits.sourceImageBytes : budget.tokens * 0.75)) {
    return [`${heading}, blob ${sha}`, { data: bytes, mimeType }];
  }
  // A binary can be replaced without being read. Text in another encoding must not be, so it gets no blob id.
  const isText = !bytes.includes(0) || /^(fffe|feff)/.test(bytes.toString("hex", 0, 2));
  return [
    `${heading}, too many to show. ${isText ? "It is in another encoding, and can only be renamed or deleted." : `blob ${sha}`}`,
  ];
}
