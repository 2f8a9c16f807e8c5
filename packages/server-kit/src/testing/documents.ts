// Small, valid documents for tests.
import { strToU8, zipSync } from "fflate";

type Parts = Record<string, string | Uint8Array>;

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"`;
const SLIDES = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${RELATIONS}"`;
const SHEETS = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${RELATIONS}"`;

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function zip(parts: Parts): Buffer {
  const entries = Object.entries(parts).map(([name, data]) => [
    name,
    typeof data === "string" ? strToU8(data) : data,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries) as Record<string, Uint8Array>));
}

function relations(targets: [type: string, target: string][]): string {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join("")}</Relationships>`;
}

function officeFile(main: string, type: string, parts: Parts): Buffer {
  return zip({
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Override PartName="/${main}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`,
    "_rels/.rels": relations([["officeDocument", main]]),
    ...parts,
  });
}

/** A Word file. A paragraph that starts with `<w:` is taken as XML. */
export function docx(paragraphs: string[], { header = "", comment = "" } = {}): Buffer {
  const paragraph = (text: string) =>
    text.startsWith("<w:") ? text : `<w:p><w:r><w:t>${escaped(text)}</w:t></w:r></w:p>`;
  return officeFile("word/document.xml", "wordprocessingml.document", {
    "word/document.xml": `<w:document ${WORD}><w:body>${paragraphs.map(paragraph).join("")}</w:body></w:document>`,
    "word/_rels/document.xml.rels": relations([
      ["header", "header1.xml"],
      ["comments", "comments.xml"],
    ]),
    "word/header1.xml": `<w:hdr ${WORD}>${paragraph(header)}</w:hdr>`,
    "word/comments.xml": `<w:comments ${WORD}><w:comment w:id="0" w:author="Reviewer">${paragraph(comment)}</w:comment></w:comments>`,
  });
}

/** A PowerPoint file with one text on each slide. */
export function pptx(slides: string[]): Buffer {
  const ids = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`);
  const parts = slides.flatMap((text, at) => [
    [
      `ppt/slides/slide${at}.xml`,
      `<p:sld ${SLIDES}><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${escaped(text)}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`,
    ],
    [`ppt/slides/_rels/slide${at}.xml.rels`, relations([])],
  ]);
  return officeFile("ppt/presentation.xml", "presentationml.presentation", {
    "ppt/presentation.xml": `<p:presentation ${SLIDES}><p:sldIdLst>${ids.join("")}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations(slides.map((_, at) => ["slide", `slides/slide${at}.xml`])),
    ...(Object.fromEntries(parts) as Parts),
  });
}

/** An Excel file with rows by sheet name, of up to 26 columns. A text that starts with `=` is a formula. */
export function xlsx(
  sheets: Record<string, (string | number)[][]>,
  { hidden = [] as string[] } = {},
): Buffer {
  function cell(value: string | number, place: string): string {
    if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
    if (value.startsWith("=")) return `<c r="${place}"><f>${escaped(value.slice(1))}</f><v/></c>`;
    return `<c r="${place}" t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  }
  const row = (values: (string | number)[], y: number) =>
    `<row r="${y + 1}">${values.map((value, x) => cell(value, `${String.fromCharCode(65 + x)}${y + 1}`)).join("")}</row>`;
  const names = Object.keys(sheets);
  const list = names.map(
    (name, at) =>
      `<sheet name="${escaped(name)}" sheetId="${at + 1}"${hidden.includes(name) ? ' state="hidden"' : ""} r:id="r${at}"/>`,
  );
  const parts = Object.values(sheets).map((rows, at) => [
    `xl/worksheets/sheet${at}.xml`,
    `<worksheet ${SHEETS}><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`,
  ]);
  return officeFile("xl/workbook.xml", "spreadsheetml.sheet", {
    "xl/workbook.xml": `<workbook ${SHEETS}><sheets>${list.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(names.map((_, at) => ["worksheet", `worksheets/sheet${at}.xml`])),
    ...(Object.fromEntries(parts) as Parts),
  });
}

/**
 * A PDF with one page for each text, in Latin-1. `null` makes a page that has only a picture, like a
 * scanned page.
 */
export function pdf(pages: (string | null)[], { encrypted = false } = {}): Buffer {
  const stream = (body: string, keys = "") => `<<${keys}/Length ${body.length}>>\nstream\n${body}\nendstream`;
  const lines = (text: string) =>
    text
      .split("\n")
      .map((line) => `(${line.replace(/[\\()]/g, "\\$&")})'`)
      .join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    pages.includes(null)
      ? stream("\0", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8")
      : "null",
    ...pages.flatMap((text, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${6 + 2 * at} 0 R/Resources<</Font<</F 3 0 R>>/XObject<</I 4 0 R>>>>>>`,
      stream(text === null ? "612 0 0 792 0 0 cm /I Do" : `BT /F 10 Tf 12 TL 40 760 Td ${lines(text)} ET`),
    ]),
  ];
  let file = "%PDF-1.4\n";
  let index = "0000000000 65535 f \n";
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const key = `<${"ab".repeat(32)}>`;
  const lock = encrypted ? `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>/ID[${key}${key}]` : "";
  const size = objects.length + 1;
  const end = `xref\n0 ${size}\n${index}trailer\n<</Size ${size}/Root 1 0 R${lock}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + end, "latin1");
}
