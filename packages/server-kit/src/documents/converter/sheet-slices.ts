import type { Package } from "./package.ts";

/** anydoc holds all of a workbook's XML as a tree, which takes about 50 times its size. */
const SLICE_CHARS = 2_000_000;
const ROWS = /(<sheetData>)([^]*)(<\/sheetData>)/;

/** anydoc drops the empty columns at a table's left. This last row keeps them, so that all slices line up. */
export const RULER = "\uE000\uE001ruler";
const RULER_ROW = `<row><c t="inlineStr"><is><t>${RULER}</t></is></c></row>`;

/** Yields the workbook as a zip. A large workbook is split into several, each with some of the rows of one sheet. */
export function* workbookSlices(file: Package, sheets: readonly string[]): Generator<Uint8Array> {
  const large = sheets.map((part) => ({ part, xml: file.text(part) })).filter(({ xml }) => ROWS.test(xml));
  if (large.reduce((sum, { xml }) => sum + xml.length, 0) <= SLICE_CHARS) return yield file.pack();

  const withRows = (part: string, rows: string) =>
    file.edit(part, (xml) => xml.replace(ROWS, (_, start: string, _old, end: string) => start + rows + end));
  // A merged range would stretch every slice to reach it.
  for (const { part } of large)
    file.edit(part, (xml) => xml.replace(ROWS, "$1$3").replace(/<mergeCells[^]*<\/mergeCells>/, ""));
  for (const { part, xml } of large) {
    const rows = ROWS.exec(xml)?.[2] ?? "";
    for (let start = 0, end; start < rows.length; start = end) {
      const last = rows.indexOf("</row>", start + SLICE_CHARS);
      end = last === -1 ? rows.length : last + "</row>".length;
      withRows(part, rows.slice(start, end) + RULER_ROW);
      yield file.pack();
    }
    withRows(part, "");
  }
}
