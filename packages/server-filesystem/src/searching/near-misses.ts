import { isAscii } from "node:buffer";
import { asSeen, counted, invisibleDifference, listed, quote } from "@plugboard/server-kit";
import { lookalikeRegex } from "./lookalikes.ts";
import { type Checked, matchCounts, matchingLines } from "./matches.ts";
import type { Query } from "./ripgrep.ts";

/** Finds the lines that look like a match but are not one, so that a search or a replacement can report them. */
export class NearMisses {
  /** What to add to "No matches found". It names the first such line, and the character that differs. */
  explanation: string | undefined;
  readonly #query: Query;
  readonly #signal: AbortSignal;
  /** Also matches the near misses. Undefined if the query can have none. */
  readonly #wider: Query | undefined;
  readonly #labels: string[] = [];
  #lines = 0;

  constructor(query: Query, signal: AbortSignal) {
    this.#query = query;
    this.#signal = signal;
    const pattern = lookalikeRegex(query);
    this.#wider = pattern === undefined ? undefined : { ...query, pattern, literal: false };
  }

  /** `files` must be open. */
  async lookIn(files: readonly Checked[]): Promise<void> {
    if (!this.#wider) return;
    const { pattern } = this.#query;
    // ASCII text has no invisible characters, so it can be a near miss only if the pattern has some.
    const suspects = asSeen(pattern) === pattern ? files.filter((file) => !isKnownAscii(file)) : files;
    const similar = await this.#countLines(this.#wider, suspects);
    const matching = await this.#countLines(this.#query, [...similar.keys()]);
    for (const [file, count] of similar) {
      const missed = count - (matching.get(file) ?? 0);
      if (missed <= 0) continue;
      this.#lines += missed;
      this.#labels.push(quote(file.label, 80));
      if (missed === count) this.explanation ??= await this.#explain(this.#wider, file);
    }
  }

  /** What to say beside a result that has matches. */
  note(): string | undefined {
    if (!this.#wider || this.#lines === 0) return undefined;
    return `Left out ${counted(this.#lines, "line")} that would match but for an invisible difference, such as a no-break space or a separate accent, in ${listed(this.#labels, 5)}. To include such lines, use the regex ${this.#wider.pattern} without literal.`;
  }

  async #countLines(query: Query, files: readonly Checked[]): Promise<Map<Checked, number>> {
    const counts = new Map<Checked, number>();
    for await (const { file, count } of matchCounts(query, files, undefined, this.#signal))
      counts.set(file, count);
    return counts;
  }

  async #explain(wider: Query, file: Checked): Promise<string | undefined> {
    for await (const { number, text } of matchingLines(wider, [file], 0, this.#signal)) {
      const cause = invisibleDifference(this.#query.pattern.trim(), text.trim(), "The line");
      return `, but line ${number} of ${file.label} differs only invisibly.${cause} To find all such lines, search for the regex ${wider.pattern}`;
    }
    return undefined;
  }
}

const isKnownAscii = ({ text: { file, unit } }: Checked) =>
  unit === 1 && file.size === file.head.length && isAscii(file.head);
