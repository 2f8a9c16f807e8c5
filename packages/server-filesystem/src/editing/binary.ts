import { extname } from "node:path";
import { ToolError } from "@plugboard/server-kit";
import { type Encoding, encodingOf, NotText, type OpenFile, type Place } from "@plugboard/server-kit/files";
import { SNIFF_BYTES, utf16Advice } from "../reading/text-file.ts";

/**
 * Endings that only binary formats use, and what to write instead. The lists in libraries also hold endings that are
 * often text, such as .ts, .rtf, .snap, .pot, .dot, .db and .bak.
 */
const FORMATS = [
  {
    kind: "a spreadsheet",
    instead: ".csv",
    endings: "xls xlsx xlsm xlsb xlt xltx xltm xlam ods ots numbers",
  },
  {
    kind: "a document",
    instead: ".md or .html",
    endings: "pdf doc docx docm dotx dotm odt ott pages epub mobi xps",
  },
  { kind: "a presentation", instead: ".md or .html", endings: "ppt pptx pptm pps ppsx ppsm potx odp otp" },
  {
    kind: "an image",
    instead: ".svg",
    endings: "png jpg jpeg gif webp avif heic heif jxl bmp tif tiff ico icns psd odg vsdx",
  },
  {
    kind: "a database",
    instead: ".sql or .csv",
    endings: "sqlite sqlite3 duckdb accdb mdb parquet feather avro npy npz",
  },
  { kind: "an archive", endings: "zip gz tgz bz2 xz zst 7z rar tar jar war apk whl deb rpm dmg iso" },
  {
    kind: "audio or video",
    endings: "mp3 wav flac ogg opus aac m4a aiff wma mp4 m4v mov avi mkv webm wmv mpg mpeg",
  },
  { kind: "a font", endings: "ttf otf ttc woff woff2 eot" },
  { kind: "a compiled program", endings: "exe dll dylib msi wasm class pyc" },
];

/** Control characters that text has no use for. About a tenth of the bytes in compressed data are among them. */
const isControl = (code: number) => code < 7 || (code > 13 && code < 26) || (code > 27 && code < 32);
const MAX_CONTROL_SHARE = 0.03;

/** Refuses to store text under the name of a binary format, or in a file that is binary now. */
export async function requireText(place: Place, old: OpenFile | undefined, encoding?: string): Promise<void> {
  for (const path of [place.spelt, place.path]) {
    const ending = extname(path).slice(1).toLowerCase();
    const format = FORMATS.find(({ endings }) => endings.split(" ").includes(ending));
    if (!format) continue;
    throw new ToolError(
      `Nothing was written. ${path} names ${format.kind} in a binary format, and write_file stores only text, so the file would be broken.${format.instead ? ` Write a ${format.instead} file instead.` : ""}`,
    );
  }
  if (!old) return;
  if (!(await isBinary(old, encoding))) return;
  throw new ToolError(
    `Nothing was written. ${place.spelt} is a binary file, which text would break. To replace it, delete it first.${utf16Advice(encoding)}`,
  );
}

/** Text in a legacy encoding is not valid UTF-8 either, but it has no NUL and few control characters. */
async function isBinary({ path, head }: OpenFile, asked: string | undefined): Promise<boolean> {
  const encoding = await encodingOf(path, head, asked);
  const start = head.subarray(encoding.bom.length, SNIFF_BYTES);
  if (encoding.encode("\n").length > 1) return decoded(encoding, start)?.includes("\0") ?? true;
  if (start.includes(0)) return true;
  const isUtf8 = decoded(await encodingOf(path, head), start) !== undefined;
  return !isUtf8 && start.filter(isControl).length > start.length * MAX_CONTROL_SHARE;
}

function decoded(encoding: Encoding, start: Buffer): string | undefined {
  try {
    return encoding.decode(start, true);
  } catch (error) {
    if (error instanceof NotText) return undefined;
    throw error;
  }
}
