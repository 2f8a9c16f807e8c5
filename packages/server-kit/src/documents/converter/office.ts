import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import {
  type Block,
  type Document,
  type Format,
  formatFromBytes,
  initSync,
  toDocument,
} from "@firecrawl/anydoc-wasm";
import { damaged, encrypted, tooLarge, Unconvertible } from "../conversion.ts";
import { Additions } from "./additions.ts";
import { MarkdownWriter } from "./markdown.ts";
import { prepareOpenDocument, SLIDE_MARK } from "./open-document.ts";
import { prepareExcel, preparePowerPoint, prepareWord } from "./open-xml.ts";
import { Package } from "./package.ts";
import type { Converted } from "./program.ts";
import { preparedRtf } from "./rtf.ts";
import { workbookSlices } from "./sheet-slices.ts";
import { sheetsOf } from "./workbook.ts";

initSync({
  module: readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
});

/** We cannot inspect the binary formats of Office 97 to 2003, so these notes list everything that could be missing. */
const OLD_FORMATS: Partial<Record<Format, string>> = {
  doc: "any headers, footers, text boxes, embedded files and comments",
  xlsx: "any hidden cells, formulas, comments, pictures and charts",
  ppt: "slide numbers, and any pictures, embedded files, footers and comments",
};

/** Converts Word, Excel, PowerPoint, OpenDocument, RTF and EPUB files. The format is detected from the content. */
export async function convertOffice(data: Uint8Array): Promise<Converted> {
  const additions = new Additions();
  const isZip = data[0] === 0x50;
  const file = isZip ? await Package.open(data) : undefined;
  const format = formatFromBytes(data);
  if (file) prepare(file, format, additions);
  else if (format && OLD_FORMATS[format]) additions.leftOut.push(OLD_FORMATS[format]);

  const isWorkbook = format === "xlsx" || format === "ods";
  const packed = file
    ? workbookSlices(file, additions.sheetParts)
    : [format === "rtf" ? preparedRtf(data, additions) : data];
  const documents = parsed(packed, format, isZip);
  const body = isWorkbook
    ? sheetsOf(documents, additions)
    : [...documents].flatMap((each) => bodyOf(each, additions));
  const text = [...body, ...additions.sections()].filter(Boolean).join("\n\n");

  const { pictures } = additions;
  const lost =
    additions.slides.length === 0
      ? 0
      : additions.slides.length - body.filter((line) => /^## Slide \d+( \(hidden\))?$/.test(line)).length;
  additions.omit(pictures, "picture");
  additions.omit(lost, "damaged slide");
  const onlyPictures = pictures > 0 && !/\p{L}/u.test(text.replace(/^## .*|\[Picture.*?\]/gm, ""));
  const incomplete = lost > 0 ? "partly unreadable" : onlyPictures ? "scanned" : undefined;
  return { text, leftOut: additions.leftOut, incomplete };
}

function prepare(file: Package, format: Format | undefined, additions: Additions): void {
  if (format === "docx") prepareWord(file, additions);
  else if (format === "pptx") preparePowerPoint(file, additions);
  else if (format === "xlsx") prepareExcel(file, additions);
  else if (format?.startsWith("od")) prepareOpenDocument(file, additions, format);
  // A book's fonts are often encrypted too, which does not matter here.
  else if (/URI="[^"]*\.x?html?"/.test(file.text("META-INF/encryption.xml"))) throw encrypted();
  additions.omit(file.names(/\/embeddings\//).length, "embedded file");
}

function* parsed(
  files: Iterable<Uint8Array>,
  format: Format | undefined,
  isZip: boolean,
): Generator<Document> {
  try {
    // An encrypted .docx, .xlsx or .pptx has no detectable format. The .docx reader reports the encryption for all
    // three.
    for (const data of files) yield toDocument(data, format ?? "docx");
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "resourceLimit") throw tooLarge("it has too many cells or elements");
    if (code === "encrypted") throw encrypted();
    if (isZip || format === "rtf") throw damaged();
    throw new Unconvertible("damaged", "is damaged, or in a format older than Office 97.");
  }
}

function bodyOf(document: Document, additions: Additions): string[] {
  const { slides } = additions;
  const writer = new MarkdownWriter(document, slides.length > 0 ? 1 : 0);
  const slideAt = ({ content: [first] = [] }: Block) =>
    first?.text?.startsWith(SLIDE_MARK)
      ? first.text.slice(SLIDE_MARK.length)
      : /^slide-(\d+)$/.exec(first?.anchor ?? "")?.[1];
  const body = document.blocks.map((block) => {
    if (slides.length === 0) return writer.block(block);
    const slide = slideAt(block);
    if (slide) return `## Slide ${slide}${slides[Number(slide) - 1] ?? ""}`;
    return block.kind === "blockQuote" ? `Speaker notes:\n${writer.block(block)}` : writer.block(block);
  });
  const footnotes = writer.footnotes();
  additions.pictures += writer.pictures;
  return [...body, ...footnotes];
}
