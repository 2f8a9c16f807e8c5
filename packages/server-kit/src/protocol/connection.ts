import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  type RequestId,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { AnswerPending } from "../base/errors.ts";
import type { Audit } from "../runtime/audit.ts";
import type { Caller } from "../runtime/caller.ts";
import { type HostProfile, hostOf } from "../results/host-profiles.ts";
import type { IncomingCall } from "../runtime/invoke.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Ability, Ask, Claims, Progress, Tell } from "../define/context.ts";
import { Auditor } from "./auditor.ts";
import { Questions } from "./questions.ts";
import type { RequestState } from "./request-state.ts";
import { RootsCache } from "./roots.ts";
import { showsViews } from "./views.ts";

/** The protocol revision that introduced resource links. */
const FIRST_WITH_LINKS = "2025-06-18";

export type Era = "legacy" | "modern";

/** What a transport knows about its client. */
export interface Peer {
  caller: Caller;
  /** The claims of the client's latest request, for work outside any request. */
  claims?(): Claims | undefined;
  /** Whether the client may write without a token that grants it. */
  trusted?: boolean;
  /** Resolves once the client has read the earlier output. Calls wait for this, which gives back-pressure. */
  writable(): Promise<void>;
  /** Like `writable`, for a transport that sends notifications on a separate stream. */
  listening?(): Promise<void>;
  /** Called when a 2025 client subscribes or unsubscribes, before the response is sent. */
  subscribed?(uri: string, on: boolean): Promise<void>;
}

interface CallSettings<Result> {
  /** Identifies the request, so that the answers to its questions cannot be reused for a different request. */
  subject: unknown;
  /** Returns the name for the audit record. It throws if there is no such tool, resource or prompt. */
  name: () => string;
  /** Whether running it twice could do harm. */
  writes?: boolean;
  needs?: readonly Ability[] | undefined;
  onError?: (error: unknown, host: HostProfile) => Result;
}

/** What all of a server's connections have in common. */
export interface ConnectionSettings {
  runtime: Runtime;
  state: RequestState;
  audit: Audit | undefined;
}

/** One SDK server and its client. This class hides the differences between the two eras from handlers. */
export class Connection {
  readonly runtime: Runtime;
  readonly server: Server;
  readonly peer: Peer;
  /** Undefined for a 2026 client, whose roots are requested in each call. */
  readonly roots: RootsCache | undefined;
  readonly auditor: Auditor;
  readonly #era: Era;
  readonly #state: RequestState;
  readonly #progress = new WeakMap<AbortSignal, number>();

  constructor({ runtime, state, audit }: ConnectionSettings, server: Server, era: Era, peer: Peer) {
    this.runtime = runtime;
    this.server = server;
    this.peer = peer;
    this.roots = era === "legacy" ? new RootsCache(server) : undefined;
    this.#era = era;
    this.#state = state;
    this.auditor = new Auditor(audit, peer.caller.id);
  }

