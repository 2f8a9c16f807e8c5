import { fstatSync, type Stats } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { ToolError } from "../base/errors.ts";

/** Copies the owner and mode of an old file to a new one. Returns whether that succeeded. */
export async function copyOwnerAndMode(
  from: Pick<Stats, "uid" | "gid" | "mode">,
  to: FileHandle,
): Promise<boolean> {
  const now = fstatSync(to.fd);
  try {
    // Change the owner first: that clears the set-id bits, and setting the mode first would give the wrong
    // group access.
    if (now.uid !== from.uid || now.gid !== from.gid) await to.chown(from.uid, from.gid);
    if ((now.mode ^ from.mode) & 0o7777) await to.chmod(from.mode & 0o7777);
    return true;
  } catch {
    return false;
  }
}

/**
 * Throws if a file is read-only. An explicit check is needed, because renaming over a file bypasses its
 * permissions, and root ignores them.
 */
export function requireWriteBit(path: string, stats: Stats): void {
  const writeBits = stats.uid === process.getuid?.() ? 0o200 : 0o222;
  if ((stats.mode & writeBits) !== 0) return;
  const mode = (stats.mode & 0o777).toString(8).padStart(4, "0");
  throw new ToolError(`Permission denied: ${path} is read-only (mode ${mode}). Nothing was changed.`);
}
