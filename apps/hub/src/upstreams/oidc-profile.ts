import type { Claims } from "@plugboard/server-kit";
import type { HubValues } from "../options.ts";
import { traitsIn } from "./claims.ts";
import type { Profile, Unconfirmed } from "./upstream.ts";

/** Providers differ in which claims they put in the ID token and which in UserInfo, so both count. */
export function profileFromIdToken(
  caller: string,
  idToken: Claims,
  info: Claims | undefined = {},
  values: HubValues,
): Profile {
  const confirmed = traitsIn(info, values);
  const unconfirmed = {
    claims: Object.fromEntries(Object.entries(idToken).filter(([name]) => !(name in info))),
    traits: traitsIn(idToken, values).filter((trait) => !confirmed.includes(trait)),
    since: Date.now(),
  };
  return profileOf(caller, { ...info, ...idToken }, confirmed, unconfirmed);
}

/** For a renewal that brings no ID token. UserInfo cannot deny what it never said, so `unconfirmed` still counts. */
export function profileFromUserInfo(
  caller: string,
  info: Claims,
  unconfirmed: Unconfirmed | undefined,
  values: HubValues,
): Profile {
  return profileOf(caller, { ...unconfirmed?.claims, ...info }, traitsIn(info, values), unconfirmed);
}

function profileOf(caller: string, claims: Claims, traits: string[], unconfirmed?: Unconfirmed): Profile {
  const label = [claims.email, claims.preferred_username, claims.name, claims.sub].find(
    (each) => typeof each === "string",
  );
  return {
    caller,
    label: label ?? caller,
    claims,
    traits: [...traits, ...(unconfirmed?.traits ?? [])],
    unconfirmed,
  };
}
