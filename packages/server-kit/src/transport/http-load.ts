import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { limits } from "../call/limits.ts";

const RECHECK_MS = 20;

/** What one caller's requests hold in memory, from their first byte until their answer has been read. */
export class HttpLoad {
  readonly #answers = new Set<ServerResponse>();
  #calls = 0;
  #bodyBytes = 0;

  /** Returns what counts a request's body as it arrives, and says whether there is still room for it. */
  body(outgoing: ServerResponse): (bytes: number) => boolean {
    let held = 0;
    outgoing.on("close", () => (this.#bodyBytes -= held));
    return (bytes) => {
      if (outgoing.destroyed || this.#bodyBytes + bytes > limits.openBodyBytes) return false;
      held += bytes;
      this.#bodyBytes += bytes;
      return true;
    };
  }

  admit(calls: number, outgoing: ServerResponse): boolean {
    if (this.#calls + calls > limits.openCalls || outgoing.destroyed) return false;
    this.#calls += calls;
    if (calls > 0) this.#answers.add(outgoing);
    outgoing.on("close", () => {
      this.#calls -= calls;
      this.#answers.delete(outgoing);
    });
    return true;
  }

  /** Resolves once the caller has read enough of its answers, or been disconnected for not doing so. */
  async writable(): Promise<void> {
    const unread = () => [...this.#answers].reduce((sum, answer) => sum + answer.writableLength, 0);
    while (unread() > limits.unreadBytes) await sleep(RECHECK_MS);
  }
}
