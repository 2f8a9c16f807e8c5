import type { Log } from "@plugboard/server-kit";
import { DAY_MS, type Pool, type Records } from "../access/records.ts";

const KIND = "host";
/** The kind of the record that describes a grant's newest refresh token. */
export const REFRESH_TOKEN = "RefreshToken";
const MAX_PER_PERSON = 50;

/** A host that has not renewed its token for this long must sign in again. */
export const IDLE_MS = 30 * DAY_MS;

/** A host that a person has allowed to act for them. */
export interface SignedInHost {
  /** The id of the OAuth grant. It is no secret. */
  id: string;
  caller: string;
  /** The name that the host gave itself. */
  name: string;
  /** Where the sign-in returned to, in words. */
  returnsTo: string;
  /** The MCP endpoint that its tokens are for. */
  resource: string;
  access: "read" | "write";
  /** When it last got a token, in milliseconds since 1970. */
  used: number;
  /** The digest of the named token that the person signed in with, if they used one. */
  tokenDigest?: string | undefined;
}

const poolOf = (caller: string): Pool => ({ name: `hosts:${caller}`, limit: MAX_PER_PERSON, ms: IDLE_MS });

/** Each person's hosts. A token works only while its host is found here. */
export class Hosts {
  readonly #records: Records;
  readonly #log: Log;

  constructor(records: Records, log: Log) {
    this.#records = records;
    this.#log = log;
  }

  /** Only a consent writes the library's Grant, so a renewal that races a revocation cannot bring a host back. */
  async find(id: string): Promise<SignedInHost | undefined> {
    const [host, grant] = await Promise.all([
      this.#records.get<SignedInHost>(KIND, id),
      this.#records.get("Grant", id),
    ]);
    return grant ? host : undefined;
  }

  /** Saves a host as active now. Past the limit, the person's least active host is signed out. */
  save(host: Omit<SignedInHost, "used">): Promise<void> {
    return this.#records.put(KIND, host.id, { ...host, used: Date.now() }, IDLE_MS, poolOf(host.caller));
  }

  async list(caller: string): Promise<SignedInHost[]> {
    const saved = await this.#records.list<SignedInHost>(poolOf(caller));
    return (await Promise.all(saved.map(({ id }) => this.find(id)))).filter((host) => host !== undefined);
  }

  /** Ends all the tokens of one of this person's hosts. Returns false if they have no such host. */
  async revoke(caller: string, id: string): Promise<boolean> {
    if ((await this.#records.get<SignedInHost>(KIND, id))?.caller !== caller) return false;
    await this.#records.remove("Grant", id);
    await this.#records.remove(KIND, id, poolOf(caller));
    await this.#records.remove(REFRESH_TOKEN, id);
    this.#log(`a host of ${caller} was signed out`);
    return true;
  }
}
