import { type Budget, counted, ToolError } from "@plugboard/server-kit";
import type { LineIndexes } from "./line-index.ts";
import type { TextFile } from "./text-file.ts";
import type { Span } from "../versions/known-versions.ts";

export interface Range {
  /** The first line, from 1. */
  offset?: number | undefined;
  limit?: number | undefined;
  /** How far into that line to start. */
  skipBytes?: number | undefined;
}

export interface Page {
  text: string;
  span: Span;
  /** Present if the range did not fit: what is shown, and the range that is not. */
  rest?: { shown: string; range: Range };
}

export interface Reading {
  budget: Budget;
  lineIndexes: LineIndexes;
  signal: AbortSignal;
  /** Starts each line with its number and a colon, as a search does. */
  lineNumbers?: boolean | undefined;
}

/** As much of a range of lines as the budget holds. It reads about that much, whatever the file's size. */
export async function readPage(text: TextFile, range: Range, reading: Reading): Promise<Page> {
  const { offset = 1, limit = Infinity, skipBytes = 0 } = range;
  const { budget, lineIndexes, signal } = reading;
  const { file, newline } = text;
  const mark = await lineIndexes.seek(text, offset, signal);
  const start = mark.byte + skipBytes;
  if (mark.line < offset || (start >= file.size && (offset > 1 || skipBytes > 0))) {
    const lines = await lineIndexes.countLines(text, signal);
    throw new ToolError(`That is past the end of ${file.path}, which has ${counted(lines, "line")}.`);
  }

  const window = await file.read(start, (budget.bytes + 4) * text.unit);
  const lines = text.passLines(window, limit);
  const atEnd = lines.count < limit && start + window.length >= file.size;
  const midLine = !atEnd && lines.count === 0;
  const decoded = text.decode(atEnd || midLine ? window : window.subarray(0, lines.end), midLine);
  const { shown, printed } = fitted(decoded, newline, budget, reading.lineNumbers ? offset : undefined);
  // A byte order mark is never shown, and is no part of the text.
  const from = start === text.start ? 0 : start;
  if (shown === decoded && (atEnd || lines.count === limit)) {
    const span = [from, atEnd ? file.size : start + lines.end] as const;
    return { text: range.limit === undefined ? printed : withoutLastBreak(printed), span };
  }

  const whole = shown.split(newline).length - 1;
  const bytes = whole > 0 ? text.passLines(window, whole).end : text.encoding.encode(shown).length;
  const next = {
    offset: offset + whole,
    limit: range.limit && range.limit - whole,
    skipBytes: whole > 0 ? undefined : skipBytes + bytes,
  };
  // `skipBytes` may have passed line breaks, and then the line numbers here are not the file's.
  if (whole > 0 && skipBytes === 0) lineIndexes.remember(text, { line: next.offset, byte: start + bytes });
  const what = whole > 0 ? `Lines ${offset}-${next.offset - 1} are` : `Part of line ${offset} is`;
  return {
    text: printed,
    span: [from, start + bytes],
    rest: {
      shown: `${what} shown, of ${file.isInMemory ? "a text" : "a file"} of ${file.size} bytes.`,
      range: next,
    },
  };
}

/** The last `count` lines, read from the end. If they do not all fit, the latest ones win. */
export async function readTail(text: TextFile, count: number, reading: Reading): Promise<Page> {
  const { budget, lineIndexes, signal } = reading;
  const { file, newline, unit } = text;
  const wanted = (budget.bytes + 4) * unit;
  const start = text.start + Math.max(0, Math.floor((file.size - text.start - wanted) / unit)) * unit;
  const window = await file.read(start, file.size - start);

  // The window's first line is only known to be whole at the start of the file.
  const first = start === text.start ? { count: 1, end: 0 } : text.passLines(window, 1);
  const body = window.subarray(first.count === 1 ? first.end : window.length);
  const breaks = text.passLines(body, Infinity);
  const inBody = breaks.count + (breaks.end < body.length ? 1 : 0);
  const decoded = text.decode(body.subarray(text.passLines(body, inBody - count).end));
  const lines = linesIn(decoded, newline);
  const firstNumber = reading.lineNumbers && (await lineIndexes.countLines(text, signal)) - lines.length + 1;
  const printed = firstNumber ? numbered(lines, firstNumber) : lines;

  const room = budget.less(0);
  const firstShown = printed.findLastIndex((line) => !room.take(line)) + 1;
  const shown = lines.slice(firstShown);
  const result = withoutLastBreak(printed.slice(firstShown).join(""));
  const from = file.size - text.encoding.encode(shown.join("")).length;
  const span = [from === text.start ? 0 : from, file.size] as const;
  if (shown.length === count || (start === text.start && shown.length === lines.length))
    return { text: result, span };

  const total = await lineIndexes.countLines(text, signal);
  const offset = Math.max(1, total - count + 1);
  if (shown.length === 0 && offset === total) return readPage(text, { offset, limit: 1 }, reading);
  const range = { offset, limit: total - shown.length - offset + 1 };
  const what =
    shown.length > 0
      ? `Only the last ${shown.length} of ${total} lines fit.`
      : "The last line is too long to fit.";
  return { text: result, span, rest: { shown: what, range } };
}

const linesIn = (text: string, newline: string) =>
  text === "" ? [] : text.split(new RegExp(`(?<=${newline})`));

const numbered = (lines: string[], first: number) => lines.map((line, index) => `${first + index}:${line}`);

/** The start of `text` that fits, and the same as it is printed: with line numbers if `first` is given. */
function fitted(text: string, newline: string, budget: Budget, first: number | undefined) {
  if (first === undefined) {
    const shown = budget.fit(text, newline);
    return { shown, printed: shown };
  }
  const printed = budget.fit(numbered(linesIn(text, newline), first).join(""), newline);
  const shown = linesIn(printed, newline).map((line) => line.slice(line.indexOf(":") + 1));
  return { shown: shown.join(""), printed };
}

function withoutLastBreak(text: string): string {
  return text.slice(0, text.endsWith("\r\n") ? -2 : /[\r\n]/.test(text.slice(-1)) ? -1 : undefined);
}
