import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { errorCode } from "@plugboard/server-kit/files";
import Sqlite from "better-sqlite3";
import type { Statement } from "../sql/statements.ts";
import { regexp } from "./regexp.ts";

export type Connection = Sqlite.Database;

/** A database file, and how to open it. */
export interface Target {
  path: string;
  immutable: boolean;
  /** How long to wait for another connection's lock. */
  lockWaitMs: number;
}

/** An open connection keeps others from changing the journal mode, and on Windows from removing the file. */
export const KEEP_MS = 500;

/** A query that has passed as a read. */
export interface Compiled {
  query: string;
  statement: Statement;
  prepared: Sqlite.Statement;
}

interface Kept {
  db: Connection;
  stamp: string;
  /** The last query, for when it comes again with other parameters or for its next page. */
  last?: Compiled;
  timer: NodeJS.Timeout;
}

/**
 * A writer is opened for one call. A reader is kept for a moment, since opening parses the whole
 * schema, and nothing that may run on it can change its state.
 */
export class Connections {
  readonly #readers = new Map<string, Kept>();
  #inUse: Kept | undefined;

  reader(target: Target): Connection {
    return loadSchema(this.#reader(target).db);
  }

  /** SQLite compiles a query again as it runs, if the schema has changed. It does not for EXPLAIN or a pragma. */
  compiled(target: Target, query: string, compile: (db: Connection) => Compiled): Compiled {
    const kept = this.#reader(target);
    if (kept.last?.query === query) return kept.last;
    const compiled = compile(kept.db);
    const { explained, verb } = compiled.statement;
    return explained || verb === "PRAGMA" ? compile(loadSchema(kept.db)) : (kept.last = compiled);
  }

  /** The caller closes it. */
  writer(target: Target): Connection {
    this.#close(target.path);
    // In WAL mode this build would otherwise report a commit before it is on disk.
    return open(target, false, "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL");
  }

  /** Ends a call's use of its reader. */
  release(): void {
    this.#inUse?.timer.refresh();
    this.#inUse = undefined;
  }

  #reader(target: Target): Kept {
    const { path } = target;
    // A file that was replaced, or copied over, is another database.
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    if (this.#readers.get(path)?.stamp !== stamp) this.#close(path);
    return (this.#inUse = this.#readers.get(path) ?? this.#keep(target, stamp));
  }

  #keep(target: Target, stamp: string): Kept {
    const db = openReader(target);
    const timer = setTimeout(() => kept === this.#inUse || this.#close(target.path), KEEP_MS);
    const kept: Kept = { db, stamp, timer };
    this.#readers.set(target.path, kept);
    return kept;
  }

  #close(path: string): void {
    const kept = this.#readers.get(path);
    this.#readers.delete(path);
    if (kept === this.#inUse) this.#inUse = undefined;
    clearTimeout(kept?.timer);
    kept?.db.close();
  }
}

const LOAD_SCHEMA = "SELECT 1 FROM sqlite_schema LIMIT 1";
const loadSchema = (db: Connection) => db.exec(LOAD_SCHEMA);

function openReader(target: Target): Connection {
  const attempt = () => open(target, true, `PRAGMA query_only = ON; ${LOAD_SCHEMA}`);
  try {
    return attempt();
  } catch (error) {
    if (errorCode(error) !== "SQLITE_READONLY_ROLLBACK") throw error;
    // A killed writer left its journal. Until a writable connection has rolled that back, none can read.
    open(target, false, LOAD_SCHEMA).close();
    return attempt();
  }
}

function open({ path, immutable, lockWaitMs }: Target, readonly: boolean, setup: string): Connection {
  const uri = `${pathToFileURL(path).href}${immutable ? "?immutable=1" : ""}`;
  const db = new Sqlite(uri, { readonly, fileMustExist: true, timeout: lockWaitMs });
  try {
    return db.function("regexp", { deterministic: true, safeIntegers: true }, regexp()).exec(setup);
  } catch (error) {
    db.close();
    throw error;
  }
}
