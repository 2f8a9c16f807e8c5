import { lstat, opendir } from "node:fs/promises";
import { dirname } from "node:path";
import { foldersAbove, type Sandbox, Staging } from "@plugboard/server-kit/files";
import { removeIfEmpty } from "../trees/remove.ts";
import { type Entry, keyOf } from "./entry.ts";
import type { History } from "./history.ts";
import { readAll } from "./lookup.ts";

// A folder that was made for one change may by now hold the files of others. So it is noted when that change is
// undone, and goes with whichever undo empties it.

/** Another folder that later takes the same path must stay. */
async function identityOf(path: string): Promise<string | undefined> {
  const stats = await lstat(path).catch(() => undefined);
  return stats && `${stats.ino}:${stats.birthtimeMs}`;
}

/** It never fails: the undo has been made by now, and an empty folder is no reason to say otherwise. */
export async function noteLeftover(history: History, path: string, signal: AbortSignal): Promise<void> {
  const identity = (await identityOf(path)) ?? "";
  await using pending = await history
    .begin({ kind: "leftover", verb: "create", path, identity }, signal)
    .catch(() => undefined);
  await pending?.done();
}

/** Removes the noted folders above `path` that are empty. */
export async function clearLeftovers(history: History, sandbox: Sandbox, path: string): Promise<void> {
  // Listing the history costs far more than this look. It comes after the look, to see another server's notes too.
  if (await holdsSomething(dirname(path))) return;
  const entries = await history.entries();
  for (const folder of foldersAbove(path)) {
    const notes = await notesOf(history, entries, folder);
    if (notes.length === 0 || sandbox.leadsToRoot(folder) || !(await removeIfEmpty(folder, true))) return;
    await history.store.remove(notes);
  }
}

/** Anything but unfinished writes. It reads no further than the first such name. */
async function holdsSomething(folder: string): Promise<boolean> {
  try {
    for await (const { name } of await opendir(folder)) if (!Staging.isNamed(name)) return true;
  } catch {
    // It may be gone, and then its notes have to go too.
  }
  return false;
}

async function notesOf(history: History, entries: readonly Entry[], folder: string): Promise<Entry[]> {
  const key = keyOf(folder);
  const identity = await identityOf(folder);
  const named = entries.filter(({ keys }) => keys[0] === key);
  const notes: Entry[] = [];
  for await (const { entry, change } of readAll(history, named)) {
    if (change?.kind === "leftover" && (identity === undefined || change.identity === identity))
      notes.push(entry);
  }
  return notes;
}
