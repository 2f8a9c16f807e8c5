import { resolve } from "node:path";
import { UsageError } from "@plugboard/server-kit";
import { expandHome } from "@plugboard/server-kit/files";
import { type Hosting, type Io, type Service, startHosting } from "@plugboard/server-kit/hosting";
import manifest from "../package.json" with { type: "json" };
import { Policy } from "./access/policy.ts";
import { servesOAuth, signsBrowsersIn, tellsPeopleApart } from "./access/settings.ts";
import { mountCombined } from "./combined/mount.ts";
import { Account } from "./grants/account.ts";
import { openGrantFile } from "./grants/file.ts";
import { Seal } from "./grants/seal.ts";
import type { Network } from "./oauth/public-fetch.ts";
import type { HubValues } from "./options.ts";
import { personal } from "./personal.ts";
import { plan } from "./plan.ts";
import { startSignIn } from "./signing-in.ts";
import { knowsOwnAddress } from "./web/base.ts";
import type { Listed } from "./web/listed.ts";
import { pages } from "./web/pages.ts";
import { randomId, Sessions } from "./web/session.ts";
import { asPage } from "./web/wrong-address.ts";

export const about = {
  name: "plugboard-hub",
  version: manifest.version,
  description: "serve several MCP servers from one process",
};

/** `network` is for tests, which fetch hosts' metadata documents from loopback. */
export async function startHub(io: Io, network?: Network): Promise<Service> {
  const { values, servers, folder, secretFiles } = await plan(io);
  const policy = new Policy(servers, values);
  // The servers take their paths from the working folder.
  process.chdir(folder);

  async function mountServers(hosting: Hosting): Promise<void> {
    const needsVault = servesOAuth(values) || servers.some(({ provider }) => provider);
    const vault = needsVault ? await openVault(values, hosting, secretFiles) : undefined;
    const listed: Listed[] = [];
    for (const { name, definition, parsed, provider } of servers) {
      const account = provider && vault && new Account(name, provider, { ...vault, log: hosting.log });
      const served = account ? personal(definition, account, hosting, io.secrets) : definition;
      const mount = await hosting
        .mount(name, `/${name}/mcp`, served, { ...parsed, secretFiles })
        .catch((error: unknown) => {
          throw error instanceof UsageError ? new UsageError(`${name}: ${error.message}`) : error;
        });
      policy.protect(mount);
      listed.push({ name, description: definition.description ?? "", tools: mount.runtime.tools, account });
    }
    await mountCombined(hosting, [...hosting.mounts.values()], policy, values.onDemand);

    const sessions = new Sessions(hosting, values.secret);
    // Signing in with a token stores nothing but the session, so it needs no HUB_SECRET.
    const tokensOnly = values.authTokens && !values.oidcIssuer;
    const signInVault = vault ?? (tokensOnly && { seal: new Seal(randomId()), store: hosting.shared });
    const { signIn, hosts, oauth } = signInVault
      ? await startSignIn(hosting, values, policy, sessions, signInVault, network)
      : {};
    const page = pages({ hosting, servers: listed, policy, sessions, signIn, hosts });
    hosting.presentError = (exchange, response) => asPage(hosting, exchange, response);
    hosting.pages = async (exchange) => (await oauth?.route(exchange)) ?? page(exchange);
    if (values.secret && tellsPeopleApart(values) && !oauth) {
      const missing = signsBrowsersIn(values) ? "a publicUrl that starts with https" : "oidcClientId";
      hosting.log(`hosts cannot sign in at the hub itself, which needs ${missing}`);
    }
  }
  const service = await startHosting(about.name, values, io, mountServers, {
    signsIn: Boolean(values.signInGithubClientId),
  });
  if (servers.some(({ provider }) => provider) && !knowsOwnAddress(values)) {
    service.hosting.log(
      `people can connect their accounts only from this machine, at ${service.hosting.url}. Set publicUrl to the address at which they open the hub, because their links and the OAuth app's redirect lead there`,
    );
  }
  const where = `hub's page is at ${service.hosting.url}/`;
  // A deployment's log stays one JSON object to a line. The plain line waits until the host config has been printed.
  if (values.config && !process.stderr.isTTY) service.hosting.log(`the ${where}`);
  else setImmediate(() => io.writeLog(`The ${where}\n`));
  return service;
}

/** Opens the store for grants, and the key that encrypts them. If the store is a file, it is added to `secretFiles`. */
async function openVault(values: HubValues, hosting: Hosting, secretFiles: string[]) {
  if (values.oidcIssuer && !values.oidcClientId) {
    throw new UsageError(
      "Personal accounts need oidcClientId: the client that the hub's page uses to sign people in.",
    );
  }
  const seal = new Seal(values.secret);
  if (values.redis && !values.grantsFile) return { seal, store: hosting.shared };
  const path = resolve(expandHome(values.grantsFile ?? "grants.db"));
  const store = await openGrantFile(path);
  hosting.closers.push(() => store.close());
  secretFiles.push(path);
  return { seal, store };
}
