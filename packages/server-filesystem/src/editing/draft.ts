import { countBreaks, sharedEnds } from "./positions.ts";

/** A text being edited. It is seen with "\n" alone, and given back with each line's own ending. */
export class Draft {
  text: string;
  readonly #usual: string;
  /** One for each line break, kept only where the file mixes them. */
  #endings: string[] | undefined;

  constructor(original: string) {
    const hasLf = original.includes("\n");
    this.#usual = original.includes("\r\n") ? "\r\n" : !hasLf && original.includes("\r") ? "\r" : "\n";
    this.text = this.plain(original);
    const mixed = this.#usual === "\r\n" && /(?<!\r)\n/.test(original);
    this.#endings = mixed ? (original.match(/\r?\n/g) as string[]) : undefined;
  }

  /** Any text in the form of `text`. */
  plain(text: string): string {
    return text.replace(this.#usual === "\r" ? /\r\n?/g : /\r\n/g, "\n");
  }

  /** Replaces `before` at each of `places`, which are in order and do not overlap. */
  replace(places: readonly number[], before: string, after: string): void {
    if (this.#endings) this.#endings = this.#movedEndings(this.#endings, places, before, after);
    const kept = [0, ...places.map((at) => at + before.length)].map((from, index) =>
      this.text.slice(from, places[index]),
    );
    this.text = kept.join(after);
  }

  toString(): string {
    const endings = this.#endings;
    if (!endings) return this.#usual === "\n" ? this.text : this.text.replaceAll("\n", this.#usual);
    let line = 0;
    return this.text.replace(/\n/g, () => endings[line++] as string);
  }

  /** Lines that an edit only quotes keep their endings, and added lines take their neighbour's. */
  #movedEndings(endings: string[], places: readonly number[], before: string, after: string): string[] {
    const { start, end } = sharedEnds(before, after);
    const removed = countBreaks(before, start, before.length - end);
    const added = countBreaks(after, start, after.length - end);
    if (added === removed) return endings;

    const pieces: string[][] = [];
    let [line, scanned, copied] = [0, 0, 0];
    for (const at of places) {
      line += countBreaks(this.text, scanned, at + start);
      scanned = at + start;
      const keep = line + Math.min(added, removed);
      const neighbour = endings[keep] ?? endings[keep - 1] ?? this.#usual;
      pieces.push(
        endings.slice(copied, keep),
        Array.from({ length: added - removed }, () => neighbour),
      );
      copied = line + removed;
    }
    return [...pieces, endings.slice(copied)].flat();
  }
}
