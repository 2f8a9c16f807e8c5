import type { Claims } from "@plugboard/server-kit";
import type { Grant } from "@plugboard/server-kit/remote";
import type { Traits } from "../access/rules.ts";

/** How long the hub believes what a provider has said, if the provider leaves it no way to ask again. */
export const UNCHECKED_MS = 8 * 3_600_000;

/** One run of the authorization code flow. */
export interface Flow {
  redirectUri: string;
  state: string;
  nonce: string;
  /** The PKCE code verifier. */
  verifier: string;
  /** Whether the hub must be able to ask about the person later, as it must while a host acts for them. */
  lasting: boolean;
}

/** What an ID token said about a person, and UserInfo did not. Only another ID token can confirm it. */
export interface Unconfirmed {
  claims: Claims;
  traits: Traits;
  /** When that ID token came, in milliseconds since 1970. */
  since: number;
}

/** What a provider says about a person. */
export interface Profile {
  /** The id that their MCP calls have. */
  caller: string;
  label: string;
  traits: Traits;
  /** What handlers see as `claims`. */
  claims: Claims;
  unconfirmed?: Unconfirmed | undefined;
}

/** The provider at which people prove who they are. If it cannot be reached, a method throws `UnavailableError`. */
export interface Upstream {
  /** Its name, as a page shows it. */
  label: string;
  /** With `switching`, the provider is asked to let the person choose an account. */
  authorizeUrl(flow: Flow, switching: boolean): Promise<string>;
  /** Exchanges the code in the callback's `query`. Resolves to undefined if the provider refuses it. */
  finish(query: URLSearchParams, flow: Flow): Promise<{ profile: Profile; grant: Grant } | undefined>;
  /**
   * Asks about a person again. A renewed grant is passed to `save` at once, since the old one may no longer work.
   * "ended" means that the person must sign in again, and "unknown" that there is no way left to ask.
   */
  recheck(
    profile: Profile,
    grant: Grant,
    save: (grant: Grant) => Promise<void>,
  ): Promise<Profile | "ended" | "unknown">;
  /** Whether the provider is set up to issue tokens to hosts by itself. */
  servesHosts(): Promise<boolean>;
}
