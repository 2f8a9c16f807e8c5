import { listed, quote, ToolError } from "@plugboard/server-kit";
import { columnNames, type Dataset, type Field, type Hints, MAX_COLUMNS } from "./dataset.ts";
import { showLine } from "./header.ts";
import { findLayout, type Layout, ONE_COLUMN } from "./layout.ts";
import { BadQuotes, eachRecord, isBlank } from "./records.ts";
import { Shape } from "./shape.ts";
import type { Source } from "./source.ts";
import { TextColumn } from "./text-column.ts";

/** A CSV or TSV file, as spreadsheets and people save them. */
export async function readDelimited(source: Source, hints: Hints): Promise<Dataset<string[]>> {
  const layout = await findLayout(source, hints);
  if (!layout.header.cells.slice(MAX_COLUMNS).every(isBlank)) {
    throw new ToolError(
      `${source.name} has over ${MAX_COLUMNS} columns, which is the most that a table can.`,
    );
  }
  try {
    return await survey(source, layout, hints);
  } catch (error) {
    // Many programs write tab-separated files with no quoting, and they do not quote the names either.
    const mayBeBare = layout.dialect.delimiter === "\t" && !(await source.start(4)).startsWith('"');
    if (!(error instanceof BadQuotes) || !mayBeBare || hints.quoted !== undefined) throw error;
    return readDelimited(source, { ...hints, quoted: false });
  }
}

async function survey(source: Source, layout: Layout, hints: Hints): Promise<Dataset<string[]>> {
  const { dialect, header, spaced } = layout;
  const firstRow = Math.max(header.row + 1, hints.first_row ?? 0);
  if (firstRow > (hints.last_row ?? Infinity))
    throw new ToolError(`last_row is above row ${firstRow}, where the data starts.`);
  const nulls = new Set(hints.nulls?.map((text) => text.trim()));
  const isNull = (cell: string) => cell === "" || (nulls.size > 0 && nulls.has(cell.trim()));
  const each = (stage: "Checking" | "Importing", visit: (cells: string[], row: number) => void) =>
    eachRecord(source.chunks(stage), dialect, hints.last_row ?? Infinity, (cells, row) => {
      if (row >= firstRow && !cells.every(isBlank))
        visit(spaced ? cells.map((cell) => cell.trimStart()) : cells, row);
    });

  const columns = header.cells.map((name) => new TextColumn(name, hints));
  const shape = new Shape(layout, firstRow, hints);
  await each("Checking", (cells, row) => {
    shape.add(cells, row);
    for (let at = 0; at < cells.length; at++) {
      const cell = cells[at] as string;
      if (!isBlank(cell) && !isNull(cell)) columns[at]?.add(cell, row);
    }
  });
  if (hints.last_row === undefined) shape.refuseFooter();

  const marks = [...new Set(columns.flatMap(({ mark }) => mark ?? []))];
  const convention = { shown: marks.length === 1 ? marks[0] : undefined, ...dialect };
  // Spreadsheets save empty columns beside a table.
  const kept = columns
    .map((column, at) => ({ column, at, name: header.cells[at] as string }))
    .filter(({ column, name }) => !isBlank(name) || column.filled > 0);
  const names = columnNames(kept.map(({ name }) => name));
  const fields = kept.map(({ column, at }, index): Field<string[]> => {
    return {
      name: names[index] as string,
      plan(wanted) {
        const { value, ...plan } = column.plan(convention, wanted);
        // Spaces alone are a value only in text.
        const isText = plan.type === "TEXT" && wanted !== "number";
        const convert = (cell = "") => (isNull(cell) || (!isText && isBlank(cell)) ? null : value(cell));
        return { ...plan, value: (cells) => convert(cells[at]) };
      },
    };
  });
  const notes = [describe(layout), ...shape.notes()];
  return { fields, notes, unnamed: header.row === 0, unit: "Row", each: (visit) => each("Importing", visit) };
}

function describe({ dialect: { delimiter, quoted }, header, above }: Layout): string {
  const separator = delimiter === ONE_COLUMN ? "One column" : `Separated by ${quote(delimiter)}`;
  const names = header.row > 0 ? `names from row ${header.row}` : "no names";
  const leftOut = above.length > 0 ? ` Left out above them: ${listed(above.map(showLine), 5)}.` : "";
  return `${separator}, with ${names}${quoted ? "" : " and quotes taken as text"}.${leftOut}`;
}
