import {
  createRequestStateCodec,
  INVALID_PARAMS,
  ProtocolError,
  type RequestStateCodec,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { nodeCrypto } from "../base/crypto.ts";
import { Turns } from "../base/turns.ts";
import type { Store } from "../define/store.ts";
import { isObject } from "../base/is-object.ts";

/** How long a used state is remembered: longer than its lifetime, with a margin for clock skew between replicas. */
const SPENT_MS = 20 * 60_000;

/** The state that the client carries from one round of questions to the next. */
export interface Rounds {
  /** The questions of the last round, by the name that the client sees. Only these can be answered. */
  asked: Record<string, string>;
  answers: Record<string, unknown>;
}

/** Hashes a JSON value, ignoring the order of its keys. */
export function digest(value: unknown): string {
  const sorted = (_key: string, child: unknown) =>
    isObject(child) ? Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1))) : child;
  return nodeCrypto().createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}

type SignedState = Rounds & { subject: string; serial: string };

/**
 * Signs and verifies `Rounds`. A state is valid on any replica, for ten minutes and for one subject: the
 * caller, the method and its arguments.
 */
export class RequestState {
  readonly #shared: Store;
  #cached: { key: string; codec: RequestStateCodec<SignedState> } | undefined;
  /** Web Crypto operations finish in any order, but writes must run in the order in which they were sent. */
  readonly #turns = new Turns();

  constructor(shared: Store) {
    this.#shared = shared;
  }

  seal(rounds: Rounds, subject: unknown): Promise<string> {
    return this.#turns.take(async () =>
      (await this.#codec()).mint({ ...rounds, subject: digest(subject), serial: random() }),
    );
  }

  /**
   * Returns all answers so far: those from earlier rounds, and those in this request. With `once`, a state can
   * be used only once.
   */
  async answers(request: ServerContext, subject: unknown, once: boolean): Promise<Rounds["answers"]> {
    const { requestState, inputResponses = {} } = request.mcpReq;
    const sealed = requestState();
    if (typeof sealed !== "string") return {};
    const state = await this.#turns.take(async () => {
      const opened = await (await this.#codec()).verify(sealed, request).catch(() => undefined);
      return opened?.subject === digest(subject) && (!once || (await this.#spend(opened)))
        ? opened
        : undefined;
    });
    if (!state) {
      throw new ProtocolError(INVALID_PARAMS, "Invalid or expired requestState", {
        reason: "invalid_request_state",
      });
    }
    const fresh = Object.entries(state.asked).map(([name, key]) => [key, inputResponses[name]] as const);
    return { ...state.answers, ...Object.fromEntries(fresh) };
  }

  /**
   * The store records which states have been used, so a data loss must invalidate every state. An emptied store
   * loses the signing key too. A store restored from a snapshot does not, so each loss gets a new key.
   */
  async #codec(): Promise<RequestStateCodec<SignedState>> {
    const loss = await this.#shared.lastLoss();
    const key = await this.#shared.claim(loss ? `request-state:${loss}` : "request-state", random());
    if (this.#cached?.key !== key)
      this.#cached = { key, codec: createRequestStateCodec({ key: Buffer.from(key, "base64url") }) };
    return this.#cached.codec;
  }

  /** Marks a state as used, so that one consent permits only one write. Returns false if it was already used. */
  async #spend({ serial }: SignedState): Promise<boolean> {
    const claimId = random();
    return (await this.#shared.claim(`spent:${serial}`, claimId, SPENT_MS)) === claimId;
  }
}

const random = () => nodeCrypto().randomBytes(32).toString("base64url");
