import type { Connection } from "../engine/target.ts";
import type { SqlValue } from "../sql/values.ts";
import type { SchemaObject } from "./objects.ts";
import { exact, rowHash } from "./row-hash.ts";
import { keyColumns, keyEquals, type Shape, storedColumns } from "./shape.ts";

/**
 * A row before and after a change: its two hashes (null where there was no row), its key, and its
 * old values if it had any. Key and values are in the form that `exact` gives.
 */
export type RowChange = [was: number | null, now: number | null, ...keyAndValues: SqlValue[]];

/**
 * Keeps the original state of one table's rows in a temporary table, the log. Subclasses create and fill the log.
 * Rows above the table's highest rowid did not exist before, so they need no entry.
 */
export abstract class TableLog {
  readonly table: SchemaObject;
  readonly shape: Shape;
  /** The name of the temporary table. */
  readonly name: string;
  /** The condition for the rows that are new and have no entry. */
  readonly appended: string;
  /** The highest rowid at the start. Null for an empty table, and undefined for one without rowids. */
  readonly highest: bigint | null | undefined;
  protected readonly db: Connection;
  /** The log's columns for a row's key. */
  protected readonly keys: string[];
  /** The log's columns for a row's old values. Empty if the log does not keep them. */
  protected readonly values: string[];

  constructor(db: Connection, table: SchemaObject, shape: Shape, log: { name: string; values: boolean }) {
    this.db = db;
    this.table = table;
    this.shape = shape;
    this.name = log.name;
    this.keys = shape.keys.map((_, at) => `k${at}`);
    this.values = log.values ? shape.columns.map((_, at) => `v${at}`) : [];

    const [key] = keyColumns(shape);
    const last = db.prepare(`SELECT max(${key}) FROM ${shape.source}`).pluck().safeIntegers().get();
    this.highest = shape.rowid === "none" && last !== null ? undefined : (last as bigint | null);
    // `NOT (rowid <= n)` would scan the whole table, so the range is written with `>`.
    this.appended =
      typeof this.highest === "bigint" ? `${key} > ${this.highest}` : `NOT ${this.mayBeOld("")}`;
  }

  /** The rows that differ from their original state, apart from the appended ones. */
  abstract changes(): Generator<RowChange>;

  /** Removes the log and its triggers. */
  abstract drop(): void;

  /** The condition that a row may have existed at the start. `prefix` names the row, as in `OLD.`. */
  protected mayBeOld(prefix: string): string {
    if (this.highest === undefined) return "1";
    return this.highest === null ? "0" : `${keyColumns(this.shape, prefix)[0]} <= ${this.highest}`;
  }

  /** The FROM and WHERE clauses that find the current row, `t`, for the entry `log`. */
  protected get currentRow(): string {
    const logged = this.keys.map((key) => `log.${key}`);
    return `FROM ${this.shape.source} t WHERE ${keyEquals(this.shape, logged, "t.")}`;
  }

  /** Yields the entries that match `condition` and whose row has changed. `oldHash` is SQL for an entry's hash. */
  protected *changedEntries(oldHash: string, condition = "1"): Generator<RowChange> {
    const newHash = `(SELECT ${rowHash(storedColumns(this.shape, "t."))} ${this.currentRow})`;
    const columns = [oldHash, newHash, ...[...this.keys, ...this.values].map(exact)];
    const select = this.db.prepare(`SELECT ${columns.join()} FROM temp.${this.name} log WHERE ${condition}`);
    for (const change of select.raw().safeIntegers().iterate() as Iterable<RowChange>) {
      // A row that did not exist has no old values.
      if (change[0] === null) change.length = 2 + this.keys.length;
      if (change[0] !== change[1]) yield change;
    }
  }
}
