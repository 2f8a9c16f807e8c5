import type * as z from "zod";
import { ToolError } from "../base/errors.ts";
import type { Awaitable } from "../define/context.ts";
import { type Answer, jsonIn, locationIn } from "./answer.ts";
import { OutcomeUnknown } from "./errors.ts";
import { exchange, type Timing, withTimeToReport } from "./exchange.ts";
import { parsed, whyNotJson } from "./json.ts";
import { type RateLimits, RetryAfter } from "./rate-limits.ts";
import { refusalOf } from "./refusal.ts";
import type { ApiRequest } from "./request.ts";
import { type RetryPolicy, withRetries } from "./retries.ts";
import { checkToken, isSendable } from "./token.ts";
import { baseUrlOf, type PathParams, type Query, urlOf } from "./url.ts";

const MAX_REDIRECTS = 3;
/** Redacting a shorter token would garble ordinary words. */
const MIN_SECRET_LENGTH = 6;

export interface ApiClientOptions {
  /** What error messages call the service, such as "GitHub". */
  name: string;
  baseUrl: string;
  /** Sent as `Authorization: Bearer …`. A function is called before each attempt, so it can renew the token. */
  token?: string | ((timing: Timing) => Awaitable<string | undefined>) | undefined;
  /** Sends the token as the whole value of this header instead, such as "x-api-key". */
  tokenHeader?: string;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** The default is `RetryAfter`, which waits out a 429. */
  rateLimits?: RateLimits;
  /** Returns the error for a 4xx answer, or undefined to use the default. */
  refusal?: (answer: Answer, request: ApiRequest) => ToolError | undefined;
  /**
   * Called for each usable answer. It may return a delay after which the request is sent again, five times at most.
   * Do so only if the answer shows that nothing was done, such as a 401 for a token that has just been renewed.
   */
  resendAfterMs?: RetryPolicy["resendAfterMs"];
}

export interface RequestOptions<Data = unknown> {
  /** Values for the `{name}` placeholders in the path. Each stays one path segment, whatever it holds. */
  params?: PathParams;
  query?: Query;
  /** Sent as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** Checks the answer, and gives the result its type. */
  schema?: z.ZodType<Data>;
  /** By default every method but GET and HEAD writes. Set it to false for a search that uses POST. */
  writes?: boolean;
}

/**
 * A client for one HTTP API and one credential. It retries reads, sends a write once, waits out rate limits
 * within the call's deadline, and throws `ToolError`s that tell a model what to do next.
 */
export class ApiClient {
  readonly #options: ApiClientOptions;
  readonly #base: string;
  readonly #policy: RetryPolicy;

  constructor(options: ApiClientOptions) {
    const { name, baseUrl, token, rateLimits = new RetryAfter(name), resendAfterMs } = options;
    if (typeof token === "string" && token) checkToken(name, token, options.tokenHeader !== undefined);
    this.#options = options;
    this.#base = baseUrlOf(name, baseUrl);
    this.#policy = { name, rateLimits, resendAfterMs };
  }

  async get<Data = unknown>(call: Timing, path: string, options?: RequestOptions<Data>): Promise<Data> {
    return (await this.request(call, "GET", path, options)).data;
  }

  async post<Data = unknown>(call: Timing, path: string, options?: RequestOptions<Data>): Promise<Data> {
    return (await this.request(call, "POST", path, options)).data;
  }

  async put<Data = unknown>(call: Timing, path: string, options?: RequestOptions<Data>): Promise<Data> {
    return (await this.request(call, "PUT", path, options)).data;
  }

  async patch<Data = unknown>(call: Timing, path: string, options?: RequestOptions<Data>): Promise<Data> {
    return (await this.request(call, "PATCH", path, options)).data;
  }

  async delete<Data = unknown>(call: Timing, path: string, options?: RequestOptions<Data>): Promise<Data> {
    return (await this.request(call, "DELETE", path, options)).data;
  }

