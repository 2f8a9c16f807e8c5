import { lstat, opendir } from "node:fs/promises";
import { dirname } from "node:path";
import { foldersAbove, type Sandbox, Staging } from "@plugboard/server-kit/files";
import { type Entry, markEntry, removeEntries } from "@plugboard/server-kit/history";
import { removeIfEmpty } from "../trees/remove.ts";
import type { History } from "./history.ts";
import { hasRole, keyOf, keysOf, tagOf } from "./keys.ts";
import { readAll } from "./lookup.ts";
import { NewRecord } from "./record.ts";

// A folder that was made for one change may by now hold the files of others. So it is noted when that change is
// undone, and is removed by whichever undo empties it.

/** Tells a folder from another that later takes the same path. */
export async function identityOf(path: string): Promise<string | undefined> {
  // On Windows a new folder can inherit the creation time of the last one of that name, but gets a new 64-bit id.
  if (process.platform === "win32")
    return (await lstat(path, { bigint: true }).catch(() => undefined))?.ino.toString();
  const stats = await lstat(path).catch(() => undefined);
  return stats && `${stats.ino}:${stats.birthtimeMs}`;
}

export async function noteLeftover(history: History, sandbox: Sandbox, path: string): Promise<void> {
  const identity = (await identityOf(path)) ?? "";
  const record = new NewRecord({ change: { kind: "leftover", verb: "create", path, identity } });
  const partition = history.partitionFor(sandbox, path);
  const entry = await partition.newEntry({
    ...history.store.newStep(""),
    tag: tagOf("leftover", [path]),
    bytes: record.bytes,
  });
  await partition.add(entry, (file) => record.writeTo(file));
  await markEntry(entry, "done");
}

/** Removes the noted folders above `path` that are empty. */
export async function clearLeftovers(history: History, sandbox: Sandbox, path: string): Promise<void> {
  // Check the folder first, which is far cheaper than listing the history. In this order, the listing also has
  // the notes of any other server that helped to empty the folder.
  if (await holdsSomething(dirname(path))) return;
  const entries = await history.entries(sandbox);
  for (const folder of foldersAbove(path)) {
    const identity = await identityOf(folder);
    const notes = await notesOf(entries, folder, identity);
    // If it has gone, another undo has just removed it, and may have missed the folder above.
    const stays =
      identity && (notes.length === 0 || sandbox.leadsToRoot(folder) || !(await removeIfEmpty(folder, true)));
    if (stays) return;
    await removeEntries(notes);
  }
}

/** Whether `folder` holds anything besides staging folders. It stops reading at the first such entry. */
async function holdsSomething(folder: string): Promise<boolean> {
  try {
    for await (const { name } of await opendir(folder)) if (!Staging.isNamed(name)) return true;
  } catch {
    // It may be gone, and then its notes have to go too.
  }
  return false;
}

/** The leftover records of `folder`. It has none if a deleted folder was restored into it, since it must then stay. */
async function notesOf(
  entries: readonly Entry[],
  folder: string,
  identity: string | undefined,
): Promise<Entry[]> {
  const key = keyOf(folder);
  const named = entries.filter((entry) => !hasRole(entry, "change") && keysOf(entry)[0] === key);
  const notes: Entry[] = [];
  for await (const { entry, change } of readAll(named)) {
    if (change?.path !== folder) continue;
    if (change.kind === "merged" && change.identity === identity) return [];
    if (change.kind === "leftover" && (identity === undefined || change.identity === identity))
      notes.push(entry);
  }
  return notes;
}
