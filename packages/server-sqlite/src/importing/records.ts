import { ToolError } from "@plugboard/server-kit";
import Papa from "papaparse";
import { MAX_ROW_CHARS } from "./dataset.ts";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
  /** Whether quotes enclose cells. */
  quoted: boolean;
}

export class BadQuotes extends ToolError {}

/** The records of `text`. Unless it is `whole`, its last one may be cut short, and stays in `rest`. */
export function parse(text: string, { delimiter, newline, quoted }: Dialect, whole: boolean) {
  const parser = new Papa.Parser({ delimiter, newline, ...(!quoted && { fastMode: true }) });
  const ended = whole && !text.endsWith(newline) ? text + newline : text;
  const { data: records, errors, meta } = parser.parse(ended, 0, true) as Papa.ParseResult<string[]>;
  // Papa takes one kind of line end, and a file edited on two systems has both.
  if (ended.includes("\r\n")) {
    for (const record of records) {
      const last = record.length - 1;
      if (record[last]?.endsWith("\r")) record[last] = (record[last] as string).replace(/\r\r?$/, "");
    }
  }
  const rest = ended.slice(meta.cursor);
  const bad = errors.find(({ row = 0 }) => row < records.length)?.row;
  return { records, rest, badAt: bad ?? (whole && rest ? records.length : undefined) };
}

/** Visits the records up to `lastRow`, numbered as a spreadsheet numbers its rows. */
export async function eachRecord(
  chunks: AsyncIterable<string>,
  dialect: Dialect,
  lastRow: number,
  visit: (cells: string[], row: number) => void,
): Promise<void> {
  let [row, pending, tried] = [0, "", 0];
  function take(whole: boolean): void {
    const { records, rest, badAt } = parse(pending, dialect, whole);
    for (const cells of records.slice(0, Math.min(badAt ?? Infinity, lastRow - row))) visit(cells, ++row);
    [pending, tried] = [rest, rest.length];
    if (row === lastRow) return;
    if (badAt !== undefined) {
      throw new BadQuotes(
        `Row ${row + 1} has a cell whose opening quote is not closed at its end. A quote inside a quoted cell has to be doubled. If quotes are just text in this file, give quoted: false.`,
      );
    }
    if (rest.length > MAX_ROW_CHARS) {
      throw new BadQuotes(`Row ${row + 1} is over ${MAX_ROW_CHARS} characters long. Is a quote left open?`);
    }
  }
  for await (const chunk of chunks) {
    pending += chunk;
    // A long record is parsed from its start each time, so it is tried only when it has doubled.
    if (pending.length > Math.min(2 * tried, MAX_ROW_CHARS)) take(false);
    if (row === lastRow) return;
  }
  if (pending) take(true);
}

export function isBlank(cell = ""): boolean {
  // This runs for each cell, and the first character settles nearly all.
  const first = cell.charCodeAt(0);
  return !(first > 0x20 && first < 0x80) && cell.trim() === "";
}

export const filledIn = (cells: readonly string[]) => cells.filter((cell) => !isBlank(cell));
