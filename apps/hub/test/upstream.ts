import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";

const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });

/**
 * An OpenID provider like those that hosts cannot use by themselves: it has one client, no registration, and opaque
 * tokens. It signs in `state.next` with no form. Change `people` to change what it says about someone. With
 * `groupsOnlyAtSignIn`, only the first ID token has groups, and a renewal brings no ID token.
 */
export async function startUpstream({
  offline = true,
  prefix = "",
  groupsOnlyAtSignIn = false,
  refusesUserInfo = false,
} = {}) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const people = {
    ana: { email: "Ana@Acme.test", email_verified: true, groups: ["editors"] },
    ben: { email: "ben@acme.test", email_verified: true, groups: [] },
    eve: { email: "eve@acme.test", email_verified: false, groups: [] },
  };
  const state = { next: "ana", down: false };

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "hub",
        client_secret: "hub-secret-value",
        // A native client may return to any port, and the hub's is not known yet.
        application_type: "native",
        redirect_uris: [`http://127.0.0.1${prefix}/sign-in/callback`],
        grant_types: ["authorization_code", ...(offline ? ["refresh_token"] : [])],
      },
    ],
    jwks: { keys: [key] },
    scopes: ["openid", ...(offline ? ["offline_access"] : [])],
    claims: { openid: ["sub"], profile: ["groups"], email: ["email", "email_verified"] },
    findAccount: (_context, sub) =>
      people[sub] && {
        accountId: sub,
        claims: (use) => ({
          sub,
          ...people[sub],
          ...(groupsOnlyAtSignIn && use === "userinfo" && { groups: undefined }),
        }),
      },
    conformIdTokenClaims: !groupsOnlyAtSignIn,
    rotateRefreshToken: true,
    ttl: {
      AccessToken: 3600,
      Grant: 86_400,
      IdToken: 3600,
      Interaction: 3600,
      RefreshToken: 86_400,
      Session: 3600,
    },
    features: { devInteractions: { enabled: false } },
  });
  provider.on("grant.success", ({ body, oidc }) => {
    if (groupsOnlyAtSignIn && oidc.params.grant_type === "refresh_token") delete body.id_token;
  });
  const answer = provider.callback();

  async function signIn(incoming, outgoing) {
    const { params } = await provider.interactionDetails(incoming, outgoing);
    const grant = new provider.Grant({ accountId: state.next, clientId: "hub" });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId: state.next }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(incoming, outgoing, result);
  }
  server.on("request", (incoming, outgoing) => {
    // It remembers no browser, so that one browser can be several people in turn.
    incoming.headers.cookie = incoming.headers.cookie?.replace(/\b_session=/, "_forgotten=");
    if (state.down) outgoing.writeHead(503).end();
    else if (refusesUserInfo && incoming.url === "/me") outgoing.writeHead(401).end();
    else void (incoming.url.startsWith("/interaction/") ? signIn : answer)(incoming, outgoing);
  });

  return Object.assign(state, {
    people,
    config: { oidcIssuer: issuer, oidcClientId: "hub" },
    env: { HUB_SECRET: "s".repeat(32), HUB_OIDC_CLIENT_SECRET: "hub-secret-value" },
  });
}
