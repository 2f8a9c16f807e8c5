// Collects the content that anydoc skips in .odt, .ods and .odp files.
import { type Additions, COMMENTS, DELETED, MARGINS } from "./additions.ts";
import { attribute, elements, type Package, wordsIn } from "./package.ts";

/** The text of a paragraph that marks the start of a slide. It uses Unicode private-use characters. */
export const SLIDE_MARK = "\uE000\uE001slide-";

const MARGIN_NAMES = ["header", "footer"].flatMap((name) => [name, `${name}-left`, `${name}-first`]);

export function prepareOpenDocument(file: Package, additions: Additions, format: string): void {
  const source = file.text("content.xml");
  if (/<office:annotation[ >]|<text:deletion|<presentation:footer-decl/.test(source)) {
    const content = file.xml("content.xml");
    for (const comment of elements(content, "annotation")) additions.add(COMMENTS, wordsIn(comment));
    for (const deletion of elements(content, "deletion")) additions.add(DELETED, wordsIn(deletion));
    for (const footer of elements(content, "footer-decl")) additions.add(MARGINS, wordsIn(footer));
  }
  // Spreadsheets are skipped, because each has a default header and footer that hold only fields.
  for (const margin of format === "odt" ? elements(file.xml("styles.xml"), ...MARGIN_NAMES) : [])
    additions.add(MARGINS, wordsIn(margin));
  for (const frame of format === "odp" ? elements(file.xml("styles.xml"), "frame") : []) {
    if (attribute(frame, "class") === "footer") additions.add(MARGINS, wordsIn(frame));
  }
  const objects = file
    .names(/^[^/]+\/content\.xml$/)
    .filter((part) => !/<(math:)?math[ >]/.test(file.text(part)));
  additions.omit(objects.length, "chart or embedded document", "charts or embedded documents");

  if (format === "ods") {
    for (const table of elements(file.xml("content.xml"), "table"))
      additions.sheets.set(attribute(table, "name") ?? "", "");
    if (source.includes("table:formula=")) additions.leftOut.push("formulas (their results are shown)");
  }
  if (format === "odp") {
    // anydoc puts a slide's titles first, so the mark is a title too.
    const mark = () =>
      `<draw:frame presentation:class="title"><draw:text-box><text:p>${SLIDE_MARK}${additions.slides.push("")}</text:p></draw:text-box></draw:frame>`;
    file.edit("content.xml", (text) =>
      text.replace(
        /(<draw:page(?:\s[^>]*?)?)(\/?)>/g,
        (_, tag: string, isEmpty: string) => `${tag}>${mark()}${isEmpty && "</draw:page>"}`,
      ),
    );
  }
}