  /** Serves a request that cannot ask questions, such as a listing. */
  async serve<Result>(request: ServerContext, work: (incoming: IncomingCall) => Promise<Result>) {
    try {
      return await work(this.#incomingCall(request, this.askOutsideCall(request.mcpReq.id)));
    } catch (error) {
      return this.refuse(request, error);
    }
  }

  /** Serves a request that may answer with questions. */
  async serveAsking<Result>(
    request: ServerContext,
    {
      subject,
      name,
      needs,
      writes = false,
      onError = (error) => this.refuse(request, error),
    }: CallSettings<Result>,
    work: (incoming: IncomingCall) => Promise<Result>,
  ): Promise<Result | InputRequiredResult> {
    const { id, method, signal } = request.mcpReq;
    const bound = [this.peer.caller.id, method, subject];
    const ended = this.auditor.begin(request, name);
    const answers = await this.#state.answers(request, bound, writes).catch((error: unknown) => {
      ended("refused");
      throw error;
    });
    const declared = this.#capabilities(request);
    const capabilities = this.runtime.settings.noAsk ? { ...declared, elicitation: undefined } : declared;
    const questions = new Questions({ capabilities, answers, cachedRoots: this.#cachedRoots(id) });
    const unsupported = needs && questions.missingCapabilityError(needs);
    if (unsupported) {
      ended("refused");
      throw unsupported;
    }

    const [outcome] = await Promise.allSettled([work(this.#incomingCall(request, questions))]);
    if (signal.aborted) ended("cancelled");
    signal.throwIfAborted();
    const { asked } = questions;
    // A handler that caught `AnswerPending` and continued may have written something, so it must not run again.
    const stopped = outcome.status === "rejected" && outcome.reason instanceof AnswerPending;
    if (Object.keys(asked).length > 0 && (stopped || !writes)) {
      if (this.#era === "modern") ended("asked");
      else this.auditor.waitForAnswer(id, ended);
      const requestState = await this.#state.seal({ asked, answers }, bound);
      return inputRequired({ inputRequests: questions.open, requestState });
    }
    ended(outcome.status === "fulfilled" ? "ok" : "error");
    return outcome.status === "fulfilled" ? outcome.value : onError(outcome.reason, this.#host(request));
  }

  /** Returns an `ask` that supports only a 2025 client's roots. */
  askOutsideCall(relatedRequestId?: RequestId): Ask {
    const cachedRoots = this.#cachedRoots(relatedRequestId);
    return new Questions({ capabilities: undefined, answers: {}, cachedRoots });
  }

  /** Converts a handler's error to a JSON-RPC error, and throws it. */
  refuse(request: ServerContext, error: unknown, data?: object): never {
    request.mcpReq.signal.throwIfAborted();
    const { message, expected } = this.runtime.describe(error, this.#host(request));
    throw new ProtocolError(expected ? INVALID_PARAMS : INTERNAL_ERROR, message, data);
  }

  showsViews(request: ServerContext): boolean {
    return showsViews(this.#capabilities(request));
  }

  /** A 2025 client declares its capabilities once, and a 2026 client declares them in each request. */
  #capabilities({ mcpReq }: ServerContext): ClientCapabilities | undefined {
    if (this.#era === "legacy") return this.server.getClientCapabilities();
    return (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[
      CLIENT_CAPABILITIES_META_KEY
    ];
  }

  #host({ mcpReq }: ServerContext): HostProfile {
    const client =
      this.#era === "legacy"
        ? this.server.getClientVersion()
        : (mcpReq.envelope as Record<string, Implementation> | undefined)?.[CLIENT_INFO_META_KEY];
    return hostOf(client?.name, mcpReq._meta);
  }

  #cachedRoots(relatedRequestId: RequestId | undefined) {
    const { roots } = this;
    if (!roots || !this.server.getClientCapabilities()?.roots) return undefined;
    return () => roots.get(relatedRequestId);
  }

  #incomingCall(request: ServerContext, ask: Ask): IncomingCall {
    const { mcpReq } = request;
    const progressToken = mcpReq._meta?.progressToken;
    const report: Progress | undefined =
      progressToken === undefined
        ? undefined
        : (progress, total, message) => {
            // A handler that reruns after a question restarts its count, but progress must always increase.
            if (progress <= (this.#progress.get(mcpReq.signal) ?? -Infinity)) return;
            this.#progress.set(mcpReq.signal, progress);
            const params = { progressToken, progress, total, message };
            // Sending fails only if the client has disconnected, which does not matter here.
            mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
          };
    const { peer } = this;
    const tell: Tell = (level, message) => void mcpReq.log(level, message).catch(() => {});
    return {
      caller: peer.caller,
      claims: request.http?.authInfo?.extra?.claims as Claims | undefined,
      host: this.#host(request),
      acceptsLinks: (this.server.getNegotiatedProtocolVersion() ?? FIRST_WITH_LINKS) >= FIRST_WITH_LINKS,
      showsViews: this.showsViews(request),
      signal: mcpReq.signal,
      ask,
      report,
      tell,
      writable: () => peer.writable(),
    };
  }
}
