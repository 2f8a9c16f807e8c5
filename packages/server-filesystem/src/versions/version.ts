import type { Stats } from "node:fs";
import type { OpenFile } from "@plugboard/server-kit/files";
import { digestOf, digestOfBytes } from "../trees/fingerprint.ts";
import { type Content, rangeOf } from "../writing/bytes.ts";

/** Reading a page of a longer file must not cost a pass through all of it. */
const HASHED_BYTES = 256 * 1024;

/**
 * Identifies a file's content. A digest is not misled by a save that changes nothing, or by one that keeps the size
 * and time. A long file is known by its size and time, which a move and a restore keep.
 */
export async function versionOf(
  { size, mtimeMs }: Pick<Stats, "size" | "mtimeMs">,
  content: Content,
): Promise<string> {
  return size > HASHED_BYTES ? `${size} ${Math.round(mtimeMs)}` : digestOf(content);
}

export async function versionOfFile(file: OpenFile): Promise<string> {
  if (file.size === file.head.length && file.size <= HASHED_BYTES) return digestOfBytes(file.head);
  return await versionOf({ size: file.size, mtimeMs: file.stats.mtimeMs }, rangeOf(file));
}
