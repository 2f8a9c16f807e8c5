import { limits } from "../base/limits.ts";
import { type BadMessage, EDGE_BYTES, tooLarge } from "../protocol/message.ts";

const NEWLINE = 0x0a;

/**
 * Splits a stream into lines. For a line over the limit, it keeps only the start and the end, where the request id
 * may be.
 */
export class LineSplitter {
  readonly #maxBytes: number;
  #pieces: Buffer[] = [];
  #bytes = 0;
  /** Set while an over-long line is being skipped. */
  #head: Buffer | undefined;

  constructor(maxBytes: number = limits.messageBytes) {
    this.#maxBytes = maxBytes;
  }

  *push(chunk: Buffer): Generator<Buffer | BadMessage> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      start = end + 1;
      yield this.flush();
    }
    this.#keep(chunk.subarray(start));
  }

  /** Returns the current line, and starts a new one. Call it at the end of the stream too. */
  flush(): Buffer | BadMessage {
    const line = this.#pieces.length === 1 ? (this.#pieces[0] as Buffer) : Buffer.concat(this.#pieces);
    const head = this.#head;
    [this.#pieces, this.#bytes, this.#head] = [[], 0, undefined];
    return head ? tooLarge(head, line) : line;
  }

  #keep(piece: Buffer): void {
    if (piece.length === 0) return;
    this.#pieces.push(piece);
    this.#bytes += piece.length;
    if (this.#bytes <= this.#maxBytes) return;
    const kept = Buffer.concat(this.#pieces);
    this.#head ??= Buffer.from(kept.subarray(0, EDGE_BYTES));
    this.#pieces = [Buffer.from(kept.subarray(-EDGE_BYTES))];
  }
}
