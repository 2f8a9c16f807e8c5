import { hash, randomUUID } from "node:crypto";
import type { JSONRPCRequest, RequestId } from "@modelcontextprotocol/server";
import type { Identity } from "./auth/identity.ts";
import type { Audit, Outcome } from "../runtime/audit.ts";
import { tooManyCalls } from "../runtime/caller.ts";
import { limits } from "../base/limits.ts";
import type { ToolTable } from "../runtime/tool-table.ts";
import type { Tool } from "../define/tool.ts";
import type { LocalQuotas, QuotaSettings, Quotas } from "../store/quotas.ts";
import { isObject } from "../base/is-object.ts";
import { LISTEN } from "../protocol/listen.ts";
import type { Store } from "../define/store.ts";
import { tooManyRequests, clientGone, refusal } from "./request/refusal.ts";
import type { AuthenticatedRequest } from "./request/authenticated-request.ts";

/**
 * How long a delivery is remembered. It must exceed the time for which a proxy retries:
 * `proxy_next_upstream_timeout` in nginx.
 */
const DELIVERY_MS = 5 * 60_000;
/** A request that arrives later than this after the proxy first sent it may be a retry. */
const TRANSIT_MS = 1000;

export interface LimitContext {
  tools: ToolTable;
  quotas: Quotas;
  notificationQuotas: LocalQuotas;
  limits: QuotaSettings;
  store: Store;
  audit: Audit;
  /** Builds the 403 for a write by a caller who may only read. */
  forbidWrite: (id: RequestId | undefined) => Response;
}

/** Rate-limits notifications and replies apart from requests, so that a caller who is at the limit can still cancel. */
export function admitNotifications(
  { notificationQuotas }: LimitContext,
  count: number,
  caller: string,
): Response | undefined {
  const decision = count > 0 ? notificationQuotas.admit(caller, count, 0) : undefined;
  return typeof decision === "object"
    ? tooManyRequests("Too many notifications. This one was dropped.", undefined, decision.seconds)
    : undefined;
}

/**
 * Checks the requests of one POST against the caller's scope and limits. A GET or DELETE has no requests. Returns
 * the response that refuses them, if there is one.
 */
export async function admit(
  limitContext: LimitContext,
  requests: JSONRPCRequest[],
  { access }: Identity,
  { incoming, outgoing, caller, lifetime }: AuthenticatedRequest,
): Promise<Response | undefined> {
  const { tools, quotas, store, audit } = limitContext;
  const id = requests[0]?.id;
  const firstSent = Number(incoming.headers["x-delivery-time"]) * 1000;
  const mayBeRetry = Date.now() - firstSent > TRANSIT_MS;
  const calls = requests.filter(({ method }) => method === "tools/call").map((call) => callOf(tools, call));
  const writes = calls.some(([tool]) => tool && tool.effect !== "read");
  function refuse<Answer>(outcome: Outcome, response: Answer): Answer {
    for (const [tool] of calls)
      audit({
        caller: caller.id,
        method: "tools/call",
        name: tool?.name,
        outcome,
        started: performance.now(),
      });
    return response;
  }
  const unavailable = (error: unknown) => Promise.reject(refuse("refused", error));
  if (access !== "write" && calls.some(needsWriteScope))
    return refuse("forbidden", limitContext.forbidWrite(id));

  const opensStream = incoming.method === "GET" || (requests.length === 1 && requests[0]?.method === LISTEN);
  if (opensStream && !caller.addStream(outgoing))
    return tooManyRequests(`Too many open streams: the limit is ${limits.streams}. Close some first.`, id);
  const pending = quotas.admit(caller.id, Math.max(1, requests.length), opensStream ? 0 : requests.length);
  const decision = pending instanceof Promise ? await pending.catch(unavailable) : pending;
  if (typeof decision !== "function") {
    const { rateLimit, maxConcurrent } = limitContext.limits;
    const problem =
      decision.limit === "rate"
        ? `Too many requests: the limit is ${rateLimit} a minute. This one did not run; send it again in ${decision.seconds} s.`
        : tooManyCalls(maxConcurrent).message;
    return refuse("limited", tooManyRequests(problem, id, decision.seconds));
  }
  lifetime.onEnd(decision);
  if (lifetime.ended) return refuse("cancelled", clientGone());

  // A proxy may resend a request when a replica fails. If it sets X-Delivery-Id, a resent write still runs only once.
  const deliveryId = writes && incoming.headers["x-delivery-id"];
  if (typeof deliveryId !== "string") return undefined;
  const attempt = randomUUID();
  const key = `delivered:${hash("sha256", `${caller.id} ${deliveryId}`)}`;
  const isFirst = (await store.claim(key, attempt, DELIVERY_MS).catch(unavailable)) === attempt;
  // If Redis lost data after the proxy first sent the request, the record of an earlier delivery may be missing.
  const recordMayBeLost = mayBeRetry && firstSent < ((await store.lastLoss().catch(unavailable)) ?? 0);
  if (isFirst && !recordMayBeLost) return lifetime.ended ? refuse("cancelled", clientGone()) : undefined;
  const cause = isFirst
    ? "The server lost its shared state while this call was on its way."
    : "The replica that took this call stopped before it answered.";
  const message = `${cause} The change may have been applied: check before trying again.`;
  return refuse("refused", refusal(409, message, { id }));
}

type ToolCall = [tool: Tool<unknown> | undefined, args: Record<string, unknown>];

function callOf(tools: ToolTable, { params }: JSONRPCRequest): ToolCall {
  const tool = typeof params?.name === "string" ? tools.get(params.name) : undefined;
  const args = isObject(params?.arguments) ? params.arguments : {};
  try {
    return tool ? tools.unwrap(tool, args) : [tool, args];
  } catch {
    return [tool, args];
  }
}

/** If this returns false, a read-only caller's call runs on the read-only form of the tool, which cannot write. */
function needsWriteScope([tool, args]: ToolCall): boolean {
  if (!tool || tool.effect === "read") return false;
  return !tool.writesOnlyWith?.length || tool.writesOnlyWith.some((name) => name in args);
}
