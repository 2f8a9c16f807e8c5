import { joined, listed, tolerated } from "@plugboard/server-kit";
import { type Answer, CredentialRejected, oneLine, Refused } from "@plugboard/server-kit/remote";
import { HOW_TO_SIGN_IN } from "./credential.ts";

export { OutcomeUnknown, OutOfTime, RateLimited, Refused } from "@plugboard/server-kit/remote";

const SELF_EXPLANATORY =
  /rule violations|merge queue|stacked|archived|is locked|already running|cannot be retried|access blocked|(?:is|are) disabled|not enabled|must be enabled|no analysis found/i;

/** For `catch`: returns undefined if GitHub refused with one of `statuses`. */
export const unless =
  (...statuses: number[]) =>
  (error: unknown): undefined => {
    if (error instanceof Refused && statuses.includes(error.status)) return undefined;
    throw error;
  };

/** For `catch`: returns the message of a failure that should not end the whole call. */
export const messageOf = (error: unknown) => tolerated(error).message;

/** GitHub's own explanation of an error, with any fields that it names. */
export function wordsOf({ body }: Answer): string {
  type Detail = string | { message?: string; field?: string; code?: string; value?: unknown };
  try {
    const { errors, ...said } = JSON.parse(body.toString()) as {
      message?: string;
      errors?: Detail[] | string;
      /** An asynchronous merge puts its message here. */
      details?: { message?: string };
    };
    const message = said.message ?? said.details?.message;
    const details = [errors ?? []].flat().map((each) => {
      if (typeof each === "string") return each;
      return each.message ?? joined([each.field, JSON.stringify(each.value), each.code?.replace("_", " ")]);
    });
    return oneLine(joined([message, details.join("; ")], ": ").slice(0, 600)).replace(/\.$/, "");
  } catch {
    return "no explanation";
  }
}

export interface GraphqlError {
  type?: string;
  message: string;
}

export function graphqlRefusal(errors: readonly GraphqlError[]): Refused {
  // GitHub repeats a missing scope for every field that needs it.
  const causes = errors[0]?.type === "INSUFFICIENT_SCOPES" ? errors.slice(0, 1) : errors;
  const messages = [...new Set(causes.map(({ message }) => message))];
  return new Refused(422, `GitHub refused: ${oneLine(listed(messages, 5, "; "))}`);
}

interface Asked {
  what: string;
  writes: boolean;
  signedIn: boolean;
  isApp: boolean;
}

export function refusal(answer: Answer, request: Asked): Refused {
  const { status } = answer;
  const said = `GitHub answered ${status} to ${request.what}: ${wordsOf(answer)}.`;
  if (status === 401 && request.signedIn && !request.isApp)
    return new CredentialRejected(`${said} The token is wrong, expired or revoked, or is for another host.`);
  return new Refused(status, joined([said, likelyCause(answer, request)]));
}

function likelyCause(answer: Answer, { writes, signedIn, isApp }: Asked): string {
  const { status, headers } = answer;
  if (/diff is taking too long/.test(wordsOf(answer)))
    return "GitHub cannot compute this diff. list_commits and get_file_contents on a single ref still work.";
  // These refusals name their own cause, and it is not the token.
  if (SELF_EXPLANATORY.test(wordsOf(answer))) return "";
  if (!signedIn && status === 404)
    return `Check the spelling. If it is private, a token is needed. ${HOW_TO_SIGN_IN}`;
  if (!signedIn && (status === 401 || status === 403)) return HOW_TO_SIGN_IN;
  if (status === 401 && isApp)
    return "GitHub does not accept the App's new token. Try again shortly. If it keeps failing, the operator has to check the installation.";
  if (headers.has("x-github-sso"))
    return "The token has to be authorised for the organisation's single sign-on.";

  const permission = headers.get("x-accepted-github-permissions");
  const [wanted, held] = [headers.get("x-accepted-oauth-scopes"), headers.get("x-oauth-scopes")];
  const lacksScope =
    wanted && held !== null && !wanted.split(/, */).some((scope) => held.split(/, */).includes(scope));
  const needs = permission
    ? `the permission ${permission}`
    : lacksScope
      ? `one of the scopes ${wanted}`
      : undefined;
  if (status === 403)
    return `The token or its user probably lacks ${needs ?? `permission to ${writes ? "write" : "read"} this`}.`;
  if (status === 404) {
    return `It does not exist, or the token may not ${writes ? "change" : "see"} it${needs ? `, which takes ${needs}` : ""}.`;
  }
  if (status === 410) return "It was deleted or has expired, or the feature is turned off.";
  return status === 422 ? "An argument is not valid, or the item's current state does not allow this." : "";
}