  /** A JSON request, for when the answer's status or headers are needed as well as its data. */
  async request<Data = unknown>(
    call: Timing,
    verb: string,
    path: string,
    { params, query, body, headers, schema, ...options }: RequestOptions<Data> = {},
  ): Promise<{ data: Data; status: number; headers: Headers }> {
    const method = verb.toUpperCase();
    const writes = options.writes ?? !/^(GET|HEAD)$/.test(method);
    const url = urlOf(this.#base, path, params, query);
    const request: ApiRequest = {
      url: url.href,
      method,
      writes,
      label: `${method} ${url.pathname.slice(0, 200)}`,
      headers: {
        ...(body !== undefined && { "content-type": "application/json" }),
        ...lowerCased({ accept: "application/json", ...this.#options.headers, ...headers }),
      },
      body: JSON.stringify(body),
      unusable: (answer) => whyNotJson(answer, { method, writes }),
    };
    const answer = await this.#following(withTimeToReport(call), request);
    const data = schema ? await parsed(this.#policy.name, answer, request, schema) : (jsonIn(answer) as Data);
    return { data, status: answer.status, headers: answer.headers };
  }

  /**
   * Sends any request, such as one that a vendor's SDK has built. It returns a success or a redirect, and
   * throws for any other answer. Pass `withTimeToReport(call)`, so that its errors arrive before the call times out.
   */
  async send(timing: Timing, request: ApiRequest): Promise<Answer> {
    const { name, refusal } = this.#options;
    if (!this.#isOwn(request.url))
      throw new ToolError(`${request.label} was not sent, since its address is outside the ${name} API.`);
    const answer = await withRetries(this.#policy, request, timing, () => this.#attempt(timing, request));
    if (answer.status < 400) return answer;
    throw refusal?.(answer, request) ?? refusalOf(name, answer, request);
  }

  /** Follows redirects within the API's origin. Only 307 and 308 promise that a write has not been carried out. */
  async #following(timing: Timing, request: ApiRequest): Promise<Answer> {
    const { name } = this.#options;
    for (let url = request.url, redirects = 0; ; redirects++) {
      const answer = await this.send(timing, { ...request, url });
      if (answer.status < 300 || answer.status === 304) return answer;
      const redirected = `${name} answered ${request.label} with a redirect (${answer.status})`;
      if (request.writes && answer.status !== 307 && answer.status !== 308)
        throw new OutcomeUnknown(
          `Outcome unknown: ${redirected}. It may have been applied: check before trying again.`,
        );
      url = locationIn(answer, url);
      if (!this.#isOwn(url) || redirects === MAX_REDIRECTS) {
        const where = this.#isOwn(url) ? "too many times" : `to another site, ${new URL(url).origin}`;
        throw new ToolError(
          `${redirected} ${where}, which is not followed. The operator has to check the API's address and the credential.`,
        );
      }
    }
  }

  async #attempt(timing: Timing, { url, method, body, ...request }: ApiRequest): Promise<Answer> {
    const { name, token: source, tokenHeader } = this.#options;
    const headers = lowerCased({ ...this.#options.headers, ...request.headers });
    const header = tokenHeader?.toLowerCase() ?? "authorization";
    const token =
      header in headers ? undefined : typeof source === "function" ? await source(timing) : source;
    if (token) {
      if (!isSendable(token, true))
        throw new ToolError(`The ${name} token contains a character that is not allowed in an HTTP header.`);
      headers[header] = tokenHeader ? token : `Bearer ${token}`;
    }
    const answer = await exchange(url, { method, headers, body: body ?? null }, timing);
    // Some APIs quote a rejected token. The kit redacts secret options, but cannot know of a token made later.
    if (!token || token.length < MIN_SECRET_LENGTH || answer.status < 400) return answer;
    return { ...answer, body: Buffer.from(answer.body.toString().replaceAll(token, "[secret]")) };
  }

  #isOwn(url: string): boolean {
    return URL.parse(url)?.origin === new URL(this.#base).origin;
  }
}

const lowerCased = (headers: Record<string, string>) =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
