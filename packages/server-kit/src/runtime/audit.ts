/**
 * How a call ended. `asked` means that a 2026 client got a question, and will send the call again with the answer.
 * A call that is `refused`, `forbidden` or `limited` never reached a handler.
 */
export type Outcome = "ok" | "error" | "cancelled" | "asked" | "refused" | "forbidden" | "limited";

/** The audit record of one tool call, resource read or prompt. It contains no arguments and no results. */
export interface CallRecord {
  caller: string;
  method: string;
  /** The name of the tool, resource or prompt, if it exists. */
  name: string | undefined;
  outcome: Outcome;
  /** The start time, from `performance.now()`. */
  started: number;
  /** The caller's W3C trace context, unchecked. */
  traceparent?: unknown;
}

export type Audit = (record: CallRecord) => void;
