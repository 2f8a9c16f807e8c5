import {
  createRequestStateCodec,
  INVALID_PARAMS,
  ProtocolError,
  type RequestStateCodec,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isObject } from "./is-object.ts";

const MAX_SPENT = 100_000;

/** Most runs ask nothing, and loading this module is a twentieth of the time to start. */
const nodeCrypto = () => process.getBuiltinModule("node:crypto");

/** What a request carries from one round of questions to the next, by way of the client. */
export interface Rounds {
  /** The keys of the questions that were just put. Only these can be answered. */
  asked: string[];
  answers: Record<string, unknown>;
}

/** The same for equal JSON, in whatever order a client sends the keys back. */
export function digest(value: unknown): string {
  const sorted = (_key: string, child: unknown) =>
    isObject(child) ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1))) : child;
  return nodeCrypto().createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}

/** Signs `Rounds` for ten minutes and for one subject: the caller, the method and its arguments. */
export class RequestState {
  #made: RequestStateCodec<Rounds & { subject: string; serial: number }> | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #serial = 0;
  readonly #spent = new Set<number>();
  /** States up to this one count as spent, which keeps `#spent` small. */
  #floor = 0;

  get #codec() {
    return (this.#made ??= createRequestStateCodec({ key: nodeCrypto().randomBytes(32) }));
  }

  seal(rounds: Rounds, subject: unknown): Promise<string> {
    return this.#inTurn(() =>
      this.#codec.mint({ ...rounds, subject: digest(subject), serial: ++this.#serial }),
    );
  }

  /** Every answer so far: those of earlier rounds, and this request's to the questions just put. */
  async answers(request: ServerContext, subject: unknown, once: boolean): Promise<Rounds["answers"]> {
    const { requestState, inputResponses = {} } = request.mcpReq;
    const sealed = requestState();
    if (typeof sealed !== "string") return {};
    const state = await this.#inTurn(() => this.#codec.verify(sealed, request)).catch(() => undefined);
    if (state?.subject !== digest(subject) || (once && !this.#spend(state.serial))) {
      throw new ProtocolError(INVALID_PARAMS, "Invalid or expired requestState", {
        reason: "invalid_request_state",
      });
    }
    const fresh = state.asked.map((key) => [key, inputResponses[key]] as const);
    return { ...state.answers, ...Object.fromEntries(fresh) };
  }

  /** Web Crypto finishes in any order, and writes that were sent in order must stay so. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** One consent is good for one write. */
  #spend(serial: number): boolean {
    if (serial <= this.#floor || this.#spent.has(serial)) return false;
    this.#spent.add(serial);
    const [oldest = 0] = this.#spent;
    if (this.#spent.size > MAX_SPENT && this.#spent.delete(oldest))
      this.#floor = Math.max(this.#floor, oldest);
    return true;
  }
}
