import { getDocumentProxy } from "unpdf";
import { counted, listed } from "../../base/wording.ts";
import { damaged, encrypted } from "../conversion.ts";
import { type Piece, pageText } from "./pdf-lines.ts";
import type { Converted } from "./program.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Annotation {
  subtype?: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
}

/** A scanner or a signing service often stamps a line of text on a page that is otherwise a picture. */
const STAMP_CHARS = 80;
const SCAN_PIXELS = 500_000;

export async function convertPdf(data: Uint8Array): Promise<Converted> {
  const largestPicture = largestPictureIn(data);
  let lacksCharacterMap = false;
  /** pdf.js asks this for the tables of some East Asian fonts, which are not installed with it. */
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }) {
      lacksCharacterMap ||= kind === "cMapUrl";
      return Promise.reject(new Error("Not installed"));
    }
  }
  const options = { verbosity: 0, isEvalSupported: false, useWorkerFetch: false, BinaryDataFactory };
  const pdf = await getDocumentProxy(new Uint8Array(data), options).catch((error: Error) => {
    throw error.name === "PasswordException" ? encrypted() : damaged();
  });
  try {
    const sections: string[] = [];
    const pages = { scanned: [] as number[], sparse: [] as number[], unreadable: [] as number[] };
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await readPage(pdf, number, largestPicture > 0).catch(() => undefined);
      if (!page || isGarbled(page.text)) pages.unreadable.push(number);
      else if (page.text === "" && !page.isBlank) pages.scanned.push(number);
      else if (page.text.length < STAMP_CHARS && largestPicture > SCAN_PIXELS) pages.sparse.push(number);
      sections.push(`## Page ${number}`, page?.text || "(no text)", ...(page?.notes ?? []));
    }
    if (
      pages.unreadable.length === pdf.numPages &&
      !sections.some((each) => !/^(## Page|\(no text)/.test(each))
    )
      throw damaged();

    const attachments = Object.keys((await pdf.getAttachments()) ?? {}).length;
    const hasXfa = ((await pdf.getMetadata()).info as { IsXFAPresent?: boolean }).IsXFAPresent;
    const leftOut = [
      named(pages.scanned, "no text, probably scanned"),
      named(pages.sparse, "little text, perhaps scanned"),
      named(pages.unreadable, "damaged, or in a font that does not map to letters"),
      lacksCharacterMap && "text in East Asian fonts that the file does not map to Unicode",
      largestPicture > 0 && "pictures",
      attachments > 0 && counted(attachments, "attached file"),
      hasXfa && "an XFA form",
    ].filter((each) => typeof each === "string");
    const scans = pages.scanned.length + pages.sparse.length;
    const scanned =
      pages.scanned.length === pdf.numPages ? "scanned" : scans > 0 ? "partly scanned" : undefined;
    const incomplete = lacksCharacterMap || pages.unreadable.length > 0 ? "partly unreadable" : scanned;
    return { text: sections.join("\n\n"), leftOut, incomplete };
  } finally {
    await pdf.destroy();
  }
}

async function readPage(pdf: Pdf, number: number, hasPictures: boolean) {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  const text = pageText(items.filter((item) => "str" in item) as Piece[]);
  const notes = ((await page.getAnnotations()) as Annotation[]).flatMap(noteOf);
  // Listing what a page draws would decode its pictures, which is slow.
  const isBlank = text === "" && !hasPictures && (await page.getOperatorList()).fnArray.length < 10;
  page.cleanup();
  return { text, notes, isBlank };
}

/** Returns the text of a form field or a comment, which a page's own text does not include. */
function noteOf({ subtype, fieldName, fieldValue, contentsObj }: Annotation): string[] {
  const value = [fieldValue ?? []].flat().join(", ");
  if (subtype === "Widget") return value && value !== "Off" ? [`Form field ${fieldName}: ${value}`] : [];
  return contentsObj?.str && subtype !== "Popup" && subtype !== "Link" ? [`Comment: ${contentsObj.str}`] : [];
}

/**
 * Returns the pixel count of the largest picture, or 0 if there is none. A picture's dictionary is never compressed
 * or encrypted, so it can be found in the bytes.
 */
function largestPictureIn(data: Uint8Array): number {
  const source = Buffer.from(data.buffer, data.byteOffset, data.length).toString("latin1");
  let largest = 0;
  for (const { index } of source.matchAll(/\/Subtype\s*\/Image\b/g)) {
    const around = source.slice(Math.max(0, index - 400), index + 400);
    const side = (name: string) => Number(new RegExp(`/${name}\\s+(\\d+)`).exec(around)?.[1] ?? 1);
    largest = Math.max(largest, side("Width") * side("Height"));
  }
  return largest;
}

/** A font without a Unicode mapping produces control codes and private-use characters. */
const isGarbled = (text: string) =>
  (text.match(/[^\P{Cc}\s]|[\p{Co}\uFFFD]/gu)?.length ?? 0) > 5 + text.length / 5;

/** Formats page numbers and a reason, as in "pages 1-3, 7 (why)". */
function named(pages: number[], why: string): string | undefined {
  const has = new Set(pages);
  const ends = pages.filter((page) => !has.has(page + 1));
  const runs = pages
    .filter((page) => !has.has(page - 1))
    .map((first, at) => (first === ends[at] ? `${first}` : `${first}-${ends[at]}`));
  return pages.length > 0 ? `${pages.length > 1 ? "pages" : "page"} ${listed(runs, 10)} (${why})` : undefined;
}
