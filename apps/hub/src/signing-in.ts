import type { Hosting } from "@plugboard/server-kit/hosting";
import { People } from "./access/people.ts";
import type { Policy } from "./access/policy.ts";
import { Records } from "./access/records.ts";
import { servesOAuth } from "./access/settings.ts";
import type { GrantStore } from "./grants/file.ts";
import type { Seal } from "./grants/seal.ts";
import { Hosts } from "./oauth/hosts.ts";
import { loadAuthorizationServer } from "./oauth/load.ts";
import type { Network } from "./oauth/public-fetch.ts";
import { Standing } from "./oauth/standing.ts";
import type { HubValues } from "./options.ts";
import type { Upstream } from "./upstreams/upstream.ts";
import type { Sessions } from "./web/session.ts";
import { SignIn } from "./web/sign-in.ts";

/** Sets up sign-in for browsers and, if the settings allow it, the OAuth server for hosts. */
export async function startSignIn(
  hosting: Hosting,
  values: HubValues,
  policy: Policy,
  sessions: Sessions,
  { seal, store }: { seal: Seal; store: GrantStore },
  network?: Network,
) {
  // Replicas must share sign-ins, even where the operator keeps the grants in a file.
  const records = new Records(values.redis ? hosting.shared : store, seal);
  const people = new People(records, await upstreamOf(hosting, values, policy), hosting.log);
  const signIn = new SignIn(hosting, seal, sessions, people, policy);
  if (!servesOAuth(values)) return { signIn };

  const hosts = new Hosts(records, hosting.log);
  const standing = new Standing(hosting, policy, people, hosts);
  const AuthorizationServer = await loadAuthorizationServer(hosting.log);
  const oauth = new AuthorizationServer(
    { hosting, values, records, seal, hosts, standing, sessions, network },
    signIn,
  );
  hosting.authenticator.tokenIssuer = oauth;
  if (people.upstream && policy.entries.length === 0) {
    hosting.log.warn(
      `there is no \`whoMayUse\` rule. Unless ${people.upstream.label} issues tokens to hosts by itself, everyone whom it signs in may read and write`,
    );
  }
  return { signIn, hosts, oauth };
}

async function upstreamOf(
  hosting: Hosting,
  values: HubValues,
  policy: Policy,
): Promise<Upstream | undefined> {
  if (values.oidcIssuer)
    return new (await import("./upstreams/oidc.ts")).OidcUpstream(hosting, values, policy.entries);
  if (!values.signInGithubClientId) return undefined;
  const { GitHubUpstream } = await import("./upstreams/github.ts");
  return new GitHubUpstream(await import("@plugboard/server-github"), values, policy.entries, hosting.log);
}
