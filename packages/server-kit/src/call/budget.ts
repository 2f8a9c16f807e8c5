import { measure } from "./tokens.ts";

/** The room left in one result, in bytes and in estimated tokens. */
export class Budget {
  #bytes: number;
  #tokens: number;

  constructor(bytes: number, tokens: number) {
    this.#bytes = bytes;
    this.#tokens = tokens;
  }

  get bytes(): number {
    return this.#bytes;
  }

  get tokens(): number {
    return this.#tokens;
  }

  /** Spends room on `text` if all of it fits, and says whether it did. */
  take(text: string): boolean {
    const fit = measure(text, this.#bytes, this.#tokens);
    if (fit.length < text.length) return false;
    this.#bytes -= fit.bytes;
    this.#tokens -= fit.tokens;
    return true;
  }

  /** The longest start of `text` that fits: whole lines, unless the first is too long. Spends nothing. */
  fit(text: string, newline = "\n"): string {
    if (this.#surelyHolds(text)) return text;
    const start = text.slice(0, measure(text, this.#bytes, this.#tokens).length);
    if (start.length === text.length) return text;
    return start.slice(0, start.lastIndexOf(newline) + 1) || start;
  }

  /** A separate budget of this one's room, less `bytes` that are kept for something else. */
  less(bytes: number): Budget {
    return new Budget(Math.max(0, this.#bytes - bytes), Math.max(0, this.#tokens - bytes));
  }

  /** A separate budget of one of `parts` equal shares of this one's room. */
  share(parts: number): Budget {
    return new Budget(Math.floor(this.#bytes / parts), this.#tokens / parts);
  }

  /** No character costs more tokens than it has bytes, so the start of a text often shows that all of it fits. */
  #surelyHolds(text: string): boolean {
    const bytes = Buffer.byteLength(text);
    if (bytes > this.#bytes) return false;
    // Prose and code take about half a token a byte, so three bytes make up for each that is over.
    const start = measure(text, 3 * (bytes - this.#tokens), this.#tokens);
    return start.tokens + (bytes - start.bytes) <= this.#tokens;
  }
}
