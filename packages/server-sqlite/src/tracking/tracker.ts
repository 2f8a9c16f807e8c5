import type { Connection } from "../engine/target.ts";
import type { Recorder } from "../history/recorder.ts";
import type { Alteration, Subject } from "../sql/subject.ts";
import { collisions } from "./collisions.ts";
import { DeleteWatch } from "./delete-watch.ts";
import { type Content, FullTextLog, isFullText } from "./full-text-log.ts";
import {
  findTable,
  holdsRows,
  isOpaque,
  isVectorIndex,
  keepsUnindexed,
  readObjects,
  type SchemaObject,
} from "./objects.ts";
import { Reach, type RowAction } from "./reach.ts";
import { defineRowHash } from "./row-hash.ts";
import { RowLog } from "./row-log.ts";
import type { TableLog } from "./table-log.ts";
import { diffSchema } from "./schema-diff.ts";
import { type Shape, shapeOf } from "./shape.ts";
import { givesCounts, Tally } from "./tally.ts";

/**
 * Follows what one transaction does to rows and schema, for the consent questions and for the history.
 * Rows are logged from one change of the schema to the next, so each log has one table definition.
 */
export class Tracker {
  readonly tally: Tally;
  #logged = 0;
  readonly #db: Connection;
  readonly #recorder: Recorder | undefined;
  readonly #saysReplace: boolean;
  readonly #logs = new Map<string, TableLog>();
  readonly #prefix = `plugboard_${Math.random().toString(36).slice(2, 10)}`;
  #schema: Reach | undefined;
  readonly #deletes: DeleteWatch;

