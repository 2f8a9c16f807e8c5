import { AsyncLocalStorage } from "node:async_hooks";
import { recogniseAcrossCopies } from "../base/across-copies.ts";
import { Refused } from "./errors.ts";

/** A person whose own credential a call uses, in place of the operator's. */
export interface CredentialOwner {
  /** What to do about a rejected credential, as a sentence. */
  remedy: string;
  /** Called for each rejection, even one that the handler catches and reports inside its result. */
  onRejected?: () => void;
}

/** A server that the hub mounts brings its own copy of the kit, so all copies share this storage. */
const OWNERS = Symbol.for("plugboard.credentialOwners");
const owners = ((globalThis as { [OWNERS]?: AsyncLocalStorage<CredentialOwner> })[OWNERS] ??=
  new AsyncLocalStorage());

/** The API does not accept the credential. The message is `problem`, followed by what the credential's owner can do. */
export class CredentialRejected extends Refused {
  readonly problem: string;
  static {
    recogniseAcrossCopies(this, "CredentialRejected");
  }

  /** `remedy` is for the operator's credential. Inside `withCredentialOwner`, the owner's remedy is used. */
  constructor(problem: string, remedy = "The operator has to replace it.") {
    const owner = owners.getStore();
    super(401, `${problem} ${owner?.remedy ?? remedy}`);
    this.problem = problem;
    owner?.onRejected?.();
  }
}

/** Runs `work`, which uses a person's own credential. A `CredentialRejected` inside it then gives that person's remedy. */
export function withCredentialOwner<Result>(owner: CredentialOwner, work: () => Result): Result {
  return owners.run(owner, work);
}
