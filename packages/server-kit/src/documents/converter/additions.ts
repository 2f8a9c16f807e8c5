import { counted } from "../../base/wording.ts";

/** Content that the anydoc library does not report. It is collected from a file's parts before the conversion. */
export class Additions {
  readonly leftOut: string[] = [];
  /**
   * The sheets' names in order, each with a note for its heading. anydoc omits the name of an only sheet or an empty
   * one.
   */
  readonly sheets = new Map<string, string>();
  /** The paths of the sheets inside an .xlsx file. */
  readonly sheetParts: string[] = [];
  /** For each slide, a note to show after its number. */
  slides: string[] = [];
  pictures = 0;
  readonly #sections = new Map<string, Set<string>>();

  /** Adds a line to a section that follows the document's body. `where` is a slide, a cell or an author. */
  add(section: string, text: string, ...where: (string | undefined)[]): void {
    const label = where.filter(Boolean).join(", ");
    if (text)
      this.#sections.set(
        section,
        (this.#sections.get(section) ?? new Set()).add(`- ${label && `${label}: `}${text}`),
      );
  }

  omit(count: number, noun: string, plural?: string): void {
    if (count > 0) this.leftOut.push(counted(count, noun, plural));
  }

  sections(): string[] {
    return [...this.#sections].map(([title, lines]) => `## ${title}\n\n${[...lines].join("\n")}`);
  }
}

export const COMMENTS = "Comments";
export const MARGINS = "Headers and footers";
export const DELETED = "Deleted in tracked changes";
export const SHAPES = "Text in shapes and charts";
