import { distinctNames } from "../sql/names.ts";
import type { SqlValue } from "../sql/values.ts";

export type DateOrder = "dmy" | "mdy" | "ymd";

/** What a caller can say about a file, where the file does not say it plainly. */
export interface Hints {
  encoding?: string | undefined;
  delimiter?: string | undefined;
  quoted?: boolean | undefined;
  decimal?: "." | "," | undefined;
  header_row?: number | undefined;
  first_row?: number | undefined;
  last_row?: number | undefined;
  json_key?: string | undefined;
  nulls?: string[] | undefined;
  date_order?: DateOrder | undefined;
}

/** A file that has been read through once, so that a type is chosen by all of a column and not by its start. */
export interface Dataset<Row> {
  fields: Field<Row>[];
  /** Whether the file gives its columns no names, so that only their order can match a table's. */
  unnamed?: boolean;
  /** How the file was read, and what of it is left out. */
  notes: string[];
  /** What the numbers that `each` gives count. */
  unit: "Row" | "Line";
  each(visit: (row: Row, number: number) => void): Promise<void>;
}

export interface Cell {
  text: string;
  row: number;
}

export interface Field<Row> {
  name: string;
  /** `wanted` is what an existing table's column holds. It throws if the file leaves the values in doubt. */
  plan(wanted?: "text" | "number"): Plan<Row>;
}

export interface Plan<Row> {
  /** Empty for a column that mixes types, where SQLite converts nothing. */
  type: "INTEGER" | "REAL" | "TEXT" | "BLOB" | "";
  remark?: string | undefined;
  /** Whether it is TEXT for the sake of cells that may be strays among numbers. */
  strays?: boolean;
  value: (row: Row) => SqlValue;
}

/** In the spelling that a query would have: macOS stores an accent apart from its letter. */
export const columnNames = (given: readonly string[]) =>
  distinctNames(given.map((name) => name.replaceAll("\0", "").trim().normalize()));

/** SQLite's own limit. */
export const MAX_COLUMNS = 2000;
export const MAX_ROW_CHARS = 16 * 1024 * 1024;
