import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  INTERNAL_ERROR,
  INVALID_PARAMS,
  type InputRequiredResult,
  inputRequired,
  ProtocolError,
  type RequestId,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Caller } from "../call/caller.ts";
import type { Exchange } from "../call/invoke.ts";
import type { Runtime } from "../call/runtime.ts";
import type { Ask, Progress } from "../define/context.ts";
import { Questions } from "./questions.ts";
import type { RequestState } from "./request-state.ts";
import { KeptRoots } from "./roots.ts";

export type Era = "legacy" | "modern";

/** What a transport knows of the client at its other end. */
export interface Peer {
  caller: Caller;
  /** Resolves once the client has read what was sent before. Holds calls back until then. */
  writable(): Promise<void>;
  /** The same for notifications, where they travel apart from results. */
  listening?(): Promise<void>;
}

/** One SDK server and its client. This is where a handler's view of both eras is made the same. */
export class Connection {
  readonly runtime: Runtime;
  readonly server: Server;
  readonly peer: Peer;
  /** Absent for a 2026 client, which is asked at each request. */
  readonly roots: KeptRoots | undefined;
  readonly #state: RequestState;

  constructor(runtime: Runtime, state: RequestState, server: Server, era: Era, peer: Peer) {
    this.runtime = runtime;
    this.server = server;
    this.peer = peer;
    this.roots = era === "legacy" ? new KeptRoots(server) : undefined;
    this.#state = state;
  }

  /** Serves a request that cannot put questions, such as a listing. */
  async serve<Result>(request: ServerContext, work: (exchange: Exchange) => Promise<Result>) {
    try {
      return await work(this.#exchange(request, this.askOutsideCall(request.mcpReq.id)));
    } catch (error) {
      return this.refuse(request, error);
    }
  }

  /** Serves a request that may answer with questions. Their answers hold for this `subject` alone. */
  async serveAsking<Result>(
    request: ServerContext,
    subject: unknown,
    work: (exchange: Exchange) => Promise<Result>,
    onError = (error: unknown): Result => this.refuse(request, error),
  ): Promise<Result | InputRequiredResult> {
    const { id, method, envelope, signal } = request.mcpReq;
    const bound = [this.peer.caller.id, method, subject];
    const answers = await this.#state.answers(request, bound);
    const capabilities = this.roots
      ? this.server.getClientCapabilities()
      : (envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
    const questions = new Questions({ capabilities, answers, keptRoots: this.#keptRoots(id) });

    const [outcome] = await Promise.allSettled([work(this.#exchange(request, questions))]);
    signal.throwIfAborted();
    const asked = Object.keys(questions.open);
    if (asked.length > 0) {
      const requestState = await this.#state.seal({ asked, answers }, bound);
      return inputRequired({ inputRequests: questions.open, requestState });
    }
    return outcome.status === "fulfilled" ? outcome.value : onError(outcome.reason);
  }

  /** An `ask` that knows only a 2025 client's roots. */
  askOutsideCall(relatedRequestId?: RequestId): Ask {
    const keptRoots = this.#keptRoots(relatedRequestId);
    return new Questions({ capabilities: undefined, answers: {}, keptRoots });
  }

  /** Throws the JSON-RPC error for what a handler threw. */
  refuse(request: ServerContext, error: unknown, data?: object): never {
    request.mcpReq.signal.throwIfAborted();
    const { message, expected } = this.runtime.describe(error);
    throw new ProtocolError(expected ? INVALID_PARAMS : INTERNAL_ERROR, message, data);
  }

  #keptRoots(relatedRequestId: RequestId | undefined) {
    const { roots } = this;
    if (!roots || !this.server.getClientCapabilities()?.roots) return undefined;
    return () => roots.get(relatedRequestId);
  }

  #exchange({ mcpReq }: ServerContext, ask: Ask): Exchange {
    const progressToken = mcpReq._meta?.progressToken;
    const report: Progress | undefined =
      progressToken === undefined
        ? undefined
        : (progress, total, message) => {
            const params = { progressToken, progress, total, message };
            // Progress for a client that has gone is no loss.
            mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
          };
    const { peer } = this;
    return { caller: peer.caller, signal: mcpReq.signal, ask, report, writable: () => peer.writable() };
  }
}
