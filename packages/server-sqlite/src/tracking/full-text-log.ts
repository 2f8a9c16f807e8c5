// A full-text index cannot have a RowLog. If one of its inner statements fires a trigger and can also fail,
// SQLite opens a savepoint for it. That makes the index flush in the middle of its own write, and crash.
// Any INSERT or REPLACE can fail, and so can a function call. So only a plain DELETE trigger is safe here.
import type { Connection } from "../engine/target.ts";
import type { SchemaObject } from "./objects.ts";
import { rowHash } from "./row-hash.ts";
import { keyColumns, type Shape, storedColumns } from "./shape.ts";
import { type RowChange, TableLog } from "./table-log.ts";

export interface Content {
  sizes?: FullTextLog;
}

export const isFullText = ({ sql }: SchemaObject) => /\bUSING\s+["'`[]?fts[345]\b/i.test(sql ?? "");

/**
 * The log for one shadow table of a full-text index. The index's own tables are copied whole, and compared
 * afterwards. Its content table only needs a copy of each row that is deleted.
 */
export class FullTextLog extends TableLog {
  /** SQL that logs the inserted rows, which no trigger has seen. */
  readonly #logInserted: string;
  readonly #hasTrigger: boolean;

  /**
   * With `content`, a trigger follows the table. Its `sizes` is the log of the `_docsize` table, which has
   * the same rowids and so shows which rows are new. Without that, the log is only good for counting.
   */
  constructor(db: Connection, table: SchemaObject, shape: Shape, name: string, content?: Content) {
    super(db, table, shape, { name, values: true });
    const keys = this.keys.join();
    // A rowid is the faster key, but an INSERT that sets one can fail, so the trigger's log has none.
    const unique = content || shape.rowid === "none" ? `UNIQUE (${keys})` : "PRIMARY KEY (k0)";
    const columns = shape.rowid === "none" ? keys : "k0 INTEGER";
    db.exec(`CREATE TEMP TABLE ${name} (${columns}, present, ${this.values.join()}, ${unique})`);

    const enter = (rows: string) => `INSERT INTO ${name} ${rows} ON CONFLICT DO NOTHING;`;
    const row = (prefix: string) => [...keyColumns(shape, prefix), 1, ...storedColumns(shape, prefix)].join();
    this.#hasTrigger = content !== undefined;
    if (content) {
      db.exec(`CREATE TEMP TRIGGER ${name} BEFORE DELETE ON ${shape.source} WHEN ${this.mayBeOld("OLD.")}
        BEGIN ${enter(`VALUES (${row("OLD.")})`)} END`);
      // The trigger also logs a new row that is deleted again.
      const sizes = content.sizes && `FROM temp.${content.sizes.name} s`;
      this.#logInserted = sizes
        ? `DELETE FROM temp.${name} AS log WHERE NOT EXISTS (SELECT 1 ${sizes} WHERE s.k0 = log.k0 AND s.present);
          INSERT INTO temp.${name} (k0) SELECT k0 ${sizes} WHERE present ISNULL`
        : "";
    } else {
      db.exec(`INSERT INTO temp.${name} SELECT ${row("")} FROM ${shape.source}`);
      this.#logInserted = enter(
        `(${keys}) SELECT ${keyColumns(shape).join()} FROM ${shape.source} WHERE ${this.mayBeOld("")}`,
      );
    }
  }

  /** How many rows its trigger has written. */
  get logged(): number {
    if (!this.#hasTrigger) return 0;
    return this.db.prepare(`SELECT count(*) FROM temp.${this.name}`).pluck().get() as number;
  }

  *changes(): Generator<RowChange> {
    this.db.exec(this.#logInserted);
    const same = storedColumns(this.shape, "t.").map(
      (column, at) => `${column} IS v${at} AND typeof(${column}) = typeof(v${at})`,
    );
    yield* this.changedEntries(
      `iif(present, ${rowHash(this.values)}, NULL)`,
      `NOT EXISTS (SELECT 1 ${this.currentRow} AND present AND ${same.join(" AND ")})`,
    );
  }

  drop(): void {
    this.db.exec(`DROP TRIGGER IF EXISTS temp.${this.name}; DROP TABLE temp.${this.name}`);
  }
}
