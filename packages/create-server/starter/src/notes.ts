import { didYouMean, quote, ToolError } from "@plugboard/server-kit";

/** Stores notes by title, in memory. They are lost when the process ends. */
export class Notes {
  readonly #texts = new Map([["welcome", "This note is here from the start."]]);
  readonly #maxNotes: number;

  constructor(maxNotes: number) {
    this.#maxNotes = maxNotes;
  }

  add(title: string, text: string): void {
    if (this.#texts.has(title))
      throw new ToolError(`There is already a note ${quote(title)}. Choose another title.`);
    if (this.#texts.size >= this.#maxNotes)
      throw new ToolError(
        `The limit of ${this.#maxNotes} notes is reached. The operator can raise --max-notes.`,
      );
    this.#texts.set(title, text);
  }

  read(title: string): string {
    const text = this.#texts.get(title);
    if (text === undefined)
      throw new ToolError(`There is no note ${quote(title)}.${didYouMean(title, this.titles())}`);
    return text;
  }

  titles(start = ""): string[] {
    return [...this.#texts.keys()].filter((title) => title.startsWith(start)).sort();
  }
}
