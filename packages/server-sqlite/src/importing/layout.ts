import { ToolError } from "@plugboard/server-kit";
import { type Hints, MAX_COLUMNS } from "./dataset.ts";
import { findHeader, followsGap, isProse, type Line, roleOf, unclearHeader } from "./header.ts";
import { type Dialect, filledIn, isBlank, parse } from "./records.ts";
import { chooseSample, type Sample, SEPARATORS } from "./separator.ts";
import type { Source } from "./source.ts";

export interface Layout {
  dialect: Dialect;
  /** Whether the file was typed with a space after each separator. */
  spaced: boolean;
  /** For a file with no names, a row 0 of blank ones. */
  header: Line;
  above: Line[];
}

const SAMPLE_BYTES = 256 * 1024;
const SAMPLE_LINES = 200;
/** Unicode sets this aside as never being text, so nothing is split at it. */
export const ONE_COLUMN = "\uffff";

/** How a file is separated and where its table starts, by its first lines. */
export async function findLayout(source: Source, hints: Hints): Promise<Layout> {
  const text = await source.start(SAMPLE_BYTES);
  const newline = /\r*\n|\r/.exec(text.replace(/"[^"]*"/g, ""))?.[0] === "\r" ? "\r" : "\n";
  // Excel's own way to state the separator.
  const stated = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(text)?.[1];
  const { delimiter = stated, quoted = true, header_row: headerRow, last_row: lastRow = Infinity } = hints;
  if (/["\r\n\ufeff]/.test(delimiter ?? ""))
    throw new ToolError("A quote or a line end cannot be the delimiter.");
  const firstRow = (headerRow === 0 ? hints.first_row : headerRow) ?? (stated ? 2 : 1);

  function read(separator: string): Sample {
    const dialect = { delimiter: separator, newline, quoted } as const;
    const { records, rest, badAt } = parse(text, dialect, source.endsWithin(SAMPLE_BYTES));
    // A first row of data may be longer than the sample.
    const lines = [...records, ...(records.length < 2 ? [rest.split(separator)] : [])]
      .map((cells, index) => ({ row: index + 1, cells }))
      .filter(({ row, cells }) => row >= firstRow && row <= lastRow && !cells.every(isBlank))
      .slice(0, SAMPLE_LINES);
    return { dialect, lines, badQuotes: badAt !== undefined };
  }

  const chosen = delimiter ? read(delimiter) : chooseSample(SEPARATORS.map(read), headerRow !== undefined);
  let { dialect, lines } = chosen ?? read(ONE_COLUMN);
  if (lines.length === 0 || (headerRow && lines[0]?.row !== headerRow)) {
    const where =
      firstRow > 1 ? `Row ${firstRow} of ${source.name} is empty, or past its first 256 KB` : undefined;
    throw new ToolError(`${where ?? `${source.name} is empty`}.`);
  }
  // Papa takes a quote for the start of a cell only where it follows the separator.
  const wider = `${dialect.delimiter} `;
  const isSpaced = (line: Line) => line.cells.length < 2 || isProse({ ...line, cells: filledIn(line.cells) });
  if (text.includes(`${wider}"`) && lines.slice(0, 2).every(isSpaced)) ({ dialect, lines } = read(wider));

  const header =
    headerRow === undefined ? guessHeader(lines, hints) : headerRow ? (lines[0] as Line) : unnamed(lines);
  const { records, rest } = parse(text, dialect, source.endsWithin(SAMPLE_BYTES));
  // An open quote and too many columns each have a plainer error to come.
  if (header.row > records.length && !rest.includes(newline) && header.cells.length <= MAX_COLUMNS) {
    throw new ToolError(
      `The names in row ${header.row} of ${source.name} run past its first 256 KB. Shorten them.`,
    );
  }
  const spaced = isProse({ ...header, cells: header.cells.filter((cell, at) => at === 0 || cell) });
  return { dialect, spaced, header, above: lines.filter(({ row }) => row < header.row) };
}

function guessHeader(all: readonly Line[], { nulls = [] }: Hints): Line {
  const lines = all.map(({ row, cells }) => ({
    row,
    cells: cells.map((cell) => (nulls.includes(cell) ? "n/a" : cell)),
  }));
  const [top, second] = lines as [Line, Line?];
  const isOneColumn = lines.every(({ cells }) => cells.length === 1);
  if (
    isOneColumn &&
    second &&
    followsGap(lines, 1) &&
    /\S\s+\S/.test(top.cells.join()) &&
    roleOf(lines, 1) !== "data"
  ) {
    throw unclearHeader(top, second);
  }
  const { row } = findHeader(lines);
  return all.find((line) => line.row === row) as Line;
}

function unnamed(lines: readonly Line[]): Line {
  return { row: 0, cells: Array<string>(Math.max(...lines.map(({ cells }) => cells.length))).fill("") };
}
