export { type Answer, jsonIn, locationIn, retrySecondsIn } from "./answer.ts";
export { ApiClient, type ApiClientOptions, type RequestOptions } from "./client.ts";
export { ApiUnavailable, OutcomeUnknown, OutOfTime, RateLimited, Refused } from "./errors.ts";
export { NetworkError, exchange, type Timing, withTimeToReport } from "./exchange.ts";
export { fenced, hasEscapes, oneLine, quoted, restore, unescaped, visible } from "./foreign.ts";
export { proxiedFetch } from "../base/proxy.ts";
export { type RateLimits, RetryAfter } from "./rate-limits.ts";
export { type CredentialOwner, CredentialRejected, withCredentialOwner } from "./rejection.ts";
export type { ApiRequest } from "./request.ts";
export { checkToken } from "./token.ts";
export {
  type AccountProvider,
  type Grant,
  grantOf,
  type OAuthApp,
  oauthRequest,
  postForm,
  type TokenResponse,
} from "./accounts.ts";
