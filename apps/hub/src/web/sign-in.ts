import { type Hosting, UnavailableError } from "@plugboard/server-kit/hosting";
import type { People } from "../access/people.ts";
import { type Policy, tokenTraits } from "../access/policy.ts";
import { providerDecides } from "../access/provider-decides.ts";
import type { Traits } from "../access/rules.ts";
import type { Seal } from "../grants/seal.ts";
import type { Flow, Upstream } from "../upstreams/upstream.ts";
import { PageError, redirect } from "./answers.ts";
import { baseFor } from "./base.ts";
import { SealedCookie } from "./cookies.ts";
import { once } from "./once.ts";
import { type Person, randomId, type Sessions } from "./session.ts";

const SIGNING_IN_SECONDS = 600;

const UNKNOWN_TOKEN = "The hub does not know that token. Check that you copied all of it, and try again.";
const SHARED_TOKEN =
  "That is the hub's shared token, which cannot sign in. Ask the hub's operator for a personal token.";

export const CONSENT_PATH = "/oauth/consent/";

/** The ways in which a browser can sign in. */
export interface Ways {
  provider: boolean;
  token: boolean;
}

type Attempt = Pick<Flow, "state" | "nonce" | "verifier"> & { next: string };

/** Signs a browser in, for the hub's page and for a host's consent page: at the provider, or with the person's token. */
export class SignIn {
  readonly ways: Ways;
  readonly #hosting: Hosting;
  readonly #people: People;
  readonly #policy: Policy;
  readonly #seal: Seal;
  readonly #sessions: Sessions;

  constructor(hosting: Hosting, seal: Seal, sessions: Sessions, people: People, policy: Policy) {
    this.ways = { provider: people.upstream !== undefined, token: hosting.values.authTokens !== undefined };
    this.#hosting = hosting;
    this.#seal = seal;
    this.#sessions = sessions;
    this.#people = people;
    this.#policy = policy;
  }

  /** What the rules know of a person. Pass it to `Policy.accessTo`. Undefined if the provider has ended their sign-in. */
  async traitsOf({ caller, token }: Person): Promise<Traits | undefined> {
    return token ? tokenTraits(caller) : (await this.#people.find(caller))?.traits;
  }

  /** False while the provider cannot be reached, so that the page still opens. */
  providerDecides(): Promise<boolean> {
    return providerDecides(this.#policy, this.#people).catch(() => false);
  }

  async withToken(request: Request, typed: string, next: string | null): Promise<Response> {
    const token = typed.trim();
    const { id = "", access } = this.#hosting.authenticator.holderOf(token) ?? {};
    if (!id.startsWith("token:")) throw new PageError(403, id ? SHARED_TOKEN : UNKNOWN_TOKEN);
    // With a read-only token, someone could otherwise choose the account that the person's other token writes to.
    if (access !== "write" && this.#hosting.authenticator.mayWrite(id))
      throw new PageError(403, "That token may only read. Sign in with your token that may also write.");
    return this.#signedIn(request, { caller: id, label: id.slice("token:".length), token }, next);
  }

  /** Sends the browser to the provider. With `switching`, the provider lets the person choose another account. */
  async begin(request: Request, next: string | null, switching = false): Promise<Response> {
    const attempt = { state: randomId(), nonce: randomId(), verifier: randomId(), next: ownPath(next) };
    const url = await this.#upstream
      .authorizeUrl(this.#flowOf(attempt), switching || this.#sessions.hasSignedOut(request))
      .catch(offerRetry(attempt.next));
    return redirect(url, this.#attemptCookie(attempt.state).header(attempt));
  }

  /** Takes the provider's answer, but only in the browser that asked for it. */
  async finish(request: Request, query: URLSearchParams): Promise<Response> {
    const cookie = this.#attemptCookie(query.get("state") ?? "");
    const attempt = cookie.read(request);
    if (attempt?.state !== query.get("state"))
      throw new PageError(400, "This sign-in has been used, took too long, or was begun in another browser.");
    // After a double click at the provider, two requests arrive, and the browser shows the answer to the second.
    const person = await once(this.#hosting.shared, `sign-in:${attempt.state}`, () =>
      this.#identify(attempt, query),
    );
    const response = await this.#signedIn(request, person, attempt.next);
    response.headers.append("Set-Cookie", cookie.header());
    return response;
  }

  /** Asks the provider who has signed in. Throws unless the rules admit them. */
  async #identify(attempt: Attempt, query: URLSearchParams): Promise<Omit<Person, "browser">> {
    const { next } = attempt;
    const { label: provider } = this.#upstream;
    if (query.get("error") === "access_denied")
      throw new PageError(
        400,
        `The sign-in was cancelled or refused at ${provider}, so you are not signed in.`,
        signInPath(next),
      );
    if (query.has("error"))
      this.#hosting.log.warn(`${provider} refused a sign-in: ${query.get("error")?.slice(0, 100)}`);

    const flow = this.#flowOf(attempt);
    const answer = query.has("code") && (await this.#upstream.finish(query, flow).catch(offerRetry(next)));
    if (!answer) throw new PageError(400, `${provider} did not confirm the sign-in.`, signInPath(next));
    const { caller, label, traits } = answer.profile;
    const isAdmitted = this.#policy.admits(traits);
    // Someone who has stopped meeting the rules is updated too, so that their hosts lose access at once.
    if (isAdmitted || (await this.#people.find(caller)))
      await this.#people.remember(answer.profile, answer.grant);
    if (!isAdmitted) {
      this.#hosting.log(`${caller} signed in, but meets no rule`);
      throw new PageError(
        403,
        `${label} may not use this hub. Sign in with another account, or ask the hub's operator for access.`,
        signInPath(next, true),
      );
    }
    return { caller, label, lasting: flow.lasting };
  }

  /** Each attempt has its own cookie, so that two tabs can sign in at the same time. */
  #attemptCookie(state: string): SealedCookie<Attempt> {
    const secure = this.#hosting.values.publicUrl?.startsWith("https:") ?? false;
    return new SealedCookie(`attempt-${state.slice(0, 8)}`, SIGNING_IN_SECONDS, this.#seal, secure);
  }

  get #upstream(): Upstream {
    if (!this.#people.upstream) throw new PageError(404, "This hub has no sign-in provider.");
    return this.#people.upstream;
  }

  #flowOf({ next, ...secrets }: Attempt): Flow {
    return {
      ...secrets,
      redirectUri: `${this.#hosting.url}/sign-in/callback`,
      lasting: next.startsWith(CONSENT_PATH),
    };
  }

  async #signedIn(request: Request, person: Omit<Person, "browser">, next: string | null): Promise<Response> {
    return redirect(
      baseFor(this.#hosting, request) + ownPath(next),
      ...(await this.#sessions.start(request, person)),
    );
  }
}

/** The path that begins a sign-in at the provider, and then goes on to `next`. */
export const signInPath = (next: string, switching = false) =>
  `/sign-in?${new URLSearchParams({ next, ...(switching && { switch: "1" }) }).toString()}`;

const offerRetry = (next: string) => (error: unknown) => {
  throw error instanceof UnavailableError ? new PageError(502, error.message, signInPath(next)) : error;
};

/** Where to go after signing in or out. Only the hub's own pages are allowed, so this cannot redirect to another site. */
export const ownPath = (next: string | null) =>
  next && /^\/(\?host=[a-z-]+|connect\/[a-z\d-]+(\?for=[\w-]+)?|oauth\/consent\/[\w-]{1,64})$/.test(next)
    ? next
    : "/";
