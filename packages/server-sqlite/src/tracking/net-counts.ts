import type { SqlValue } from "../sql/values.ts";

export interface Counts {
  inserted: number;
  rewritten: number;
  deleted: number;
}

/** A row's hash, or null where there is no row. */
type State = number | null;

/** This bounds the memory. A row beyond it counts again each time that a later log has it. */
const REMEMBERED_ROWS = 100_000;

const kindOf = (was: State, now: State) =>
  was === null ? "inserted" : now === null ? "deleted" : "rewritten";

/**
 * Counts each row of one table once, from its first state in a call to its last. A script that changes
 * the schema has several logs for the table, and the same row may be in more than one of them.
 */
export class NetCounts implements Counts {
  inserted = 0;
  rewritten = 0;
  deleted = 0;
  readonly #seen = new Map<string, [first: State, last: State]>();
  readonly #highest: bigint | null | undefined;

  /** `highest` is that of the table's first log: see `TableLog.highest`. */
  constructor(highest: bigint | null | undefined) {
    this.#highest = highest;
  }

  add(key: readonly SqlValue[], was: State, now: State): void {
    const id = key.map((part) => typeof part + (Buffer.isBuffer(part) ? part.toString("hex") : part)).join();
    const seen = this.#seen.get(id);
    // A row that an earlier log counted as appended has no entry.
    const wasAppended = was !== null && (seen ? seen[1] === null : this.#isNew(key));
    const [first, last] = wasAppended ? [null, was] : (seen ?? [was, was]);
    if (first !== last) this[kindOf(first, last)]--;
    if (first !== now) this[kindOf(first, now)]++;
    if (seen || this.#seen.size < REMEMBERED_ROWS) this.#seen.set(id, [first, now]);
  }

  #isNew([rowid]: readonly SqlValue[]): boolean {
    return this.#highest === null || (this.#highest !== undefined && (rowid as bigint) > this.#highest);
  }
}
