const SIGNATURES = [
  ["gzip", "\x1F\x8B\x08"],
  ["xz", "\xFD7zXZ\0"],
  ["Zstandard", "\x28\xB5\x2F\xFD"],
  ["7z", "7z\xBC\xAF\x27\x1C"],
  ["RAR", "Rar!\x1A\x07"],
] as const;

export type ArchiveKind = "tar" | "bzip2" | (typeof SIGNATURES)[number][0];

/** The kind of archive or compressed file that starts with `head`. A zip is not among them: see `isZip`. */
export function archiveKind(head: Buffer): ArchiveKind | undefined {
  const start = head.toString("latin1", 0, 263);
  // The oldest tar format has no signature. It is known by its header's numbers, which end with a checksum.
  if (/^.{257}ustar[ \0]$|^.{100}[ 0-7\0]{48} *[0-7]{4}/s.test(start) && start.includes("\0")) return "tar";
  if (/^BZh[1-9]1AY&SY/.test(start)) return "bzip2";
  return SIGNATURES.find(([, signature]) => start.startsWith(signature))?.[0];
}
