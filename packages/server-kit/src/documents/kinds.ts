const EXTENSIONS = {
  PDF: ["pdf"],
  Word: ["docx", "docm", "dotx", "dotm", "doc"],
  Excel: ["xlsx", "xlsm", "xltx", "xltm", "xlsb", "xls"],
  PowerPoint: ["pptx", "pptm", "ppsx", "ppsm", "potx", "ppt", "pps"],
  OpenDocument: ["odt", "ods", "odp", "ott", "ots", "otp"],
  RTF: ["rtf"],
  EPUB: ["epub"],
  "Jupyter notebook": ["ipynb"],
  zip: ["zip"],
} as const;

export type DocumentKind = keyof typeof EXTENSIONS;

const KINDS = new Map<string, DocumentKind>(
  Object.entries(EXTENSIONS).flatMap(([kind, all]) => all.map((each) => [each, kind as DocumentKind])),
);

/** The file's extension, in lower case and without the dot. */
export const DOCUMENT_EXTENSIONS: readonly string[] = [...KINDS.keys()];

/** Returns the kind of document that a file's name suggests. Use it to decide whether a download is worth making. */
export function kindByName(name: string): DocumentKind | undefined {
  return KINDS.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "");
}

/**
 * Detects a document's kind from its name and its first kilobyte. Returns undefined for any other file. The content
 * takes priority over the name, because programs save HTML as `.xls`, and RTF as `.doc`.
 */
export function documentKind(name: string, head: Uint8Array): DocumentKind | undefined {
  const named = kindByName(name);
  const start = Buffer.from(head.buffer, head.byteOffset, Math.min(head.length, 1024)).toString("latin1");
  if (/^%PDF-\d/.test(start)) return "PDF";
  if (start.startsWith("{\\rtf")) return "RTF";
  if (start.startsWith("PK\x03\x04") || start.startsWith("PK\x05\x06")) {
    return named && !["PDF", "RTF", "Jupyter notebook"].includes(named) ? named : "zip";
  }
  if (named === "PDF" && start.includes("%PDF-")) return named;
  if (named === "Jupyter notebook") return /^(\xEF\xBB\xBF)?\s*\{/.test(start) ? named : undefined;
  const isUtf16 = /^(\xFF\xFE|\xFE\xFF)/.test(start);
  return start.includes("\0") && !isUtf16 ? named : undefined;
}