  /** `saysReplace` is whether the SQL that will run has the keyword REPLACE. */
  constructor(db: Connection, recorder: Recorder | undefined, saysReplace: boolean) {
    this.#db = db;
    this.#recorder = recorder;
    this.#saysReplace = saysReplace;
    this.tally = new Tally(db);
    this.#deletes = new DeleteWatch(db);
    defineRowHash(db);
    db.function("plugboard_logged", (rows) => void (this.#logged += rows as number));
  }

  /** The rows that triggers have written to the logs, which SQLite counts among the connection's changes. */
  get logged(): number {
    const logs = [...this.#logs.values()];
    return logs.reduce((sum, log) => sum + (log instanceof FullTextLog ? log.logged : 0), this.#logged);
  }

  get #reach(): Reach {
    return (this.#schema ??= new Reach(this.#db));
  }

  get #mayReplace(): boolean {
    return this.#saysReplace || this.#reach.replaces;
  }

  /** Call this before a statement changes rows of `table`, and call what it returns afterwards. */
  changingRows(table: string, actions: readonly RowAction[]): () => void {
    const all = this.#mayReplace ? [...actions, "update" as const, "delete" as const] : actions;
    for (const action of all) for (const each of this.#reach.from(table, action)) this.#watch(each);
    this.#deletes.startStatement();
    return () => {
      for (const [child, parent] of this.#deletes.replacedParents(actions.includes("delete")))
        this.tally.of(child).replacedParent = parent;
    };
  }

  /** The same for a statement that changes the schema. `subject` is the table or column that it drops, if any. */
  changingSchema(subject?: Subject, alteration?: Alteration): () => void {
    this.flush();
    const reach = this.#reach;
    const dropped = subject ? droppedTables(reach, subject) : [];
    for (const table of dropped) this.#recorder?.dropping(table);
    // DROP TABLE deletes the rows first, and foreign keys act on that.
    for (const table of subject?.action === "drop" ? reach.from(subject.table, "delete") : []) {
      if (!dropped.includes(table)) this.#watch(table);
    }
    return () => {
      this.flush();
      const after = readObjects(this.#db);
      const diff = diffSchema(reach.objects, after, alteration);
      const unforeseen = diff.removed.find((object) => holdsRows(object) && !dropped.includes(object));
      if (unforeseen) this.#recorder?.droppedUnrecorded(unforeseen);
      this.#recorder?.schemaChanged(diff, after);
      if (alteration === "drop column") return;
      for (const { type, name } of diff.added) if (type === "table") this.tally.created(name);
      for (const { type, name } of diff.removed) if (type === "table") this.tally.dropped(name);
      for (const [from, to] of diff.altered)
        if (from.name !== to.name) this.tally.renamed(from.name, to.name);
    };
  }

  /** Counts and records what the logs hold, and removes them. */
  flush(): void {
    const logs = [...this.#logs.values()];
    // A full-text index puts off its writes until a savepoint or the commit.
    if (this.#schema?.shadows.size) this.#db.exec("SAVEPOINT flush; RELEASE flush");
    for (const log of logs) this.#read(log);
    if (logs.length > 0)
      this.#recorder?.logsRead(
        this.#reach,
        logs.filter((log) => log instanceof RowLog),
      );
    for (const log of logs) log.drop();
    this.#logs.clear();
    this.#schema = undefined;
  }

  #read(log: TableLog): void {
    const { table, shape, appended } = log;
    const count = this.#db.prepare(`SELECT count(*) FROM ${shape.source} WHERE ${appended}`).pluck();
    const added = count.get() as number;
    const owner = this.#reach.shadows.get(table.name);
    const shown = owner ?? table;
    const isCounted = !owner || givesCounts(table.name, owner);
    const counts = isCounted ? this.tally.countsOf(shown.name, log.highest) : undefined;
    const updated = this.#deletes.takeRtreeEntries(table);
    const section = this.#recorder?.rowsChanged(table, shape);
    for (const change of log.changes()) {
      section?.add(change);
      const [was, now, rowid] = change;
      if (updated && was !== null && now !== null) continue;
      updated?.delete(rowid as bigint);
      counts?.add(change.slice(2, 2 + shape.keys.length), was, now);
    }
    section?.end();
    // An undo runs backwards, and the new rows must go first: they may hold an old row's unique value.
    if (added > 0) this.#recorder?.rowsAdded(table, shape, appended, added);
    if (!counts) return;
    // The coordinates of an R-Tree's entry are not in this table, so any two different hashes stand for them.
    for (const rowid of updated ?? [])
      if (typeof log.highest === "bigint" && rowid <= log.highest) counts.add([rowid], 0, 1);
    counts.inserted += added;
    this.tally.update(shown.name, table.name, counts);
  }

  #watch(table: SchemaObject): void {
    if (this.#logs.has(table.name)) return;
    if (isOpaque(table)) return this.#recorder?.changedUnrecorded(table);
    const [db, owner] = [this.#db, this.#reach.shadows.get(table.name)];
    const shape = this.#recorder ? this.#recorder.shapeOf(table) : shapeOf(db, table.name);
    if (!shape) return;
    // sqlite-vec writes into BLOBs in place, which fires no trigger. So its tables are copied and compared too.
    const isIndex = owner !== undefined && (isFullText(owner) || isVectorIndex(owner));
    // Without a history, only the table that gives the counts is followed.
    if (isIndex && !this.#recorder && !givesCounts(table.name, owner)) return;
    const content = isIndex ? this.#asContent(table, owner) : undefined;
    const name = `${this.#prefix}_${this.#logs.size}`;
    // The driver's defensive mode forbids a trigger on a shadow table. The user's SQL never runs without it.
    db.unsafeMode(owner !== undefined);
    try {
      const log = isIndex
        ? new FullTextLog(db, table, shape, name, content)
        : this.#newRowLog(table, shape, name);
      this.#logs.set(table.name, log);
    } finally {
      db.unsafeMode(false);
    }
  }

  /** Whether a trigger is enough to follow a table of a full-text index, and what it needs for that. */
  #asContent(table: SchemaObject, index: SchemaObject): Content | undefined {
    // A contentless index overwrites the columns that it keeps, with REPLACE.
    if (!/_content$/i.test(table.name) || keepsUnindexed(index)) return undefined;
    if (!this.#recorder) return {};
    const sizes = findTable(this.#reach.objects, `${index.name}_docsize`);
    if (!sizes || !this.#reach.shadows.has(sizes.name)) return undefined;
    // Logs are read in the order in which they were opened, so this one is complete when it is needed.
    this.#watch(sizes);
    return { sizes: this.#logs.get(sizes.name) as FullTextLog };
  }

  #newRowLog(table: SchemaObject, shape: Shape, name: string): RowLog {
    const [db, reach] = [this.#db, this.#reach];
    const isShadow = reach.shadows.has(table.name);
    // The script's own temporary triggers may fire before ours, so new rows are then noted before they exist.
    const early = this.#mayReplace || isShadow || reach.temporary.some(({ type }) => type === "trigger");
    return new RowLog(db, table, shape, {
      name,
      values: this.#recorder !== undefined,
      collisions: early ? collisions(db, shape, [...reach.objects, ...reach.temporary]) : undefined,
      onDelete: isShadow
        ? this.#deletes.onRtreeDelete(table)
        : this.#mayReplace
          ? this.#deletes.onDelete(table, reach)
          : "",
    });
  }
}

/** The tables whose stored rows go when `subject` is dropped. */
function droppedTables(reach: Reach, { schema, table }: Subject): SchemaObject[] {
  const isTemporary = schema === undefined ? findTable(reach.temporary, table) : !/^main$/i.test(schema);
  if (isTemporary) return [];
  return [table, ...reach.shadowsOf(table)]
    .flatMap((name) => findTable(reach.objects, name) ?? [])
    .filter(holdsRows);
}
