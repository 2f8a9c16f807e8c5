import { describe, expect, test } from "vitest";
import { docx, pdf, pptx, xlsx, zip } from "../testing/documents.ts";
import { documentLimits } from "./conversion.ts";
import { conversionNote, convertDocument, documentKind, openZip } from "./index.ts";
import { Pool } from "./pool.ts";

const { signal } = new AbortController();
const convert = (data, name) => convertDocument(Buffer.from(data), name, signal);
const textOf = async (data, name) => (await convert(data, name)).text;

function openDocument(type, body) {
  const spaces = {
    office: "office",
    text: "text",
    table: "table",
    draw: "drawing",
    presentation: "presentation",
  };
  const declared = Object.entries(spaces).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${type}`,
    "content.xml": `<office:document-content ${declared.join(" ")}><office:body><office:${type}>${body}</office:${type}></office:body></office:document-content>`,
  });
}

describe("a PDF", () => {
  test("has its pages marked, and names those that are scans", async () => {
    const result = await convert(pdf(["Café", null, null, "Last"]), "a.pdf");
    expect(result.text).toBe(
      "## Page 1\n\nCafé\n\n## Page 2\n\n(no text)\n\n## Page 3\n\n(no text)\n\n## Page 4\n\nLast\n",
    );
    expect(result.incomplete).toBe("partly scanned");
    expect(conversionNote(result)).toBe(
      "Converted from PDF to Markdown. Left out: pages 2-3 (no text, probably scanned); pictures.",
    );
    expect((await convert(pdf([null]), "a.pdf")).incomplete).toBe("scanned");
    expect((await convert(pdf(["Text", ""]), "a.pdf")).incomplete).toBeUndefined();
  });

  test("has wrapped lines and split words joined again", async () => {
    const lines =
      "The tenant shall pay to the landlord an early termi-\nnation fee, which falls due on the first working\nday.\nSigned";
    expect(await textOf(pdf([lines]), "a.pdf")).toContain(
      "an early termination fee, which falls due on the first working day.\nSigned",
    );
  });
});

describe("an office file", () => {
  test("keeps words as they were typed, with its header, comments and deletions", async () => {
    const changed = `<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Net</w:t></w:r><w:r><w:t>_total\u00A0*5</w:t></w:r><w:del w:author="Editor"><w:r><w:delText>gone</w:delText></w:r></w:del></w:p>`;
    expect(await textOf(docx([changed], { header: "Draft", comment: "Too low" }), "a.docx")).toBe(
      "Net_total *5\n\n## Headers and footers\n\n- Draft\n\n## Comments\n\n- Reviewer: Too low\n\n## Deleted in tracked changes\n\n- Editor: gone\n",
    );
  });

  test("has its slides marked, empty ones too", async () => {
    const marked = "## Slide 1\n\nOne\n\n## Slide 2\n\n## Slide 3\n\nThree\n";
    expect(await textOf(pptx(["One", "", "Three"]), "a.pptx")).toBe(marked);
    const page = (text) =>
      `<draw:page><draw:frame><draw:text-box><text:p>${text}</text:p></draw:text-box></draw:frame></draw:page>`;
    expect(
      await textOf(openDocument("presentation", `${page("One")}<draw:page/>${page("Three")}`), "a.odp"),
    ).toBe(marked);
  });

  test("has every sheet named, and shows hidden sheets and formulas that have no result", async () => {
    const sheets = {
      "R&D": [
        ["zip", "n"],
        ["02134", "=1+2"],
      ],
      Empty: [],
      Old: [[7]],
    };
    expect(await textOf(xlsx(sheets, { hidden: ["Old"] }), "a.xlsx")).toBe(
      "## Sheet: R&D\n\n| zip | n |\n|---|---|\n| 02134 | =1+2 |\n\n## Sheet: Empty\n\n(no cells)\n\n## Sheet: Old (hidden)\n\n| 7 |\n|---|\n",
    );
    const table = `<table:table table:name="Only"><table:table-row><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row></table:table>`;
    expect(await textOf(openDocument("spreadsheet", table), "a.ods")).toContain("## Sheet: Only\n\n| x |");
  });

  test("that is too large to convert at once keeps every row in its columns", async () => {
    const filler = "x".repeat(1000);
    const rows = Array.from({ length: 2500 }, (_, n) => [n === 0 ? "first" : "", n, filler]);
    const text = await textOf(xlsx({ Big: rows, Small: [["end"]] }), "a.xlsx");
    const lines = rows.map((row) => `| ${row.join(" | ")} |`).toSpliced(1, 0, "|---|---|---|");
    expect(text).toBe(`## Sheet: Big\n\n${lines.join("\n")}\n\n## Sheet: Small\n\n| end |\n|---|\n`);
  });

  test("in RTF keeps styled text, and a word that has a comment in it", async () => {
    const rtf = String.raw`{\rtf1{\b0\*\cs7 con}{\*\annotation{\i Why\}}}tract\par}`;
    expect(await textOf(rtf, "a.rtf")).toBe("contract\n\n[comment] Why}\n");
  });

  test("is told by its content, whatever its name", async () => {
    const rtf = await convert(String.raw`{\rtf1\ansi{\header Secret\par}Caf\'e9\par}`, "letter.doc");
    expect(rtf).toMatchObject({ kind: "RTF", text: "[header] Secret\n\nCafé\n" });
    expect(await textOf(docx(["Hello"]), "LETTER.DOC")).toBe("Hello\n");
    expect(documentKind("export.xls", Buffer.from("<html><table>"))).toBeUndefined();
    expect(documentKind("download", pdf(["x"]))).toBe("PDF");
  });
});

