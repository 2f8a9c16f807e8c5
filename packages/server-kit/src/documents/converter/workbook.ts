import type { Document } from "@firecrawl/anydoc-wasm";
import type { Additions } from "./additions.ts";
import { MarkdownWriter } from "./markdown.ts";
import { RULER } from "./sheet-slices.ts";

/** Renders each sheet under a heading with its name. `slices` holds the whole workbook, or its slices in order. */
export function sheetsOf(slices: Iterable<Document>, additions: Additions): string[] {
  const { sheets } = additions;
  const contents = new Map([...sheets.keys()].map((name) => [name, [] as string[]]));
  let [name = "1"] = sheets.keys();
  for (const document of slices) {
    const writer = new MarkdownWriter(document);
    for (const block of document.blocks) {
      if (block.kind === "heading") {
        name = writer.inlines(block.content);
        continue;
      }
      const earlier = contents.get(name) ?? [];
      const lines = writer.block(block).split("\n");
      const isSlice = lines.some((line) => line.includes(RULER));
      // A slice continues the previous table, so drop its Markdown header separator.
      const own = isSlice && earlier.length > 0 ? lines.toSpliced(1, 1) : lines;
      const gap = !isSlice && earlier.length > 0 ? [""] : [];
      contents.set(name, [...earlier, ...gap, own.filter((line) => !line.includes(RULER)).join("\n")]);
    }
    additions.pictures += writer.pictures;
  }
  return [...contents].flatMap(([each, parts]) => [
    `## Sheet: ${each}${sheets.get(each) ?? ""}`,
    parts.join("\n") || "(no cells)",
  ]);
}
