import { isObject } from "../base/is-object.ts";
import { joined } from "../base/wording.ts";
import { type Answer, isHtml, jsonIn } from "./answer.ts";
import { Refused } from "./errors.ts";
import { oneLine } from "./foreign.ts";
import { CredentialRejected } from "./rejection.ts";
import type { ApiRequest } from "./request.ts";

const MAX_EXPLANATION = 500;
/** The fields in which APIs commonly explain an error. */
const EXPLAINING = ["title", "message", "error", "error_description", "detail", "details", "errors"];

const ADVICE: Record<number, string> = {
  400: "Correct the arguments and try again.",
  403: "The credential does not have permission for this.",
  404: "It does not exist, or the credential may not see it. Check the id or name.",
  409: "That conflicts with the current state. Read it again before retrying.",
  410: "It was deleted or has expired.",
  412: "It has changed since it was read. Read it again before retrying.",
  413: "The request is too large. Send less at a time.",
  422: "Correct the arguments and try again.",
};

/** The default error for a 4xx answer: the status, the API's own explanation, and what to do next. */
export function refusalOf(name: string, answer: Answer, { label }: ApiRequest): Refused {
  const { status } = answer;
  const explanation = oneLine(explanationIn(answer).replace(/\s+/g, " ").trim().slice(0, MAX_EXPLANATION));
  const said = joined([`${name} answered ${status} to ${label}`, explanation.replace(/\.$/, "")], ": ");
  if (status === 401) return new CredentialRejected(`${said}. The credential is missing, wrong or expired.`);
  return new Refused(status, joined([`${said}.`, ADVICE[status]]));
}

function explanationIn(answer: Answer): string {
  const json = jsonIn(answer);
  if (json === undefined) return isHtml(answer) ? "" : answer.body.toString("utf8", 0, 4 * MAX_EXPLANATION);
  const fields = isObject(json) ? EXPLAINING.map((key) => json[key]).filter(Boolean) : [];
  return (fields.length > 0 ? fields : [json])
    .map((value) => (typeof value === "string" ? value : JSON.stringify(value)))
    .join(": ");
}
