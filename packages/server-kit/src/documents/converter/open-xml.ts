// Collects the content that anydoc skips in .docx, .xlsx and .pptx files.
import { type Additions, COMMENTS, DELETED, MARGINS, SHAPES } from "./additions.ts";
import { attribute, elements, type Package, relationsPart, wordsIn } from "./package.ts";

const SLIDE_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/slide";
const HIDDEN = /(<(?:\w+:)?(?:row|col)\s[^>]*?)\shidden="(?:1|true)"/g;
/** A cell with a formula and no stored result, as in a workbook that a script has written. */
const UNCALCULATED =
  /<c (r="\w+")(?![^>]*t="str")[^>]*><f(?: [^>]*)?>([^<]+)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

const mainPart = (file: Package) => file.related("", "officeDocument")[0] ?? "";

export function prepareWord(file: Package, additions: Additions): void {
  const main = mainPart(file);
  for (const part of file.related(main, "header", "footer")) additions.add(MARGINS, wordsIn(file.xml(part)));
  for (const part of file.related(main, "comments")) {
    for (const comment of elements(file.xml(part), "comment"))
      additions.add(COMMENTS, wordsIn(comment), attribute(comment, "author"));
  }
  if (file.text(main).includes(":delText")) {
    for (const deletion of elements(file.xml(main), "del"))
      additions.add(DELETED, wordsIn(deletion), attribute(deletion, "author"));
  }
  additions.omit(file.related(main, "aFChunk").length, "inserted document");
}

export function preparePowerPoint(file: Package, additions: Additions): void {
  const main = mainPart(file);
  const parts = new Map(file.relations(main).map(({ id, part }) => [id, part]));
  const slides = elements(file.xml(main), "sldId").flatMap(({ attribs }) =>
    Object.values(attribs).flatMap((value) => parts.get(value) ?? []),
  );
  additions.slides = slides.map((slide, index) => {
    for (const part of file.related(slide, "comments")) {
      for (const comment of elements(file.xml(part), "cm"))
        additions.add(COMMENTS, wordsIn(comment), `Slide ${index + 1}`);
    }
    const xml = file.text(slide);
    for (const shape of /type="(ftr|hdr)"/.test(xml) ? elements(file.xml(slide), "sp") : []) {
      if (elements(shape, "ph").some(({ attribs }) => /^(ftr|hdr)$/.test(attribs.type ?? "")))
        additions.add(MARGINS, wordsIn(shape));
    }
    // anydoc marks the start of a slide only if something links to it, so each is given a link to itself.
    const link = `<Relationship Id="self" Type="${SLIDE_RELATION}" Target="/${slide}"/>`;
    file.edit(relationsPart(slide), (text) => text.replace("</Relationships>", (end) => link + end));
    return /<(\w+:)?sld\s[^>]*show="(0|false)"/.test(xml) ? " (hidden)" : "";
  });
}

export function prepareExcel(file: Package, additions: Additions): void {
  const main = mainPart(file);
  if (main.endsWith(".bin")) return void additions.leftOut.push("any hidden cells, comments and charts");
  const parts = new Map(file.relations(main).map(({ id, part }) => [id, part]));
  let hasFormulas = false;
  for (const sheet of elements(file.xml(main), "sheet")) {
    const { name = "", state = "visible" } = sheet.attribs;
    const part = parts.get(attribute(sheet, "id") ?? "") ?? "";
    const xml = file.text(part);
    const shown = xml.replace(HIDDEN, "$1");
    const remark =
      state !== "visible" ? " (hidden)" : shown === xml ? "" : " (with its hidden rows and columns)";
    additions.sheets.set(name, remark);
    additions.sheetParts.push(part);
    const filled = shown.replace(UNCALCULATED, '<c $1 t="inlineStr"><is><t>=$2</t></is></c>');
    file.edit(part, () => filled);
    hasFormulas ||= /<(\w+:)?f[ >]/.test(filled);
    addSheetText(file, part, name, additions);
  }
  file.edit(main, (text) => text.replace(/\sstate="(hidden|veryHidden)"/g, ""));
  if (hasFormulas) additions.leftOut.push("formulas (their results are shown)");
  additions.pictures = file.names(/\/media\//).length;
  additions.omit(file.names(/\/charts\/chart(Ex)?\d*\.xml$/).length, "chart");
}

function addSheetText(file: Package, sheet: string, name: string, additions: Additions): void {
  // A threaded comment is also stored as a plain one.
  for (const part of file.related(sheet, "comments")) {
    for (const comment of elements(file.xml(part), "comment"))
      additions.add(COMMENTS, wordsIn(comment), `${name}!${comment.attribs.ref}`);
  }
  for (const drawing of file.related(sheet, "drawing")) {
    for (const part of [drawing, ...file.related(drawing, "chart", "diagramData")]) {
      for (const paragraph of elements(file.xml(part), "p")) additions.add(SHAPES, wordsIn(paragraph), name);
    }
  }
  for (const [, , codes = ""] of file.text(sheet).matchAll(/<(odd|even|first)(?:Header|Footer)>([^<]+)/g)) {
    // "&" starts a code for a font, a colour, a position or a field.
    const text = codes.replace(
      /&amp;(&amp;|(?:"|&quot;).*?(?:"|&quot;)|K[\dA-F+-]{6}|\d+|[A-Z])/g,
      (_, code) => (code === "&amp;" ? "&" : " "),
    );
    additions.add(MARGINS, text.replace(/\s+/g, " ").trim());
  }
}
