import { UsageError } from "../base/errors.ts";

/** Whether a header can hold the token. A space is allowed only after a scheme, as in "Basic abc". */
export const isSendable = (token: string, withScheme: boolean) =>
  (withScheme ? /^[!-~]+( [!-~]+)?$/ : /^[!-~]+$/).test(token);

/** Refuses to start with a token that no header can hold, since `fetch` would quote it in its error. */
export function checkToken(service: string, token: string | undefined, withScheme = false): void {
  if (token === undefined || isSendable(token, withScheme)) return;
  throw new UsageError(
    `The ${service} token contains a space or another character that is not allowed in a token. Check how it was copied.`,
  );
}
