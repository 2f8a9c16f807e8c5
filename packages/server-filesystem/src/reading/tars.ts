import { posix } from "node:path";

const BLOCK_BYTES = 512;

export interface TarContents {
  /** The entries other than folders. Each name is relative and has no `..`. */
  files: { name: string; bytes: Buffer }[];
  /** Whether the tar holds data that is not in `files`: a damaged or sparse entry, or anything after its end mark. */
  hasMore: boolean;
}

/** Reads a tar into memory. A truncated one gives what comes before the cut. */
export async function readTar(tar: Buffer): Promise<TarContents> {
  const { Parser } = await import("tar/parse");
  const entries: { name: string; pieces: Buffer[] }[] = [];
  const seen = { endMark: false, skippedEntry: false };
  const parser = new Parser({
    onReadEntry(entry) {
      const pieces: Buffer[] = [];
      if (entry.type !== "Directory")
        entries.push({ name: posix.normalize(`/${entry.path}`).slice(1), pieces });
      entry.on("data", (piece) => pieces.push(piece));
    },
    onwarn: (code) => (seen.skippedEntry ||= code === "TAR_ENTRY_INVALID"),
  });
  parser.on("ignoredEntry", ({ size }: { size: number }) => (seen.skippedEntry ||= size > 0));
  parser.on("eof", () => (seen.endMark = true));
  const finished = new Promise((resolve) => parser.on("end", resolve).on("error", resolve));

  // The parser stops at the end mark, and does not say where that is. Writing a block at a time finds the place.
  let at = 0;
  while (at < tar.length && !seen.endMark) parser.write(tar.subarray(at, (at += BLOCK_BYTES)));
  parser.end();
  await finished;
  return {
    files: entries.map(({ name, pieces }) => ({ name, bytes: Buffer.concat(pieces) })),
    hasMore: seen.skippedEntry || tar.subarray(at).some((byte) => byte !== 0),
  };
}
