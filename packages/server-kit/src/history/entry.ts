import { join } from "node:path";

// A record's file name holds all that is needed to order, find, count and expire it, so servers can share a partition (see
// partition.ts) without an index: ORDER-TICK-EXPIRY-BYTES-STEP-AUTHOR-TAG.STATE

const NAME = /^((\d{14})-\d{20})-(\d+)-(\d+)-([\da-z]+)-([\da-z_]*)-([\da-z_]*)\.(begun|done|undone)$/;

/**
 * `begun`: the change is under way, or its server was killed before, during or just after it.
 * `undone`: the change has been undone, and the record is about to be removed.
 */
export type EntryState = "begun" | "done" | "undone";

/** The fields of a record's file name. */
export interface Entry {
  /** The record's file. */
  path: string;
  /** Stays the same when the state changes. Sorting by it gives the order of the changes. */
  id: string;
  /** The time of the change in milliseconds, or a later time if the clock has been set back. */
  order: number;
  expiry: number;
  bytes: number;
  /** The id of the step, which is all the records of one tool call. */
  step: string;
  /** Who made the change: see `HistoryStore.isOwn`. */
  author: string;
  /** A lookup key that lets the server find records without opening them: digits, lower-case letters and `_`. */
  tag: string;
  state: EntryState;
}

/** `tick` orders the records of one millisecond. It comes from the monotonic clock, which all processes share. */
export function entryId(order: number, tick: bigint = process.hrtime.bigint()): string {
  return `${String(order).padStart(14, "0")}-${String(tick).padStart(20, "0")}`;
}

export function entryName({ id, expiry, bytes, step, author, tag, state }: Omit<Entry, "path" | "order">) {
  return `${[id, Math.round(expiry), bytes, step, author, tag].join("-")}.${state}`;
}

/** Parses a record's file name. Returns undefined for any other file. */
export function parseEntry(folder: string, name: string): Entry | undefined {
  const [, id, order, expiry, bytes, step = "", author = "", tag = "", state] = NAME.exec(name) ?? [];
  if (!id) return undefined;
  return {
    path: join(folder, name),
    id,
    order: Number(order),
    expiry: Number(expiry),
    bytes: Number(bytes),
    step,
    author,
    tag,
    state: state as EntryState,
  };
}

/**
 * A step's id is its time in milliseconds, the letter "s", and a suffix that distinguishes steps with the same time.
 */
export const stepId = (time: number, distinction: string) => `${time}s${distinction}`;

/** When a step began, such as 2025-01-31T09:00:00.123Z. Callers name a step by this. */
export const stepTime = (step: string) => new Date(Number.parseInt(step, 10)).toISOString();
