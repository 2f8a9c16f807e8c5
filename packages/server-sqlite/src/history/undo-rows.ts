import { counted, listed, quote } from "@plugboard/server-kit";
import type { Connection } from "../engine/target.ts";
import { showName, unquoteName } from "../sql/names.ts";
import type { SqlValue } from "../sql/values.ts";
import { findTable, readObjects, type SchemaObject, shadowTables } from "../tracking/objects.ts";
import { EXACT_PARAM, exact, exactParams, rowHash } from "../tracking/row-hash.ts";
import type { RowChange } from "../tracking/table-log.ts";
import { keyColumns, keyEquals, type Shape, shapeOf } from "../tracking/shape.ts";
import type { Counts } from "../tracking/net-counts.ts";
import { Conflict, unlessViolated } from "./conflict.ts";
import { digestRows, inRange, writingTriggers } from "./digests.ts";
import { withoutTriggers } from "./raw-schema.ts";
import type { RecordReader } from "./record-file.ts";
import type { Recorder } from "./recorder.ts";
import { type Mismatch, Rowids } from "./rowids.ts";
import type { AddedStep, RowsStep } from "./steps.ts";

/** What the steps of one undo share. */
export interface Undoing {
  db: Connection;
  record: RecordReader;
  /** Records the undo itself, for a redo. */
  recorder: Recorder | undefined;
  /** Whether SQLite's schema version has changed since the write, as it does with VACUUM. */
  mayBeVacuumed: boolean;
  /** Restarts the query's time limit. Call it after each long step. */
  moving: () => void;
  /** Call it for each row. It calls `moving` from time to time. */
  tick: () => void;
}

const ROWS_NAMED = 5;

/** The name by which the user knows a table: for a shadow table, that of its virtual table. */
const shownName = (db: Connection, table: string) =>
  showName(shadowTables(db, readObjects(db)).get(table)?.name ?? table);

/** The table of a step, which must be defined as it was then. */
function tableOf(db: Connection, step: RowsStep | AddedStep): { table: SchemaObject; shape: Shape } {
  const table = findTable(readObjects(db), step.table);
  const shape = table?.sql === step.sql ? shapeOf(db, table.name) : undefined;
  if (table && shape) return { table, shape };
  throw new Conflict(
    `the table ${showName(step.table)} has been ${table ? "altered" : "dropped or renamed"}`,
  );
}

/** An undo fires no triggers, so whatever a later trigger keeps in step with the table would go stale. */
function refuseLaterTriggers(db: Connection, step: RowsStep | AddedStep): void {
  const later = writingTriggers(db, step.table).find((name) => !step.triggers.includes(name));
  if (later === undefined) return;
  throw new Conflict(
    `the trigger ${showName(later)} has been created on ${showName(step.table)}, and it would miss the rows that the undo changes`,
  );
}

export function undoAdded({ db, recorder, mayBeVacuumed }: Undoing, step: AddedStep): Counts {
  const { table, shape } = tableOf(db, step);
  refuseLaterTriggers(db, step);
  const rowsIn = (range: AddedStep["range"]) => {
    const where = inRange(shape, range);
    return { where, ...digestRows(db, shape, where) };
  };
  const inPlace = rowsIn(step.range);
  const mayHaveMoved = inPlace.digest !== step.digest && mayBeVacuumed && step.vacuumedRange;
  const { where, count, digest } = mayHaveMoved ? rowsIn(step.vacuumedRange) : inPlace;
  if (digest !== step.digest) {
    const how = count === step.count ? "some have been changed" : `there are now ${count}`;
    throw new Conflict(
      `of the ${counted(step.count, "row")} that it added to ${shownName(db, table.name)}, ${how}`,
    );
  }
  recorder?.deleting(table, where);
  withoutTriggers(db, table.name, () => db.exec(`DELETE FROM ${shape.source} WHERE ${where}`));
  return { inserted: 0, rewritten: 0, deleted: count };
}

