import type { Hosting } from "@plugboard/server-kit/hosting";
import type { Account } from "../grants/account.ts";
import type { Hosts } from "../oauth/hosts.ts";
import { PageError, redirect } from "./answers.ts";
import { baseFor } from "./base.ts";
import { beginConnecting, disconnect, finishConnecting, titleOf } from "./connect.ts";
import { connectionOf, homePage } from "./home.ts";
import { homeWith } from "./notices.ts";
import { once } from "./once.ts";
import { tagOf } from "./session.ts";
import { ownPath, type SignIn } from "./sign-in.ts";
import type { Site } from "./site.ts";
import { runStep } from "./step.ts";
import { connectPage, someoneElsesLink } from "./views/connections.ts";
import { signInPage } from "./views/sign-in.ts";
import { toOwnName } from "./wrong-address.ts";

/** Handlers by method and path. `fields` holds the query of a GET, or the form of a POST. */
type Steps = Record<string, (request: Request, fields: URLSearchParams) => Response | Promise<Response>>;

/** The routes of the hub's pages. No GET changes anything, except a provider's redirect that a form has asked for. */
export function pages(site: Site): Hosting["pages"] {
  const { hosting, servers, signIn, hosts } = site;
  const steps: Steps = {
    "GET /": (request, query) => homePage(site, request, query),
    ...(signIn && signInSteps(site, signIn)),
    ...(hosts && hostSteps(site, hosts)),
  };
  for (const { account } of servers)
    if (signIn && account) Object.assign(steps, accountSteps(site, signIn, account));

  return async (exchange) => {
    const { request, path } = exchange;
    const step = steps[`${request.method} ${path}`];
    if (!step) return undefined;
    const fields = async () =>
      request.method === "POST"
        ? new URLSearchParams(await request.text())
        : new URL(request.url).searchParams;
    return (
      toOwnName(hosting, exchange) ??
      runStep(baseFor(hosting, request), request, async () => step(request, await fields()))
    );
  };
}

function signInSteps({ hosting, sessions }: Site, signIn: SignIn): Steps {
  const { ways } = signIn;
  return {
    "GET /sign-in": (request, query) =>
      ways.provider
        ? signIn.begin(request, query.get("next"), query.has("switch"))
        : signInPage({ base: baseFor(hosting, request), ways, next: ownPath(query.get("next")) }, "Sign in"),
    "GET /sign-in/callback": (request, query) => signIn.finish(request, query),
    "POST /sign-in": (request, form) =>
      signIn.withToken(request, form.get("token") ?? "", form.get("next")).catch((error: unknown) => {
        if (!(error instanceof PageError)) throw error;
        const again = { base: baseFor(hosting, request), ways, next: ownPath(form.get("next")) };
        return signInPage(again, "Sign in", { tone: "error", text: error.message }, error.status);
      }),
    async "POST /sign-out"(request, form) {
      // A stale tab must not sign out the person who has signed in since.
      if (form.has("for") && (await sessions.personOf(request))) await sessions.senderOf(request, form);
      const next = form.has("next") ? ownPath(form.get("next")) : "/?signed-out";
      return redirect(baseFor(hosting, request) + next, ...(await sessions.end(request)));
    },
  };
}

function hostSteps({ hosting, sessions }: Site, hosts: Hosts): Steps {
  return {
    async "POST /hosts/revoke"(request, form) {
      const person = await sessions.senderOf(request, form);
      const id = form.get("id") ?? "";
      const name = await once(hosting.shared, `revoke:${person.caller}:${id}`, async () => {
        const host = await hosts.find(id);
        if (await hosts.revoke(person.caller, id)) return host?.name ?? "That host";
        throw new PageError(
          404,
          `That host is not signed in as ${person.label}. It may have been revoked already.`,
        );
      });
      return homeWith(hosting, person, { tone: "success", text: `The sign-in of ${name} is revoked.` });
    },
  };
}

function accountSteps({ hosting, sessions }: Site, signIn: SignIn, account: Account): Steps {
  const path = `/connect/${account.name}`;
  const linkFor = (tag: string | null) => (tag === null ? path : `${path}?for=${tag}`);
  const signInFirst = (request: Request, next: string) =>
    signIn.ways.token
      ? signInPage({ base: hosting.url, ways: signIn.ways, next }, `Sign in to connect ${titleOf(account)}`)
      : signIn.begin(request, next);

  return {
    async [`GET ${path}`](request, query) {
      const [person, tag] = [await sessions.personOf(request), query.get("for")];
      if (!person) return signInFirst(request, linkFor(tag));
      if (tag !== null && tag !== tagOf(person.caller))
        return someoneElsesLink(hosting.url, person, linkFor(tag));
      return connectPage(hosting.url, person, await connectionOf(account, person));
    },
    async [`POST ${path}`](request, form) {
      if (!(await sessions.personOf(request)))
        return redirect(hosting.url + ownPath(linkFor(form.get("for"))));
      return beginConnecting(hosting, account, await sessions.senderOf(request, form));
    },
    [`GET ${path}/callback`]: async (request, query) =>
      finishConnecting(hosting, account, await sessions.personOf(request), query),
    [`POST /disconnect/${account.name}`]: async (request, form) =>
      disconnect(hosting, account, await sessions.senderOf(request, form), form),
  };
}
