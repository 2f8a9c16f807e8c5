import { statSync } from "node:fs";
import type { Connection } from "../engine/target.ts";
import { showName } from "../sql/names.ts";
import { findTable, holdsRows, mentions, readObjects, type SchemaObject } from "../tracking/objects.ts";
import type { Reach } from "../tracking/reach.ts";
import { exact, rowHash } from "../tracking/row-hash.ts";
import type { RowLog } from "../tracking/row-log.ts";
import type { RowChange } from "../tracking/table-log.ts";
import type { SchemaDiff } from "../tracking/schema-diff.ts";
import { keyColumns, type Shape, shapeOf } from "../tracking/shape.ts";
import { diffSnapshots, type Snapshot, takeSnapshot } from "./bookkeeping.ts";
import { dependentsOf, digestObjects, digestRows, writingTriggers } from "./digests.ts";
import { countAdopted, countMended } from "./mended.ts";
import { findOrphans, orphansBeyond } from "./orphan-check.ts";
import { RecordWriter } from "./record-file.ts";
import { numberingOf, rangeAfterVacuum } from "./rowids.ts";
import type { RecordHead, UndoStep } from "./steps.ts";

/** Where and how a worker is to record one write. */
export interface Recording {
  /** The record's file. A dry run has none. */
  path?: string | undefined;
  /** The database's real path. */
  database: string;
  maxBytes: number;
  summary: string;
  replaces?: string | undefined;
}

/** The write cannot be recorded. The message completes "…, because". */
export class Unrecordable extends Error {}

export const tooLarge = (maxBytes: number) =>
  new Unrecordable(`it is too large for the undo history, which holds ${maxBytes / 1e6} MB (--history-mb)`);

/** Up to this many new rows are listed one by one, so that a refusal can name the row that has changed. */
const LISTED_ROWS = 1000;
/** SQLite's limit on the columns of a table or a result. */
const MAX_COLUMNS = 2000;
const ROWS_PER_REPORT = 10_000;

/** Builds the record of one transaction. */
export class Recorder {
  /** See `RecordHead.mended`. */
  mended = 0;
  /** See `RecordHead.rebuilt`. */
  rebuilt: string[] = [];
  readonly #db: Connection;
  readonly #recording: Recording;
  readonly #moving: () => void;
  readonly #file: RecordWriter;
  readonly #steps: UndoStep[] = [];
  readonly #schemaBefore: SchemaObject[];
  readonly #statistics: boolean;
  readonly #before: Snapshot;
  #rows = 0;

  /** `statistics` is whether the write may change ANALYZE's tables. */
  constructor(db: Connection, recording: Recording, moving: () => void, statistics: boolean) {
    this.#db = db;
    this.#recording = recording;
    this.#moving = moving;
    this.#statistics = statistics;
    this.#file = new RecordWriter(recording.path);
    this.#before = takeSnapshot(db, statistics);
    this.#schemaBefore = readObjects(db);
  }

  /** The shape of a table whose old rows are to be kept. */
  shapeOf({ name }: SchemaObject): Shape {
    const shape = this.#addressable(name);
    if (shape.columns.length + shape.keys.length + 2 <= MAX_COLUMNS) return shape;
    throw new Unrecordable(`${showName(name)} has too many columns for the undo history`);
  }

