import type { Dirent } from "node:fs";
import { join } from "node:path";
import { counted } from "@plugboard/server-kit";
import type { Folder, Sandbox } from "@plugboard/server-kit/files";

export type EntryType = "file" | "directory" | "symlink";

function typeOf(entry: Dirent): EntryType {
  return entry.isDirectory() ? "directory" : entry.isSymbolicLink() ? "symlink" : "file";
}

export const TAGS: Record<EntryType, string> = { file: "[FILE]", directory: "[DIR]", symlink: "[LINK]" };

export const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);

/** A name with a line break could pass for two entries, so it is shown quoted. */
export function printable(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}

export function withheldNote(count: number): string | undefined {
  return count > 0 ? `Withheld, as secrets or by --deny: ${counted(count, "entry", "entries")}.` : undefined;
}

/** Lists a folder's entries by name, without those that are withheld. The note counts the withheld ones. */
export async function listFolder(sandbox: Sandbox, folder: Folder) {
  const all = await folder.entries();
  const entries = all
    .filter(({ name }) => !sandbox.withholds(join(folder.path, name)))
    .map((entry) => ({ name: entry.name, type: typeOf(entry) }))
    .sort(byName);
  const note = withheldNote(all.length - entries.length);
  return { entries, note: note && `[${note}]` };
}

export function entryLine({ name, type }: { name: string; type: EntryType }): string {
  return `${TAGS[type]} ${printable(name)}`;
}