/** Puts the rows of a step back. `renumbered` is how many of them had to take another rowid. */
export function undoRows(undoing: Undoing, step: RowsStep): Counts & { renumbered: number } {
  const { db, recorder } = undoing;
  const { table, shape } = tableOf(db, step);
  refuseLaterTriggers(db, step);
  const rowids = check(undoing, step, shape);
  const counts = { inserted: 0, rewritten: 0, deleted: 0, renumbered: rowids.fresh };
  const columns = [...(shape.rowid === "hidden" ? keyColumns(shape) : []), ...shape.columns];
  const section = recorder?.rowsChanged(table, recorder.shapeOf(table));

  withoutTriggers(db, table.name, () => {
    const read =
      recorder &&
      db
        .prepare(`SELECT ${shape.columns.map(exact).join()} ${byKey(shape)}`)
        .raw()
        .safeIntegers();
    const remove = db.prepare(`DELETE ${byKey(shape)}`);
    const insert = db.prepare(
      `INSERT OR ABORT INTO ${shape.source} (${columns.join()}) VALUES (${columns.map(() => EXACT_PARAM).join()})`,
    );
    // All rows go before any comes back, since two rows may have swapped their unique values.
    for (const { was, now, key } of changesOf(undoing, step, shape, rowids)) {
      counts[now === null ? "inserted" : was === null ? "deleted" : "rewritten"]++;
      const params = exactParams(key);
      const values = read && now !== null ? (read.get(params) as SqlValue[]) : [];
      section?.add([now, was, ...key, ...values]);
      if (now !== null) remove.run(params);
    }
    unlessViolated(() => {
      for (const { was, key, values } of changesOf(undoing, step, shape, rowids)) {
        if (was !== null) insert.run(exactParams(shape.rowid === "hidden" ? [...key, ...values] : values));
      }
    });
    section?.end();
  });
  return counts;
}

/** Whether every row of a step is as it was before the write. */
export function rowsAreAsBefore(undoing: Undoing, step: RowsStep | AddedStep): boolean {
  const { db } = undoing;
  const { shape } = tableOf(db, step);
  if (step.kind === "added") return digestRows(db, shape, inRange(shape, step.range)).count === 0;
  const hashOf = hasher(db, shape);
  for (const { was, key } of changesOf(undoing, step, shape)) if (hashOf(key) !== was) return false;
  return true;
}

const byKey = (shape: Shape) =>
  `FROM ${shape.source} WHERE ${keyEquals(
    shape,
    shape.keys.map(() => EXACT_PARAM),
  )}`;

function hasher(db: Connection, shape: Shape): (key: SqlValue[]) => number | null {
  const select = db.prepare(`SELECT ${rowHash(shape.columns)} ${byKey(shape)}`).pluck();
  return (key) => (select.get(exactParams(key)) as number | undefined) ?? null;
}

function* changesOf({ record, tick }: Undoing, step: RowsStep, { keys }: Shape, rowids?: Rowids) {
  for (const row of record.rows(step)) {
    const [was, now] = row as RowChange;
    const key = row.slice(2, 2 + keys.length);
    tick();
    yield { was, now, key: rowids?.current(key) ?? key, values: row.slice(2 + keys.length) };
  }
}

/** Refuses if any row is no longer as the write left it. */
function check(undoing: Undoing, step: RowsStep, shape: Shape): Rowids {
  const hashOf = hasher(undoing.db, shape);
  const rowids = new Rowids(undoing.db, shape, undoing.mayBeVacuumed ? step.numbering : undefined);
  const named: Mismatch[] = [];
  let count = 0;
  const note = (mismatch: Mismatch) => ++count <= ROWS_NAMED && named.push(mismatch);

  for (const { was, now, key } of changesOf(undoing, step, shape)) {
    const found = hashOf(key);
    if (found === now) continue;
    if (shape.rowid === "hidden") rowids.lookFor({ key, was, now, found });
    else note({ key, was, now, found });
  }
  for (const mismatch of rowids.resolve(() => changesOf(undoing, step, shape))) note(mismatch);
  if (count === 0) return rowids;

  const encoding = undoing.db.pragma("encoding", { simple: true }) as string;
  const rows = named.map((mismatch) => describeRow(shape, mismatch, encoding));
  const more = count > rows.length ? [`and ${count - rows.length} more`] : [];
  const orMoved = undoing.mayBeVacuumed && step.numbering ? ", or been renumbered by VACUUM" : "";
  throw new Conflict(
    `${counted(count, "row")} of ${shownName(undoing.db, shape.name)} that it touched ${count === 1 ? "has" : "have"} changed${orMoved}: ${listed([...rows, ...more], ROWS_NAMED + 1)}`,
  );
}

function describeRow(shape: Shape, { key, now, found }: Mismatch, encoding: string): string {
  const show = (value: SqlValue | undefined) => {
    if (typeof value === "string") return quote(new TextDecoder(encoding).decode(Buffer.from(value, "hex")));
    return Buffer.isBuffer(value) ? `x'${value.toString("hex", 0, 32)}'` : String(value);
  };
  const parts = shape.keys.map(({ column }, at) => `${showName(unquoteName(column))} = ${show(key[at])}`);
  return `${parts.join(" and ")} (${found === null ? "deleted" : now === null ? "inserted" : "updated"})`;
}
