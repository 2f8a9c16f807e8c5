import { quote } from "../base/nearest.ts";
import { ToolError } from "../base/errors.ts";

/** The error for bytes that are not valid text in the expected encoding. */
export class NotText extends ToolError {}

/** A file's text encoding. Decoding and encoding are strict: no character is ever replaced or guessed. */
export interface Encoding {
  name: string;
  /** The file's byte order mark, or nothing. `decode` and `encode` leave it to the caller. */
  bom: Buffer;
  /** With `cut`, an incomplete character at the end of `bytes` is dropped. */
  decode: (bytes: Buffer, cut?: boolean) => string;
  /** Returns a streaming decoder. Call it with each chunk in turn, and then with no argument to mark the end. */
  decoder: () => Decoder;
  encode: (text: string) => Buffer;
}

type Decoder = (bytes?: Buffer) => string;

/** UTF-32LE's mark begins with UTF-16LE's, so it comes first. */
const BYTE_ORDER_MARKS = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-32le", [0xff, 0xfe, 0, 0]],
  ["utf-32be", [0, 0, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
] as const;

/**
 * Chooses a file's encoding: by the byte order mark in `head`, or else `asked`, or else UTF-8. `what` names the
 * file in errors.
 */
export async function encodingOf(what: string, head: Buffer, asked?: string): Promise<Encoding> {
  const mark = BYTE_ORDER_MARKS.find(([, bytes]) => bytes.every((byte, index) => head[index] === byte));
  const name =
    mark?.[0] ??
    (asked ?? "utf-8")
      .trim()
      .toLowerCase()
      .replace(/^utf-?(16|32)$/, "utf-$1le");
  const codec = /^utf-?8(-?sig|-?bom)?$/.test(name) ? utf8 : await loadCodec(name);

  function strictly(decode: () => string): string {
    try {
      return decode();
    } catch {
      const advice = mark
        ? "Its byte order mark names that encoding, so the file is damaged"
        : asked
          ? "It is in another encoding than the one given"
          : 'Give its `encoding`, such as "windows-1252" or "shift_jis"';
      throw new NotText(`${what} is not valid ${name.toUpperCase()} text. ${advice}.`);
    }
  }

  function encode(text: string): Buffer {
    const bytes = codec.encode(text);
    if (!text.isWellFormed() || (codec !== utf8 && codec.decode(bytes) !== text)) {
      throw new ToolError(
        `The text contains a character that ${what} cannot store in ${name.toUpperCase()}.`,
      );
    }
    return bytes;
  }

  return {
    name,
    bom: Buffer.from(mark?.[1] ?? []),
    decode: (bytes, cut = false) => strictly(() => (cut ? codec.decoder()(bytes) : codec.decode(bytes))),
    decoder() {
      const next = codec.decoder();
      return (bytes) => strictly(() => next(bytes));
    },
    encode,
  };
}

const strictUtf8 = () => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
/** A decoder buffers the bytes of an incomplete character, so this shared one is used only for complete texts. */
const wholeUtf8 = strictUtf8();

const utf8 = {
  decode: (bytes: Buffer) => wholeUtf8.decode(bytes),
  decoder(): Decoder {
    const decoder = strictUtf8();
    return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
  },
  encode: (text: string): Buffer => Buffer.from(text),
};

/** Loaded on first use: its tables are larger than the rest of a server. */
async function loadCodec(name: string): Promise<typeof utf8> {
  const { default: iconv } = await import("iconv-lite");
  const known: boolean = iconv.encodingExists(name);
  // These encodings are stateful or are not text encodings, so a page could not be decoded on its own.
  if (!known || /base64|hex|utf.?7|2022/.test(name)) {
    throw new ToolError(`Unknown encoding ${quote(name)}. Try a name such as "windows-1252" or "utf-16le".`);
  }
  function decoder(): Decoder {
    const strict = iconv.getDecoder(name, { fatal: true, stripBOM: false });
    return (bytes) => (bytes ? strict.write(bytes) : (strict.end() ?? ""));
  }
  return {
    decode(bytes) {
      const next = decoder();
      return next(bytes) + next();
    },
    decoder,
    encode: (text) => iconv.encode(text, name, { addBOM: false }),
  };
}
