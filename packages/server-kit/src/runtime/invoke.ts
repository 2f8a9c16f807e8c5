import type { Ask, Awaitable, Call, Claims, Progress, Tell } from "../define/context.ts";
import { ToolError } from "../base/errors.ts";
import type { Budget } from "../define/budget.ts";
import type { Caller } from "./caller.ts";
import { budgetFor, type HostProfile } from "../results/host-profiles.ts";
import { limits } from "../base/limits.ts";
import { ProgressReports } from "./progress.ts";
import type { Runtime } from "./runtime.ts";

/** Space reserved from a handler's budget for the note that ends a partial result. */
export const NOTE_BYTES = 400;

/** One request, as the protocol layer hands it over. */
export interface IncomingCall {
  caller: Caller;
  claims?: Claims | undefined;
  host: HostProfile;
  /** False if the client's protocol revision has no resource links. */
  acceptsLinks: boolean;
  /** Whether the client supports MCP Apps. */
  showsViews: boolean;
  signal: AbortSignal;
  ask: Ask;
  /** Present when the client asked for progress. */
  report: Progress | undefined;
  tell: Tell;
  /** Resolves once the client has read what was sent before. */
  writable(): Promise<void>;
}

interface InvokeSettings {
  timeoutSeconds?: number | undefined;
  budget?: Budget;
  /** Whether an interrupted run may have changed something. */
  writes?: boolean;
}

/**
 * Runs a handler once its caller has a free slot. Rejects at the deadline or on cancellation, even if the
 * handler ignores its signal.
 */
export async function invoke<Result>(
  runtime: Runtime,
  incoming: IncomingCall,
  handler: (context: Call) => Awaitable<Result>,
  {
    timeoutSeconds = 0,
    budget = budgetFor(incoming.host, runtime.settings).less(NOTE_BYTES),
    writes = false,
  }: InvokeSettings = {},
): Promise<Result> {
  incoming.signal.throwIfAborted();
  const seconds = Math.min(Math.max(timeoutSeconds, runtime.settings.callTimeout), limits.callSeconds);
  const deadline = performance.now() + seconds * 1000;
  const { ask, caller, claims = {} } = incoming;
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort(new ToolError("The call was cancelled."));
  incoming.signal.addEventListener("abort", cancel);
  const timer = setTimeout(() => controller.abort(timedOut(seconds, writes)), seconds * 1000);

  let finished = false;
  const reports = incoming.report && new ProgressReports(incoming.report);
  const progress: Progress = (...update) => finished || reports?.update(...update);
  async function run() {
    await incoming.writable();
    signal.throwIfAborted();
    const services = await runtime.servicesFor({ caller: caller.id, claims, ask, signal });
    signal.throwIfAborted();
    const pending: Promise<unknown>[] = [];
    const waitFor = (work: Promise<unknown>) => void (pending.push(work) && work.catch(() => {}));
    let result: Result;
    try {
      result = await handler({
        ...services,
        signal,
        progress,
        tell: (level, message) => finished || incoming.tell(level, message),
        ask,
        budget: budget.cuttingWith(runtime.redactor.safeCut),
        deadline,
        caller: caller.id,
        claims,
        waitFor,
      });
    } finally {
      if (pending.length > 0) await Promise.all(pending);
    }
    // Encoding makes several copies of a result, so wait for a slow client first. A write's result is small,
    // and must not miss its deadline.
    if (!writes) await incoming.writable();
    return result;
  }

  try {
    await caller.enter(signal);
    return await new Promise<Result>((resolve, reject) => {
      signal.throwIfAborted();
      const stop = () => reject(signal.reason);
      signal.addEventListener("abort", stop);
      run()
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", stop));
    }).finally(() => caller.leave());
  } finally {
    finished = true;
    clearTimeout(timer);
    reports?.stop();
    incoming.signal.removeEventListener("abort", cancel);
  }
}

function timedOut(seconds: number, writes: boolean): ToolError {
  const next = writes
    ? "The change may or may not have been applied: check before trying again."
    : "Ask for less at a time.";
  return new ToolError(`Timed out after ${seconds} s. ${next}`);
}
