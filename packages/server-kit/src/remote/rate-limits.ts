import { type Answer, retrySecondsIn } from "./answer.ts";
import { RateLimited } from "./errors.ts";
import type { ApiRequest } from "./request.ts";

/** What a client knows about one credential's rate limits. All calls that use the client share it. */
export interface RateLimits {
  /** How long `request` has to wait before it is sent. This can also pace requests ahead of a limit. */
  waitMs(request: ApiRequest): number;
  /** Called for every answer. Returns true if the API rejected the request because of a rate limit. */
  note(request: ApiRequest, answer: Answer): boolean;
  /** The error to throw when the wait is too long for the call. */
  error(request: ApiRequest): RateLimited;
}

export interface RetryAfterOptions {
  /** Requests with the same key share a limit. By default all requests do. */
  keyOf?: (request: ApiRequest) => string;
  /** Recognises a rate-limit answer. By default that is status 429. */
  isLimited?: (answer: Answer) => boolean;
  /** The pause after an answer with no Retry-After header. */
  defaultWaitMs?: number;
}

/** The usual rate limiting: after a 429, no request is sent until the time in its Retry-After header. */
export class RetryAfter implements RateLimits {
  readonly #name: string;
  readonly #options: Required<RetryAfterOptions>;
  readonly #pausedUntil = new Map<string, number>();

  constructor(
    name: string,
    {
      keyOf = () => "",
      isLimited = ({ status }) => status === 429,
      defaultWaitMs = 2000,
    }: RetryAfterOptions = {},
  ) {
    this.#name = name;
    this.#options = { keyOf, isLimited, defaultWaitMs };
  }

  waitMs(request: ApiRequest): number {
    const key = this.#options.keyOf(request);
    const left = (this.#pausedUntil.get(key) ?? 0) - Date.now();
    if (left <= 0) this.#pausedUntil.delete(key);
    return Math.max(0, left);
  }

  note(request: ApiRequest, answer: Answer): boolean {
    const { keyOf, isLimited, defaultWaitMs } = this.#options;
    if (!isLimited(answer)) return false;
    const seconds = retrySecondsIn(answer);
    const waitMs = Math.max(this.waitMs(request), seconds === undefined ? defaultWaitMs : seconds * 1000);
    this.#pausedUntil.set(keyOf(request), Date.now() + waitMs);
    return true;
  }

  error(request: ApiRequest): RateLimited {
    const seconds = Math.max(1, Math.ceil(this.waitMs(request) / 1000));
    return new RateLimited(
      `${this.#name} is rate-limiting ${request.label}, which was not carried out. Try again in ${seconds} s.`,
    );
  }
}