test("a notebook loses its base64, and says so", async () => {
  const outputs = [{ text: ["\u001B[31m2\u001B[0m\n"] }, { data: { "image/png": "QUJD".repeat(99) } }];
  const result = await convert(
    JSON.stringify({ cells: [{ cell_type: "code", source: ["a = 1\n", "a + 1"], outputs }] }),
    "a.ipynb",
  );
  expect(result.text).toBe("## Cell 1 (code)\n\n```\na = 1\na + 1\n```\n\nOutput:\n```\n2\n```\n");
  expect(result.leftOut).toEqual(["1 picture or other rich output"]);
});

test("a zip is listed, and an entry is checked as it is unpacked", async () => {
  const data = zip({ "docs/": "", "docs/é.txt": "hello" });
  expect(await textOf(data, "a.zip")).toBe("docs/é.txt (5 bytes)\n");
  expect(String(await (await openZip(data, "a.zip"))[0].read())).toBe("hello");

  const declaring = async (size) => {
    data.writeUInt32LE(size, data.lastIndexOf("PK\x01\x02") + 24);
    return (await openZip(data, "a.zip"))[0].read();
  };
  await expect(declaring(2)).rejects.toThrow("a.zip/docs/é.txt is damaged");
  await expect(declaring(documentLimits.unpackedBytes + 1)).rejects.toThrow("unpacks to more than 100 MB");
});

test.each([
  ["cut.docx", docx(["Hello"]).subarray(0, 300), "damaged"],
  ["cut.pdf", "%PDF-1.4\nnothing", "damaged"],
  ["cut.ipynb", '{"cells": [', "damaged"],
  ["locked.pdf", pdf(["x"], { encrypted: true }), "encrypted"],
  ["plain.txt", "text", "unsupported"],
])("%s is refused with its name and the reason", async (name, data, reason) => {
  await expect(convert(data, name)).rejects.toMatchObject({ reason, message: expect.stringContaining(name) });
});

test("a conversion is stopped at the time limit, and a cancelled one leaves the converter usable", async () => {
  const job = { kind: "PDF", data: pdf(["x"]) };
  const hasty = new Pool(1, { ...documentLimits, seconds: 0.001 });
  expect(await hasty.run(job, signal)).toMatchObject({ detail: expect.stringContaining("0.001 seconds") });

  await expect(convertDocument(job.data, "a.pdf", AbortSignal.timeout(1))).rejects.toThrow("timeout");
  expect(await textOf(job.data, "a.pdf")).toContain("x");
});

test("a conversion is stopped at the memory limit", async () => {
  const small = new Pool(1, { ...documentLimits, memoryBytes: 150 * 2 ** 20 });
  const data = Buffer.from(`{"cells":[${"{},".repeat(10_000_000)}{}]}`);
  expect(await small.run({ kind: "Jupyter notebook", data }, signal)).toMatchObject({
    detail: expect.stringContaining("150 MB of memory"),
  });
});