  /** Starts a step of changed rows. No other step may be added until it has ended. */
  rowsChanged({ name, sql }: SchemaObject, shape: Shape): { add(change: RowChange): void; end(): void } {
    const [file, start] = [this.#file, this.#file.bytes];
    const triggers = writingTriggers(this.#db, name);
    return {
      add: (change) => {
        file.add(change);
        if (file.bytes > this.#recording.maxBytes) throw tooLarge(this.#recording.maxBytes);
        if (++this.#rows % ROWS_PER_REPORT === 0) this.#moving();
      },
      end: () => {
        if (file.bytes === start) return;
        const numbering = numberingOf(this.#db, shape);
        this.#steps.push({ kind: "rows", table: name, sql, triggers, start, end: file.bytes, numbering });
      },
    };
  }

  /** Records the `count` rows that meet `where` as new. They are a range of rowids, or the whole table. */
  rowsAdded(table: SchemaObject, shape: Shape, where: string, count: number): void {
    if (count <= LISTED_ROWS) {
      const keys = keyColumns(shape).map(exact).join();
      return this.#copy(
        table,
        shape,
        `SELECT NULL, ${rowHash(shape.columns)}, ${keys} FROM ${shape.source} WHERE ${where}`,
      );
    }
    const end = (which: string) =>
      `(SELECT ${which}(${keyColumns(shape)[0]}) || '' FROM ${shape.source} WHERE ${where})`;
    const ends = () =>
      this.#db
        .prepare(`SELECT ${end("min")}, ${end("max")}`)
        .raw()
        .get() as [string, string];
    const range = shape.rowid === "none" ? undefined : ends();
    const vacuumedRange = rangeAfterVacuum(this.#db, shape, count);
    this.#steps.push({
      kind: "added",
      table: table.name,
      sql: table.sql,
      triggers: writingTriggers(this.#db, table.name),
      range,
      vacuumedRange,
      ...digestRows(this.#db, shape, where),
    });
  }

  /** Copies the rows that meet `where`, which are about to be deleted. */
  deleting(table: SchemaObject, where: string): void {
    const shape = this.shapeOf(table);
    const values = [...keyColumns(shape), ...shape.columns].map(exact).join();
    this.#copy(
      table,
      shape,
      `SELECT ${rowHash(shape.columns)}, NULL, ${values} FROM ${shape.source} WHERE ${where}`,
    );
  }

  dropping(table: SchemaObject): void {
    this.deleting(table, "1");
    this.mended += orphansBeyond(findOrphans(this.#db, ({ child }) => child === table.name)).total;
  }

  /** Call this if a table has gone without a call of `dropping`. */
  droppedUnrecorded({ name }: SchemaObject): never {
    throw new Unrecordable(`SQLite also drops ${showName(name)}, which the statement does not name`);
  }

  changedUnrecorded({ name }: SchemaObject): never {
    throw new Unrecordable(`${showName(name)} belongs to an extension, whose changes cannot be recorded`);
  }

  logsRead(reach: Reach, logs: readonly RowLog[]): void {
    this.mended += countMended(this.#db, reach, logs);
  }

  /** `objects` is the schema after the change. */
  schemaChanged(diff: SchemaDiff, objects: readonly SchemaObject[]): void {
    if (diff.added.length + diff.removed.length + diff.altered.length === 0) return;
    const dependents = dependentsOf(diff, objects).map((object) => digestObjects([object]));
    this.#steps.push({ kind: "schema", ...diff, dependents });
    for (const { type, name } of [...diff.added, ...diff.altered.map(([, after]) => after)]) {
      if (type === "table" && this.#wasMissingParent(name))
        this.mended += countAdopted(this.#db, name, (child) => !!findTable(this.#schemaBefore, child));
    }
    for (const table of diff.added.filter(holdsRows)) {
      const shape = this.#addressable(table.name);
      const count = this.#db.prepare(`SELECT count(*) FROM ${shape.source}`).pluck().get() as number;
      if (count > 0) this.rowsAdded(table, shape, "1", count);
    }
  }

  /** Writes the record to disk, unless the transaction has changed nothing. Call it just before the commit. */
  async seal(unrecorded?: string): Promise<void> {
    const { database, summary, replaces } = this.#recording;
    const bookkeeping = diffSnapshots(this.#before, takeSnapshot(this.#db, this.#statistics));
    if (this.#steps.length + bookkeeping.length === 0 && !unrecorded) return;
    const head: RecordHead = {
      summary,
      file: fileId(database),
      unrecorded,
      replaces,
      steps: this.#steps,
      bookkeeping,
      mended: this.mended,
      rebuilt: this.rebuilt,
      schemaBefore: digestObjects(this.#schemaBefore),
      schemaVersion: this.#db.pragma("schema_version", { simple: true }) as number,
    };
    await this.#file.seal(head);
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }

  #wasMissingParent(name: string): boolean {
    const before = this.#schemaBefore;
    return !findTable(before, name) && before.some((each) => each.type === "table" && mentions(each, name));
  }

  #addressable(name: string): Shape {
    const shape = shapeOf(this.#db, name);
    if (shape) return shape;
    throw new Unrecordable(`the columns of ${showName(name)} hide its rowid under all three of its names`);
  }

  #copy(table: SchemaObject, shape: Shape, select: string): void {
    const section = this.rowsChanged(table, shape);
    for (const change of this.#db.prepare(select).raw().safeIntegers().iterate())
      section.add(change as RowChange);
    section.end();
  }
}

export const fileId = (path: string) => String(statSync(path, { bigint: true }).ino);
