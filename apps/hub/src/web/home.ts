import { setTimeout as sleep } from "node:timers/promises";
import { asRead } from "@plugboard/server-kit";
import { isLoopback } from "@plugboard/server-kit/hosting";
import { h } from "preact";
import type { Account } from "../grants/account.ts";
import { baseFor } from "./base.ts";
import { banner, type Notice, page } from "./layout.ts";
import type { Listed } from "./listed.ts";
import { takeOutcome } from "./notices.ts";
import type { Person } from "./session.ts";
import type { Site } from "./site.ts";
import { connectionsSection, type ShownConnection } from "./views/connections.ts";
import { hostsSection } from "./views/hosts.ts";
import { serversSection } from "./views/servers.ts";
import { isKnownHost, type SetUp, setUpSection } from "./views/set-up.ts";
import { signInForm } from "./views/sign-in.ts";

/** How long a page waits for a provider to say whether a token still works. */
const CHECK_MS = 2000;

/** A server, with only the tools that the visitor can use. */
type Usable = Omit<Listed, "tools"> & { tools: Listed["tools"] | undefined };

export async function homePage(site: Site, request: Request, query: URLSearchParams): Promise<Response> {
  const { hosting, sessions, signIn, hosts } = site;
  const base = baseFor(hosting, request);
  const person = await sessions.personOf(request);
  const { servers, note } = person ? await serversOf(site, person) : serversOfStranger(site);
  const accounts = servers.flatMap(({ account }) => account ?? []);
  const connections = person ? await Promise.all(accounts.map((each) => connectionOf(each, person))) : [];
  const notice = await noticeFor(site, person, connections, query);
  const chosen = query.get("host");
  const host = isKnownHost(chosen) ? chosen : hosting.configHost.name;

  return page(
    { base, person, title: "Tools for your assistant", wide: true },
    notice
      ? banner(notice)
      : h(
          "p",
          { class: "muted" },
          "Add this hub to your MCP host, and your assistant can use the servers below.",
        ),
    !person &&
      signIn && [
        h("h2", null, "Sign in"),
        h(
          "div",
          { class: "card" },
          h(
            "p",
            null,
            `Sign in to see the tools that you can use${accounts.length > 0 ? ", and to connect your accounts" : ""}.`,
          ),
          signInForm({ base, ways: signIn.ways, next: isKnownHost(chosen) ? `/?host=${chosen}` : "/" }),
        ),
      ],
    person && connectionsSection(base, person, connections),
    servers.length > 0 && setUpSection({ base, host, ...(await endpointsOf(site, base, servers)) }),
    serversSection(servers, note),
    person && hosts && hostsSection(base, person, await hosts.list(person.caller)),
  );
}

/** Checks the connection with its provider. If that is slow or fails, it returns what is stored. */
export async function connectionOf(account: Account, { caller }: Person): Promise<ShownConnection> {
  const checked = await Promise.race([
    account.check(caller, AbortSignal.timeout(CHECK_MS)).catch(() => undefined),
    sleep(CHECK_MS, undefined, { ref: false }),
  ]);
  return { ...(checked ?? (await account.connection(caller))), account, checked: checked !== undefined };
}

async function noticeFor(
  { hosting }: Site,
  person: Person | undefined,
  connections: ShownConnection[],
  query: URLSearchParams,
): Promise<Notice | undefined> {
  if (!person) return query.has("signed-out") ? { tone: "success", text: "You are signed out." } : undefined;
  const outcome = await takeOutcome(hosting, person, query);
  if (!outcome?.about) return outcome;
  const { server, state, id } = outcome.about;
  const now = connections.find(({ account }) => account.name === server);
  return now?.state === state && now.id === id ? outcome : undefined;
}

async function serversOf({ hosting, servers, policy, signIn }: Site, person: Person) {
  const traits = (await signIn?.traitsOf(person)) ?? [];
  const tokenReads =
    person.token !== undefined && hosting.authenticator.holderOf(person.token)?.access !== "write";
  const usable = servers.flatMap((server): Usable[] => {
    const access = policy.accessTo(server.name, traits);
    if (access === "none") return [];
    if (access === "write" && !tokenReads) return [server];
    const tools = server.tools.map((tool) => asRead(tool, "")).filter(({ effect }) => effect === "read");
    return [{ ...server, tools }];
  });
  if (usable.length === 0)
    return {
      servers: usable,
      note: "You may not use any server on this hub. Ask the person who runs it for access.",
    };
  // The provider then puts the access into each host's token, and a browser's sign-in does not reveal it.
  const unknown = !person.token && (await signIn?.providerDecides());
  const note = "Your host gets the tools that make changes only if your sign-in provider lets you write.";
  return { servers: usable, note: unknown ? note : undefined };
}

/** Tool names and descriptions can reveal what a server holds, so only a hub for one person's machine shows them to anyone. */
function serversOfStranger({ hosting: { values }, servers, signIn }: Site) {
  const isLocal = !signIn && !values.oidcIssuer && !values.publicUrl && isLoopback(values.host);
  return {
    servers: servers.map((server): Usable => (isLocal ? server : { ...server, tools: undefined })),
    note: isLocal || signIn ? undefined : "Your host lists the tools that you can use once it has connected.",
  };
}

/** With the hub's own OAuth, a host needs one address and no token. Otherwise it gets an entry for each server. */
async function endpointsOf(
  { hosting, hosts, signIn }: Site,
  base: string,
  servers: Usable[],
): Promise<Pick<SetUp, "addresses" | "proof">> {
  const { values, authenticator } = hosting;
  // A provider that issues hosts' tokens itself may know only the address of each server.
  if (hosts && !(await signIn?.providerDecides()))
    return { addresses: [["plugboard", `${base}/mcp`]], proof: "sign-in" };
  const addresses = servers.map(({ name }): [string, string] => [name, `${base}/${name}/mcp`]);
  if (values.noAuth) return { addresses, proof: "none" };
  if (values.oidcIssuer) return { addresses, proof: "sign-in" };
  return { addresses, proof: authenticator.generatedToken ? "printed" : "token" };
}
