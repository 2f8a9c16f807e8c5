import type { Connection } from "../engine/target.ts";
import type { Collisions } from "./collisions.ts";
import type { SchemaObject } from "./objects.ts";
import { rowHash } from "./row-hash.ts";
import { keyColumns, keyEquals, type Shape, storedColumns } from "./shape.ts";
import { type RowChange, TableLog } from "./table-log.ts";

export interface LogSettings {
  /** The name of the temporary table, and the start of its triggers' names. */
  name: string;
  /** Whether to keep the old values. Without them the log can only count. */
  values: boolean;
  /** How to find the rows that REPLACE may delete. Undefined if no REPLACE can run. */
  collisions: Collisions | undefined;
  /** Statements to run for each row that is about to be deleted. */
  onDelete: string;
}

/**
 * A log that temporary triggers fill with each row that is touched. Only this connection sees the triggers,
 * and a savepoint rolls the log back together with the rows.
 */
export class RowLog extends TableLog {
  /** The condition for the new rows that are not `appended`. */
  readonly inserted: string;
  readonly #triggers: string[] = [];

  constructor(db: Connection, table: SchemaObject, shape: Shape, settings: LogSettings) {
    super(db, table, shape, settings);
    this.inserted = `(${keyColumns(shape).join()}) IN (SELECT ${this.keys.join()} FROM temp.${this.name} WHERE was ISNULL)`;
    this.#install(settings);
  }

  changes(): Generator<RowChange> {
    return this.changedEntries("was");
  }

  /** The log's column for a quoted column of the table. A generated column has none. */
  columnFor(column: string): string | undefined {
    return this.values[this.shape.columns.findIndex((each) => each.toLowerCase() === column.toLowerCase())];
  }

  /** The condition that the table's row called `alias` has been there, untouched, since the start. */
  untouched(alias: string): string {
    const same = keyColumns(this.shape, `+${alias}.`).map((value, at) => `log.k${at} = ${value}`);
    return `${this.mayBeOld(`${alias}.`)} AND NOT EXISTS (SELECT 1 FROM temp.${this.name} log WHERE ${same.join(" AND ")})`;
  }

  drop(): void {
    const triggers = this.#triggers.map((name) => `DROP TRIGGER temp.${name};`);
    this.db.exec(`${triggers.join("")} DROP TABLE temp.${this.name}`);
  }

  #install({ collisions, onDelete }: LogSettings): void {
    const { shape, name } = this;
    // These columns have no affinity, so they keep each value in its storage class.
    const keys = shape.keys.map(({ collation }, at) => `k${at} COLLATE ${collation}`);
    const rest = ["was", ...this.values].join();
    this.db.exec(
      shape.rowid === "none"
        ? `CREATE TEMP TABLE ${name} (${keys.join()}, ${rest}, UNIQUE (${this.keys.join()}))`
        : `CREATE TEMP TABLE ${name} (k0 INTEGER PRIMARY KEY, ${rest})`,
    );

    // The OR clause of the user's statement would overrule an OR IGNORE here, but does not overrule an upsert.
    const insert = (rest: string) =>
      `INSERT INTO ${name} ${rest} ON CONFLICT DO NOTHING; SELECT plugboard_logged(changes());`;
    const row = (prefix: string) => {
      const stored = storedColumns(shape, prefix);
      return [
        ...keyColumns(shape, prefix),
        rowHash(stored),
        ...(this.values.length > 0 ? stored : []),
      ].join();
    };
    const newKey = keyColumns(shape, "NEW.");
    const logOld = insert(`VALUES (${row("OLD.")})`);
    const logAbsent = insert(`(${this.keys.join()}) VALUES (${newKey.join()})`);
    const logFound = (condition: string) =>
      insert(`SELECT ${row("")} FROM ${shape.source} WHERE ${condition} AND ${this.mayBeOld("")}`);
    const logNewKey = logFound(keyEquals(shape, newKey)) + logAbsent;

    if (onDelete) this.#trigger("BEFORE DELETE", "1", onDelete);
    if (this.highest === null) return;
    this.#trigger("BEFORE DELETE", this.mayBeOld("OLD."), logOld);
    this.#trigger("BEFORE UPDATE", this.mayBeOld("OLD."), logOld);
    const moved = `NOT (${keyEquals(shape, newKey, "OLD.")})`;
    this.#trigger("BEFORE UPDATE", `${moved} AND ${this.mayBeOld("NEW.")}`, logNewKey);
    this.#trigger("AFTER INSERT", this.mayBeOld("NEW."), logAbsent);
    if (!collisions) return;

    this.#trigger("BEFORE INSERT", this.mayBeOld("NEW."), logNewKey);
    if (collisions.lookups.length + collisions.unsure.UPDATE.length === 0) return;
    // SQLite computes a generated column of NEW from only those columns that a trigger names.
    const logDisplaced = `SELECT ${storedColumns(shape, "NEW.").join()}; ${collisions.lookups.map(logFound).join("")}`;
    let calls = 0;
    this.db.function(`${name}_first_call`, () => Number(calls++ === 0));
    for (const [event, unsure] of Object.entries(collisions.unsure)) {
      this.#trigger(`BEFORE ${event}`, "1", logDisplaced);
      if (unsure.length === 0) continue;
      this.#trigger(`BEFORE ${event}`, `iif(${unsure.join(" OR ")}, ${name}_first_call(), 0)`, logFound("1"));
    }
  }

  #trigger(event: string, when: string, body: string): void {
    const name = `${this.name}_${this.#triggers.length}`;
    this.db.exec(
      `CREATE TEMP TRIGGER ${name} ${event} ON ${this.shape.source} WHEN ${when} BEGIN ${body} END`,
    );
    this.#triggers.push(name);
  }
}
