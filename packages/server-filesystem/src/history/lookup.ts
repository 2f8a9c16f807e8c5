import { isoTime } from "@plugboard/server-kit";
import { contains, loosely, type Sandbox } from "@plugboard/server-kit/files";
import { type Change, describe, pathsOf } from "./change.ts";
import { type Entry, keyOf } from "./entry.ts";
import type { History } from "./history.ts";
import { ChangeRecord } from "./record.ts";

export interface Known {
  entry: Entry;
  change: Change;
  time: number;
}

/** A record of a finished change that cannot be read. */
interface Damaged {
  entry: Entry;
  change?: undefined;
}

/** The paths that a caller's path can stand for: the name itself and, if that is a link, the file written through it. */
export interface Wanted {
  name: string;
  target: string | undefined;
  /** Whether anything has that very name. If not, the caller may be spelling a deleted one another way. */
  exists: boolean;
}

/** What the records of `entries` say, newest first. */
export async function* readAll(history: History, entries: readonly Entry[]): AsyncGenerator<Known | Damaged> {
  for (const entry of entries.toReversed()) {
    using file = await history.store.open(entry);
    const record = file && ChangeRecord.read(file);
    if (record) yield { entry, change: record.change, time: record.time };
    else if (file && entry.done) yield { entry };
  }
}

/** The latest change of `wanted` among `entries`. */
export async function latest(history: History, entries: readonly Entry[], { name, target, exists }: Wanted) {
  const keys = [name, target ?? name].map(keyOf);
  const alike = (path: string) =>
    process.platform === "linux"
      ? !exists && path.normalize() === name.normalize()
      : loosely(path) === loosely(name);
  const named = entries.filter((entry) => entry.keys.some((key) => keys.includes(key)));
  let second: Known | undefined;
  for await (const known of readAll(history, named)) {
    if (!known.change) return known;
    const { change } = known;
    if (change.kind === "leftover") continue;
    const throughLink = change.path === target && ["write", "edit", "append"].includes(change.verb);
    if (throughLink || pathsOf(change).includes(name)) return known;
    if (pathsOf(change).some(alike)) second ??= known;
  }
  return second;
}

/** The latest of `entries` that touches one of `paths`, or a folder that one is in, or something in one. */
export async function touching(
  history: History,
  entries: readonly Entry[],
  paths: string[],
  sandbox: Sandbox,
) {
  for await (const known of readAll(history, entries)) {
    if (!known.change || known.change.kind === "leftover") continue;
    const overlaps = pathsOf(known.change).some((a) => paths.some((b) => contains(a, b) || contains(b, a)));
    if (overlaps && (await isReachable(sandbox, known.change))) return known;
  }
  return undefined;
}

/** One line for each change that this caller could undo, newest first. */
export async function* recentChanges(
  history: History,
  sandbox: Sandbox,
  signal: AbortSignal,
): AsyncGenerator<string> {
  for await (const known of readAll(history, await history.entries())) {
    signal.throwIfAborted();
    if (!known.change || known.change.kind === "leftover" || !(await isReachable(sandbox, known.change)))
      continue;
    yield `${isoTime(known.time)} ${describe(known.change)}${known.entry.done ? "" : " (may not have finished)"}`;
  }
}

/** The history is shared, so it also holds paths that are not this caller's to know. */
async function isReachable(sandbox: Sandbox, change: Change): Promise<boolean> {
  const paths = await Promise.allSettled(pathsOf(change).map((path) => sandbox.resolve(path, "entry")));
  return paths.every(({ status }) => status === "fulfilled");
}
