import type { Log } from "@plugboard/server-kit";
import type { Grant } from "@plugboard/server-kit/remote";
import { type Profile, UNCHECKED_MS, type Upstream } from "../upstreams/upstream.ts";
import { DAY_MS, type Records } from "./records.ts";

const KIND = "person";
const KEPT_MS = 31 * DAY_MS;

interface Stored {
  profile: Profile;
  /** The provider's tokens, which are used only to ask about the person again. */
  grant: Grant;
  checked: number;
}

/** What the provider last said about each person who has signed in. */
export class People {
  readonly upstream: Upstream | undefined;
  readonly #records: Records;
  readonly #log: Log;

  constructor(records: Records, upstream: Upstream | undefined, log: Log) {
    this.upstream = upstream;
    this.#records = records;
    this.#log = log;
  }

  async find(caller: string): Promise<Profile | undefined> {
    return (await this.#records.get<Stored>(KIND, caller))?.profile;
  }

  /** Records a sign-in. A sign-in at the page brings no refresh token, so it keeps the one that hosts rely on. */
  remember(profile: Profile, grant: Grant): Promise<void> {
    return this.#records.locked(KIND, profile.caller, async () => {
      const old = (await this.#records.get<Stored>(KIND, profile.caller))?.grant;
      await this.#save({
        profile,
        grant: old?.refreshToken && !grant.refreshToken ? old : grant,
        checked: Date.now(),
      });
    });
  }

  /**
   * Asks the provider about a person again, unless its last answer is younger than `freshMs`. Resolves to undefined if
   * they must sign in anew.
   */
  recheck(caller: string, freshMs = 0): Promise<Profile | undefined> {
    // The provider's refresh token may work only once, so a person's hosts take turns.
    return this.#records.locked(KIND, caller, async () => {
      const stored = await this.#records.get<Stored>(KIND, caller);
      if (!stored || !this.upstream) return undefined;
      if (freshMs > 0 && Date.now() - stored.checked < freshMs) return stored.profile;
      const answer = await this.upstream.recheck(stored.profile, stored.grant, (grant) =>
        this.#save(Object.assign(stored, { grant })),
      );
      if (typeof answer === "object") {
        await this.#save({ ...stored, profile: answer, checked: Date.now() });
        return answer;
      }
      if (answer === "unknown" && Date.now() - stored.checked < UNCHECKED_MS) return stored.profile;
      await this.#records.remove(KIND, caller);
      this.#log(`the sign-in of ${caller} at ${this.upstream.label} has ended`);
      return undefined;
    });
  }

  #save(stored: Stored): Promise<void> {
    return this.#records.put(KIND, stored.profile.caller, stored, KEPT_MS);
  }
}
