import type { Hash } from "node:crypto";
import { nodeCrypto } from "@plugboard/server-kit";
import type { OpenFile } from "@plugboard/server-kit/files";
import type { Content } from "../writing/bytes.ts";
import { survey } from "./survey.ts";
import type { Item, Tree } from "./tree.ts";

// Fingerprints show whether a file or folder has changed. They leave out times and inodes, because undoing a later
// change alters both. The history stores fingerprints, so changing how they are made changes its format.

const END_BYTES = 1024 * 1024;
const GLANCE = { items: 20_000, files: 2000, bytes: 32 * 1024 * 1024 };

/** Loaded on first use, as it would slow the start. */
export const sha256 = (): Hash => nodeCrypto().createHash("sha256");

/** The same as `digestOf`, and quicker for bytes that are already in memory. */
export const digestOfBytes = (bytes: Buffer) => nodeCrypto().hash("sha256", bytes);

export async function digestOf(content: Content): Promise<string> {
  const hash = sha256();
  for await (const bytes of content) hash.update(bytes);
  return hash.digest("hex");
}

/** Hashes a tree's names, modes, link targets and file contents. */
export async function fingerprint({ items, content }: Tree): Promise<string> {
  const hash = sha256();
  for (const item of items) {
    const body = item.type === "file" ? await digestOf(content(item)) : item.target;
    hash.update(JSON.stringify([item.name, item.type, item.type === "link" ? 0 : item.mode & 0o777, body]));
  }
  return hash.digest("hex");
}

export function fileFingerprint({ mode }: { mode: number }, content: Content): Promise<string> {
  return fingerprint({ items: [{ name: "", type: "file", mode } as Item], content: () => content });
}

/** Hashes a file's mode and the last 1 MiB before `end`. That is enough to undo an append, which only truncates. */
export function endFingerprint(file: OpenFile, end: number): Promise<string> {
  return fileFingerprint(file.stats, file.chunks(Math.max(0, end - END_BYTES), end));
}

/**
 * Hashes the tree at `path` at a bounded cost: names, sizes, and the content of the first files. A move uses this,
 * because it must not read everything that it moves, and because undoing a move destroys nothing.
 * Modes are left out, as another device may not keep them. Undefined if nothing is there.
 */
export async function roughFingerprint(path: string, signal: AbortSignal): Promise<string | undefined> {
  const { items, content } = await survey(path, { signal, glance: GLANCE.items });
  const hash = sha256();
  let { files, bytes } = GLANCE;
  for (const item of items) {
    hash.update(JSON.stringify([item.name, item.type, item.size, item.target]));
    if (item.type !== "file" || item.size > bytes || files-- <= 0) continue;
    bytes -= item.size;
    // A file that is unreadable, or being written, can still be moved.
    hash.update(await digestOf(content(item)).catch(() => ""));
  }
  signal.throwIfAborted();
  return items.length > 0 ? hash.digest("hex") : undefined;
}
