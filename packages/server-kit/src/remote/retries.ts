import { setTimeout as sleep } from "node:timers/promises";
import { type Answer, retrySecondsIn } from "./answer.ts";
import { ApiUnavailable, OutcomeUnknown, OutOfTime } from "./errors.ts";
import { NetworkError, type Timing } from "./exchange.ts";
import type { RateLimits } from "./rate-limits.ts";
import type { ApiRequest } from "./request.ts";

/** The pauses before a read's second and third attempts. */
const BACKOFF_MS = [200, 800];
/** How many times a request that the API rejected, as with a 429, is sent again. */
const MAX_RESENDS = 5;
/** A wait has to leave this much time for the request itself. */
const SPARE_MS = 500;

export interface RetryPolicy {
  name: string;
  rateLimits: RateLimits;
  resendAfterMs?: ((answer: Answer, request: ApiRequest, resends: number) => number | undefined) | undefined;
}

/**
 * Calls `attempt` until the API gives a clear answer, which may be a refusal.
 * A write is only sent again after an answer which shows that it was not carried out.
 */
export async function withRetries(
  { name, rateLimits, resendAfterMs }: RetryPolicy,
  request: ApiRequest,
  timing: Timing,
  attempt: () => Promise<Answer>,
): Promise<Answer> {
  const fits = (waitMs: number) => performance.now() + waitMs + SPARE_MS < timing.deadline;
  const pause = (waitMs: number) => sleep(waitMs, undefined, { signal: timing.signal });

  for (let failures = 0, resends = 0; ; ) {
    if (performance.now() >= timing.deadline)
      throw new OutOfTime(`Time ran out, so ${request.label} was not sent.`);
    const limitedMs = rateLimits.waitMs(request);
    if (limitedMs > 0) {
      if (!fits(limitedMs) || limitedMs > (request.maxWaitMs ?? Infinity)) throw rateLimits.error(request);
      await pause(limitedMs);
      // Another call may have lengthened the pause meanwhile, so look again.
      continue;
    }

    const answer = await attempt().catch((error: unknown) => {
      if (error instanceof NetworkError) return error;
      throw error;
    });
    if (!(answer instanceof NetworkError) && rateLimits.note(request, answer)) {
      if (resends++ === MAX_RESENDS) throw rateLimits.error(request);
      continue;
    }

    const outcome = answer instanceof NetworkError ? answer : (failureIn(answer, request) ?? answer);
    if (outcome instanceof NetworkError) {
      if (request.writes) throw failedWrite(name, request, outcome);
      const waitMs = Math.max(BACKOFF_MS[failures++] ?? Infinity, outcome.waitMs);
      if (!fits(waitMs)) throw failedRead(name, request, outcome);
      await pause(waitMs);
    } else {
      const waitMs = resends < MAX_RESENDS ? resendAfterMs?.(outcome, request, resends++) : undefined;
      if (waitMs === undefined || !fits(waitMs)) return outcome;
      await pause(waitMs);
    }
  }
}

/** A server error or an unusable body says no more about what happened than a dropped connection does. */
function failureIn(answer: Answer, { unusable }: ApiRequest): NetworkError | undefined {
  const { status } = answer;
  if (status === 408 || status >= 500)
    return new NetworkError(`status ${status}`, true, (retrySecondsIn(answer) ?? 0) * 1000);
  const reason = status < 300 ? unusable?.(answer) : undefined;
  return reason === undefined ? undefined : new NetworkError(reason, true);
}

function failedRead(name: string, { label }: ApiRequest, { message, sent, waitMs }: NetworkError) {
  const when = waitMs > 0 ? `in ${Math.ceil(waitMs / 1000)} s` : "later";
  const advice = sent ? "" : " If it keeps failing, the operator has to check the API's address.";
  return new ApiUnavailable(
    `${name} gave no usable answer to ${label}: ${message}. Try again ${when}.${advice}`,
  );
}

function failedWrite(name: string, { label, effect = "been applied" }: ApiRequest, failure: NetworkError) {
  if (!failure.sent)
    return new ApiUnavailable(`${name} could not be reached (${failure.message}), so ${label} was not sent.`);
  return new OutcomeUnknown(
    `Outcome unknown: ${label} was sent, and no clear answer came (${failure.message}). It may have ${effect}: check before trying again.`,
  );
}
