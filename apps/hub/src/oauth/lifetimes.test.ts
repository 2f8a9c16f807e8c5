import { expect, onTestFinished, test, vi } from "vitest";
import { hostAt, personAt, statusAt } from "../../test/host.ts";
import { clientOf, SECRET, TOKENS } from "../../test/hub.ts";
import { startInProcess } from "../../test/in-process.ts";
import { startUpstream } from "../../test/upstream.ts";

const servers = { files: { type: "filesystem", dirs: ["."] } };

/** Returns a function that moves the clock of the hub and the provider on. */
function clock() {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  return (hours: number) => vi.setSystemTime(Date.now() + hours * 3_600_000);
}

async function signedIn(provider: object, rules: object) {
  const pass = clock();
  const upstream = await startUpstream(provider);
  const url = await startInProcess({ ...upstream.config, ...rules, servers }, upstream.env);
  const host = await hostAt(url);
  let tokens = await host.signIn(personAt(url));
  /** Renews after `hours`, and returns the OAuth error, or else what the host may do. */
  async function renewAfter(hours: number) {
    pass(hours);
    tokens = await host.refresh(tokens);
    if (tokens.error) return tokens.error;
    const tools = await (await clientOf(`${url}/mcp`, tokens.access_token)).tools();
    return tools.includes("write_file") ? "write" : "read";
  }
  return { upstream, url, host, renewAfter, first: tokens };
}

test("a refresh token that comes back on the last days of its grant signs the host out", async () => {
  const pass = clock();
  const url = await startInProcess({ servers }, { HUB_SECRET: SECRET, MCP_AUTH_TOKENS: `ana=${TOKENS.ana}` });
  const host = await hostAt(url);
  const first = await host.signIn(personAt(url, TOKENS.ana));
  let newest = await host.refresh(first);
  for (const days of [29, 29, 29]) {
    pass(days * 24);
    newest = await host.refresh(newest);
  }
  expect(await statusAt(`${url}/mcp`, newest)).toBe("accepted");
  expect((await host.refresh(first)).error).toBe("invalid_grant");
  expect(await statusAt(`${url}/mcp`, newest)).toBe(401);
});

test("reuse is noticed while the provider is down", async () => {
  const { upstream, url, host, first } = await signedIn({}, { whoMayUse: ["group:editors"] });
  const second = await host.refresh(first);
  upstream.down = true;
  expect((await host.refresh(first)).error).toBe("invalid_grant");
  expect(await statusAt(`${url}/mcp`, second)).toBe(401);
});

test.each([
  ["no refresh token", { offline: false }, { whoMayUse: ["group:editors"] }],
  ["no ID token at a renewal", {}, { whoMayUse: ["domain:acme.test"], whoMayWrite: ["group:editors"] }],
])("with %s, a group that only the ID token names counts for 8 hours", async (_, provider, rules) => {
  const { url, host, renewAfter } = await signedIn({ ...provider, groupsOnlyAtSignIn: true }, rules);
  expect([await renewAfter(0.5), await renewAfter(7.4), await renewAfter(0.2)]).toEqual([
    "write",
    "write",
    "invalid_grant",
  ]);
  expect(await statusAt(`${url}/mcp`, await host.refresh(await host.signIn(personAt(url))))).toBe("accepted");
});

test("a group that no rule names signs nobody out, and what UserInfo does say applies at once", async () => {
  const { upstream, renewAfter } = await signedIn(
    { groupsOnlyAtSignIn: true },
    { whoMayUse: ["domain:acme.test"] },
  );
  expect(await renewAfter(9)).toBe("write");
  upstream.people.ana.email = "ana@elsewhere.test";
  expect(await renewAfter(0)).toBe("invalid_grant");
});

test("a provider whose UserInfo refuses every token does not sign hosts out at the first renewal", async () => {
  const provider = { offline: false, groupsOnlyAtSignIn: true, refusesUserInfo: true };
  const { renewAfter } = await signedIn(provider, { whoMayUse: ["group:editors"] });
  expect([await renewAfter(0.5), await renewAfter(7.6)]).toEqual(["write", "invalid_grant"]);
});
