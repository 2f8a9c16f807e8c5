import { continuationOf } from "@plugboard/server-kit/testing";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { Session } from "../session.ts";

/** A session that counts what a model would pay for. */
export class Client implements AsyncDisposable {
  calls = 0;
  /** Of arguments and results. */
  tokens = 0;
  readonly session: Session;

  constructor(session: Session) {
    this.session = session;
  }

  async call(tool: string, args: object): Promise<string> {
    const text = await this.session.call(tool, args);
    this.calls++;
    this.tokens += countTokens(JSON.stringify(args)) + countTokens(text);
    return text;
  }

  /** All of a result of ours, by following its notes. */
  async whole(tool: string, args: object): Promise<string> {
    const { shown, ...next } = continuationOf(await this.call(tool, args));
    return next.tool ? `${shown}\n${await this.whole(next.tool, next.args ?? {})}` : shown;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.session[Symbol.asyncDispose]();
  }
}
