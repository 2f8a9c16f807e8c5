import { type Encoding, encodingOf, NotText, type OpenFile } from "@plugboard/server-kit/files";
import { archiveKind } from "./archive-kinds.ts";

/** As far as git looks for a NUL byte. */
export const SNIFF_BYTES = 8000;

/** Ends the refusal of a binary file. A caller that has named an encoding is not asked for one again. */
export const utf16Advice = (asked: string | undefined) =>
  asked ? "" : ' If it is UTF-16 text without a byte order mark, give `encoding`: "utf-16le".';

/** An open file with its encoding, and where its lines break. */
export class TextFile {
  readonly file: OpenFile;
  readonly encoding: Encoding;
  /** "\n", which also ends a CRLF line, or "\r" in a file that has nothing else. */
  readonly newline: string;
  /** `newline` as it is stored. Its length is the encoding's unit. */
  readonly #stored: Buffer;

  private constructor(file: OpenFile, encoding: Encoding) {
    this.file = file;
    this.encoding = encoding;
    const [lf, cr] = [encoding.encode("\n"), encoding.encode("\r")];
    // The head's last unit does not count, as it could be half of a CRLF.
    const inHead = file.size > file.head.length ? file.head.subarray(0, -cr.length) : file.head;
    const onlyCr = find(file.head, lf, 0) === -1 && find(inHead, cr, 0) !== -1;
    [this.newline, this.#stored] = onlyCr ? ["\r", cr] : ["\n", lf];
  }

  static async of(file: OpenFile, asked?: string): Promise<TextFile> {
    const text = new TextFile(file, await encodingOf(file.path, file.head, asked));
    // Decoded as UTF-16, an archive would give away the bytes of any withheld file in it.
    const archive = archiveKind(file.head);
    if (archive)
      throw new NotText(
        `${file.path} is a binary file (${archive}). To read what is in it, unpack it first.`,
      );
    if (text.unit === 1 && file.head.subarray(0, SNIFF_BYTES).includes(0))
      throw new NotText(`${file.path} is a binary file: use read_media_file.${utf16Advice(asked)}`);
    return text;
  }

  get unit(): number {
    return this.#stored.length;
  }

  /** Where the text begins. */
  get start(): number {
    return this.encoding.bom.length;
  }

  decode(bytes: Buffer, cut = false): string {
    try {
      return this.encoding.decode(bytes, cut);
    } catch (error) {
      throw new NotText(`${(error as Error).message} If it is not text, use read_media_file.`);
    }
  }

  /** Passes up to `most` line breaks in `bytes`, which starts on a unit. `end` is just after the last. */
  passLines(bytes: Buffer, most: number): { count: number; end: number } {
    let count = 0;
    let end = 0;
    for (; count < most; count++) {
      const at = find(bytes, this.#stored, end);
      if (at === -1) break;
      end = at + this.unit;
    }
    return { count, end };
  }
}

/** In UTF-16 and UTF-32 the same bytes can also straddle two other characters. */
function find(bytes: Buffer, unit: Buffer, from: number): number {
  if (unit.length === 1) return bytes.indexOf(unit[0] as number, from);
  let at = bytes.indexOf(unit, from);
  while (at !== -1 && at % unit.length !== 0) at = bytes.indexOf(unit, at + 1);
  return at;
}
