import { ToolError } from "../base/errors.ts";
import { joined } from "../base/wording.ts";
import type { DocumentKind } from "./kinds.ts";

const MB = 1024 * 1024;

export const documentLimits = {
  fileBytes: 100 * MB,
  /** The unpacked size of one zip entry, or of all the XML parts of an office file together. */
  unpackedBytes: 100 * MB,
  zipEntries: 100_000,
  textChars: 32 * MB,
  /** The time limit for one conversion. */
  seconds: 30,
  /** Resident memory of a converter process. */
  memoryBytes: 1024 * MB,
} as const;

export interface Conversion {
  kind: DocumentKind;
  /** Markdown. A page starts with `## Page 2`, a slide with `## Slide 2`, and a sheet with `## Sheet: Name`. */
  text: string;
  /** The content that is missing from the text, such as "2 pictures". */
  leftOut: string[];
  /** Set if words are likely to be missing, so that a search of the text can miss them. */
  incomplete?: "scanned" | "partly scanned" | "partly unreadable" | undefined;
}

/**
 * The error for a file that cannot be converted to text. `reason` is a short label for use in a list of files.
 * `detail` is the message without the file's name.
 */
export class Unconvertible extends ToolError {
  readonly reason: "damaged" | "encrypted" | "too large" | "unsupported";
  readonly detail: string;

  constructor(reason: Unconvertible["reason"], detail: string, name = "The file") {
    super(`${name} ${detail}`);
    this.reason = reason;
    this.detail = detail;
  }
}

export const damaged = (name?: string) =>
  new Unconvertible("damaged", "is damaged, cut short, or not in the format that its name says.", name);

export const encrypted = (name?: string) =>
  new Unconvertible("encrypted", "is encrypted. Ask for a copy without the password.", name);

export const tooLarge = (why: string, name?: string) =>
  new Unconvertible("too large", `is too large to read as text: ${why}.`, name);

export const megabytes = (bytes: number) => `${bytes / MB} MB`;

/**
 * Returns a note that says what the conversion left out. Always show it with the text, so that nobody mistakes the
 * text for the whole file.
 */
export function conversionNote({ kind, leftOut }: Pick<Conversion, "kind" | "leftOut">): string {
  return joined([
    kind === "zip" ? "This is a list of the zip's files." : `Converted from ${kind} to Markdown.`,
    leftOut.length > 0 && `Left out: ${leftOut.join("; ")}.`,
  ]);
}
