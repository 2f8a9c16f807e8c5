import type { Call } from "../define/context.ts";
import { ToolError } from "../base/errors.ts";
import type { Answer } from "./answer.ts";
import { ProxyError, proxiedFetch } from "../base/proxy.ts";

const MAX_BYTES = 100 * 1024 * 1024;
/** `setTimeout` fires at once if it is given more than this. */
const MAX_TIMER_MS = 2 ** 31 - 1;

const UNTRUSTED = /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER_CERT|VERIFY_LEAF_SIGNATURE)/;
const NOT_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** The signal and deadline that stop a request. A handler's context has both, so pass that. */
export type Timing = Pick<Call, "signal" | "deadline">;

/** Moves the deadline a little earlier, so that a tool still has time to report a request that timed out. */
export function withTimeToReport({ signal, deadline }: Timing): Timing {
  return { signal, deadline: deadline - Math.min(2000, (deadline - performance.now()) / 10) };
}

/** The connection failed, timed out or broke before the whole answer arrived. */
export class NetworkError extends ToolError {
  /** False if no connection was made, so that the other side cannot have seen the request. */
  readonly sent: boolean;
  /** From a Retry-After header. */
  readonly waitMs: number;

  constructor(message: string, sent: boolean, waitMs = 0) {
    super(message);
    this.sent = sent;
    this.waitMs = waitMs;
  }
}

/** Sends one request and reads its whole answer before the deadline, or throws `NetworkError`. It never retries. */
export async function exchange(
  url: string,
  init: RequestInit,
  { signal, deadline }: Timing,
): Promise<Answer> {
  signal.throwIfAborted();
  const late = new AbortController();
  const timer = setTimeout(
    () => late.abort(new Error("no answer in time")),
    Math.min(Math.max(0, deadline - performance.now()), MAX_TIMER_MS),
  );
  try {
    // If `fetch` followed a redirect, it would turn a POST into a GET, and the write would seem to succeed.
    const response = await proxiedFetch(url, {
      ...init,
      redirect: "manual",
      signal: AbortSignal.any([signal, late.signal]),
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_BYTES)
        throw new ToolError("The answer is over 100 MB, which is the limit. Ask for less at a time.");
      chunks.push(chunk);
    }
    return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ToolError) throw error;
    if (error instanceof ProxyError) throw new NetworkError(error.message, false);
    const { code = "", syscall, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (UNTRUSTED.test(code))
      throw new NetworkError(`${message}; if a company's own CA signed it, set NODE_EXTRA_CA_CERTS`, false);
    const neverConnected = syscall === "connect" || message === "bad port" || NOT_CONNECTED.test(code);
    throw new NetworkError(message || code, !neverConnected);
  } finally {
    clearTimeout(timer);
  }
}
