import { inBatches } from "@plugboard/server-kit";
import type { Folder } from "@plugboard/server-kit/files";
import { type EntryType, printable, TAGS } from "./listing.ts";

const STATS_AT_ONCE = 256;
const UNITS = ["KB", "MB", "GB", "TB"];

interface Sized {
  name: string;
  type: EntryType;
  size: number;
}

/** Only files have a size here. A link's own size is the length of its target's path. */
export function withSizes(folder: Folder, entries: readonly Omit<Sized, "size">[], signal: AbortSignal) {
  async function withSize(entry: Omit<Sized, "size">): Promise<Sized> {
    signal.throwIfAborted();
    const stats = entry.type === "file" ? await folder.stat(entry.name) : undefined;
    return { ...entry, size: stats?.size ?? 0 };
  }
  return inBatches(entries, withSize, STATS_AT_ONCE);
}

export function sizeLine({ name, type, size }: Sized): string {
  return `${TAGS[type]} ${printable(name).padEnd(30)} ${type === "file" ? formatSize(size).padStart(10) : ""}`;
}

export function totals(entries: readonly Sized[]): string {
  const count = (type: EntryType) => entries.filter((entry) => entry.type === type).length;
  const links = count("symlink") > 0 ? `, ${count("symlink")} links` : "";
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  return `Total: ${count("file")} files, ${count("directory")} directories${links}\nCombined size: ${formatSize(bytes)}`;
}

function formatSize(bytes: number): string {
  const power = UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1));
  return power === -1 ? `${bytes} B` : `${(bytes / 1024 ** (power + 1)).toFixed(2)} ${UNITS[power]}`;
}
