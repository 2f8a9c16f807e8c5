import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from "@modelcontextprotocol/server";
import { tooManyCalls } from "../runtime/caller.ts";
import { limits } from "../base/limits.ts";
import { BadMessage, parseJson, REFUSED, toMessage } from "../protocol/message.ts";
import { whenWritable } from "../protocol/drain.ts";
import { LineSplitter } from "./lines.ts";

/** Running calls get this long to answer after the input ends, so that `echo … | server` works. */
const GRACE_MS = 1000;
const SLICE_BYTES = 64 * 1024;
/** These requests can wait for a person's answer without holding a concurrency slot, so they are counted here. */
const MAY_ASK = ["tools/call", "prompts/get", "resources/read"];

/**
 * JSON-RPC messages over a pair of streams. Unlike the SDK's transport, it answers malformed lines and applies
 * back-pressure.
 */
export class StdioChannel {
  readonly writable: () => Promise<void>;
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #unanswered = new Set<RequestId>();
  readonly #calls = new Set<RequestId>();
  #onIdle = () => {};
  #onStall = () => {};
  #stallTimer: NodeJS.Timeout | undefined;
  readonly #onWritten = () => void this.#stallTimer?.refresh();

  constructor(input: Readable, output: Writable) {
    this.#input = input;
    this.#output = output;
    this.writable = whenWritable(output);
  }

  /**
   * Passes each message to `receive`. Resolves when the client disconnects, with a reason if the client was at
   * fault.
   */
  run(receive: (message: JSONRPCMessage) => void): Promise<string | undefined> {
    const lines = new LineSplitter();
    return new Promise((resolve) => {
      const disconnected = () => resolve(undefined);
      this.#onStall = () => resolve(`the client has read nothing for ${limits.stallMs / 1000} s`);
      this.#output.on("error", disconnected);
      this.#input.on("error", disconnected);
      this.#input.on("data", (chunk: Buffer) => {
        for (const line of lines.push(chunk)) this.#receive(line, receive);
      });
      this.#input.on("end", () => {
        this.#receive(lines.flush(), receive);
        if (this.#unanswered.size === 0) disconnected();
        this.#onIdle = disconnected;
        setTimeout(disconnected, GRACE_MS);
      });
    });
  }

  send(message: object): void {
    const line = `${JSON.stringify(message)}\n`;
    if (line.length <= SLICE_BYTES) this.#output.write(line, this.#onWritten);
    else this.#writeInSlices(Buffer.from(line));
    if (this.#output.writableNeedDrain && !this.#stallTimer) this.#pauseInput();
    if ("id" in message && !("method" in message)) this.settle(message.id as RequestId);
  }

  /** Records that the client is no longer waiting for this request. */
  settle(id: RequestId): void {
    this.#calls.delete(id);
    if (this.#unanswered.delete(id) && this.#unanswered.size === 0) this.#onIdle();
  }

  /** A client that reads one large message slowly must not be mistaken for a stalled one. */
  #writeInSlices(bytes: Buffer): void {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      this.#output.write(bytes.subarray(at, at + SLICE_BYTES), this.#onWritten);
    }
  }

  /** Back-pressure: stops reading requests until the client has read our output. */
  #pauseInput(): void {
    this.#input.pause();
    this.#stallTimer = setTimeout(() => this.#onStall(), limits.stallMs).unref();
    void this.writable().then(() => {
      clearTimeout(this.#stallTimer);
      this.#stallTimer = undefined;
      this.#input.resume();
    });
  }

  #admit({ id, method }: JSONRPCRequest): void {
    if (MAY_ASK.includes(method)) {
      if (this.#calls.size >= limits.openCalls) throw new BadMessage(REFUSED, tooManyCalls().message, id);
      this.#calls.add(id);
    }
    this.#unanswered.add(id);
  }

  #receive(line: Buffer | BadMessage, receive: (message: JSONRPCMessage) => void): void {
    try {
      if (line instanceof BadMessage) throw line;
      if (line.every((byte) => byte <= 0x20)) return;
      const message = toMessage(parseJson(line));
      if ("method" in message && "id" in message) this.#admit(message);
      receive(message);
    } catch (error) {
      if (!(error instanceof BadMessage)) throw error;
      this.send(error.reply());
    }
  }
}
