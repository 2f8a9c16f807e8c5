import { quote, ToolError } from "@plugboard/server-kit";
import type { SqlValue } from "../sql/values.ts";
import {
  columnNames,
  type Dataset,
  type DateOrder,
  type Field,
  type Hints,
  MAX_COLUMNS,
  type Plan,
} from "./dataset.ts";
import { Dates } from "./dates.ts";
import { findNesting } from "./json-nesting.ts";
import { type JsonRecord, recordsFrom } from "./json-records.ts";
import { eachToken } from "./json-tokens.ts";
import { fitsReal } from "./numbers.ts";
import type { Source } from "./source.ts";

/** A JSON or JSON Lines file of objects. It has a column for each key that any of them has. */
export async function readJson(source: Source, hints: Hints): Promise<Dataset<JsonRecord>> {
  const nesting = await findNesting(source, hints.json_key);
  const nulls = new Set(hints.nulls);
  const isNull = (value: SqlValue) => nulls.size > 0 && nulls.has(String(value));
  const columns = new Map<string, JsonColumn>();
  const survey = (record: JsonRecord) => {
    for (const [key, value] of record) {
      if (!columns.has(key) && columns.set(key, new JsonColumn(hints.date_order)).size > MAX_COLUMNS) {
        throw new ToolError(
          `${source.name} has over ${MAX_COLUMNS} keys, and a table can have no more columns.`,
        );
      }
      if (!isNull(value)) columns.get(key)?.add(value);
    }
  };
  await eachToken(source.chunks("Checking"), recordsFrom(nesting, survey));
  if (columns.size === 0) {
    const where =
      nesting.key === undefined
        ? ""
        : ` under ${quote(nesting.key)}. To import the whole as one row, give json_key ""`;
    throw new ToolError(`${source.name} is empty: it has no record with a key${where}.`);
  }

  const names = columnNames([...columns.keys()]);
  const fields = [...columns].map(
    ([key, column], index): Field<JsonRecord> => ({
      name: names[index] as string,
      plan() {
        const { value, ...plan } = column.plan();
        const given = (record: JsonRecord) => record.get(key) ?? null;
        return { ...plan, value: (record) => (isNull(given(record)) ? null : value(given(record))) };
      },
    }),
  );
  return {
    fields,
    notes: nesting.note ? [nesting.note] : [],
    unit: "Line",
    each: (visit) => eachToken(source.chunks("Importing"), recordsFrom(nesting, visit)),
  };
}

/** JSON says what each value is, so a column's type only has to be one that converts none. */
class JsonColumn {
  readonly #types = new Set<Plan<never>["type"]>();
  readonly #dates: Dates;
  #hasLong = false;
  #allDigits = true;

  constructor(dateOrder: DateOrder | undefined) {
    this.#dates = new Dates(dateOrder);
  }

  add(value: SqlValue): void {
    if (typeof value === "string") {
      this.#types.add("TEXT");
      this.#dates.add(value);
      this.#allDigits &&= /^-?\d[\d.]*$/.test(value);
    } else if (typeof value === "bigint") {
      this.#types.add("INTEGER");
      this.#hasLong ||= !fitsReal(value);
    } else if (value !== null) this.#types.add(typeof value === "number" ? "REAL" : "BLOB");
  }

  plan(): Plan<SqlValue> {
    const types = [...this.#types].filter(
      (type) => type !== "INTEGER" || this.#hasLong || !this.#types.has("REAL"),
    );
    const { remark, convert } = this.#dates.plan();
    const value = (each: SqlValue) => (typeof each === "string" ? convert(each) : each);
    if (types.length > 1)
      return { type: "", remark: `mixes ${types.sort().join(" and ")}, each kept as it is`, value };
    const digits =
      types[0] === "TEXT" && this.#allDigits ? "its numbers are strings in the file, or too long" : undefined;
    return { type: types[0] ?? "", remark: remark ?? digits, value };
  }
}
