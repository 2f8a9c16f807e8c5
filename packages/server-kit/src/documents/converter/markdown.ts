import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc-wasm";

export function fenced(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code}\n${fence}`;
}

const indented = (text: string, prefix: string) => text.replaceAll("\n", `\n${prefix}`);

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, each]) => each <= number) ?? [];
  return value ? letters + roman(number - value) : "";
}

/** A clause is cited by its label, such as "b" or "iv", so a list keeps the kind of label that it has. */
function labelOf({ marker, start }: List, index: number): string {
  const number = start + index;
  if (marker === "bullet") return "-";
  if (marker === "decimal" || number < 1 || number > 3999) return `${number}.`;
  const letters = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  const label = marker.endsWith("Roman") ? roman(number) : letters;
  return `${marker.startsWith("upper") ? label.toUpperCase() : label}.`;
}

/**
 * Writes anydoc's document model as Markdown. anydoc's own writer escapes punctuation and marks bold and italic
 * runs, so a search would miss `net_total` or a phrase that is half in bold. This one leaves the words as they are.
 */
export class MarkdownWriter {
  pictures = 0;
  readonly #notes: Map<string, number>;
  readonly #document: Document;
  readonly #headingShift: number;

  /** `headingShift` makes room for the headings that mark slides. */
  constructor(document: Document, headingShift = 0) {
    this.#document = document;
    this.#headingShift = headingShift;
    this.#notes = new Map(document.notes.map(({ id }, index) => [id, index + 1]));
  }

  footnotes(): string[] {
    return this.#document.notes.map(
      ({ blocks }, index) => `[^${index + 1}]: ${this.#blocks(blocks, " ").trim()}`,
    );
  }

  block(block: Block): string {
    switch (block.kind) {
      case "heading": {
        const title = this.inlines(block.content).replaceAll("\n", " ").trim();
        return title && `${"#".repeat(Math.min(6, (block.level ?? 1) + this.#headingShift))} ${title}`;
      }
      case "paragraph":
        return this.inlines(block.content).trim();
      case "list":
        return this.#list(block.list as List);
      case "table":
        return this.#table(block.table as Table);
      case "blockQuote":
        return `> ${indented(this.#blocks(block.blocks, "\n"), "> ")}`;
      case "codeBlock":
        return fenced(block.text ?? "", block.lang);
      case "math":
        return `$$${block.text}$$`;
      case "rule":
        return "---";
    }
  }

  inlines(inlines: Inline[] = []): string {
    // Strikethrough is the only style that is kept, because it changes the text's meaning.
    return inlines
      .map((inline) => (inline.style?.strike ? `~~${inline.text}~~` : this.#inline(inline)))
      .join("")
      .replaceAll("~~~~", "");
  }

  #inline(inline: Inline): string {
    switch (inline.kind) {
      case "text":
        return inline.text ?? "";
      case "link": {
        const [text, target] = [this.inlines(inline.content), inline.target];
        return target?.kind === "external" && target.value !== text ? `[${text}](${target.value})` : text;
      }
      case "image":
        this.pictures++;
        return inline.alt?.trim() ? `[Picture: ${inline.alt.replace(/\s+/g, " ").trim()}]` : "[Picture]";
      case "noteRef":
        return `[^${this.#notes.get(inline.noteId ?? "") ?? "?"}]`;
      case "lineBreak":
        return "\n";
      case "math":
        return `$${inline.text}$`;
      case "checkbox":
        return inline.checked ? "[x] " : "[ ] ";
      case "anchor":
        return "";
    }
  }

  #blocks(blocks: Block[] | undefined, between: string): string {
    return (blocks ?? [])
      .map((block) => this.block(block))
      .filter(Boolean)
      .join(between);
  }

  #list(list: List): string {
    const items = list.items.map(
      ({ blocks, markerLabel }, index) =>
        `${markerLabel ?? labelOf(list, index)} ${indented(this.#blocks(blocks, "\n"), "  ")}`,
    );
    return items.join("\n");
  }

  #table({ grid, kind }: Table): string {
    if (kind === "layout")
      return this.#blocks(
        grid.flat().flatMap(({ cell }) => cell?.blocks ?? []),
        "\n\n",
      );
    const rows = grid.map((slots) => {
      const cells = slots.map(({ cell }) => this.#blocks(cell?.blocks, "\n"));
      return `| ${cells.map((text) => text.replaceAll("|", "\\|").replace(/\n+/g, " <br> ")).join(" | ")} |`;
    });
    return rows.toSpliced(1, 0, `|${"---|".repeat(grid[0]?.length ?? 1)}`).join("\n");
  }
}
