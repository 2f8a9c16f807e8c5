import { expect, test, vi } from "vitest";
import { MemoryStore } from "../../../../packages/server-kit/src/store/memory.ts";
import { DAY_MS, Records } from "../access/records.ts";
import { Seal } from "../grants/seal.ts";
import { Hosts } from "./hosts.ts";
import { RefreshTokens } from "./refresh-tokens.ts";

const [accountId, grantId] = ["oidc:ana", "grant"];

async function signedIn() {
  const [store, seal] = [new MemoryStore(), new Seal("s".repeat(32))];
  const records = new Records(store, seal);
  const hosts = new Hosts(records, () => {});
  await records.put("Grant", grantId, { accountId }, 90 * DAY_MS);
  await hosts.save({ id: grantId, caller: accountId });
  const tokens = new RefreshTokens(records, hosts, seal);
  async function issue(id: string) {
    await tokens.upsert(id, { accountId, grantId }, 30 * 24 * 3600);
    const body = { refresh_token: id };
    tokens.addGrant({ body, oidc: { entities: { RefreshToken: { grantId } } } });
    return body.refresh_token;
  }
  return { store, hosts, tokens, issue };
}

test("one record tells a grant's newest token from all of its older ones", async () => {
  const { store, tokens, issue } = await signedIn();
  const write = vi.spyOn(store, "write");
  const issued = [];
  for (let count = 0; count < 200; count++) issued.push(await issue(`id-${count}`));
  expect(new Set(write.mock.calls.map(([key]) => key)).size).toBe(1);
  const found = await Promise.all(issued.map(tokens.find));
  expect(found.map(({ consumed }) => consumed)).toEqual([...Array(199).fill(true), false]);
});

test("a token that the hub did not issue is unknown, so it cannot sign a host out", async () => {
  const { tokens, issue } = await signedIn();
  await issue("id");
  const forged = new Seal("x".repeat(32)).close("refresh token", { grantId, id: "other" });
  for (const token of [forged, "id", grantId, "1.", ""]) expect(await tokens.find(token)).toBeUndefined();
});

test("a token that is consumed twice at the same moment signs its host out", async () => {
  const { hosts, tokens, issue } = await signedIn();
  const token = await issue("id");
  // Base64 can spell the same bytes in several ways.
  const uses = await Promise.allSettled([token, `${token}=`].map(tokens.consume));
  expect(uses.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect([await hosts.find(grantId), await tokens.find(token)]).toEqual([undefined, undefined]);
});
