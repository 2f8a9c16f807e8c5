import { expect, test, vi } from "vitest";
import { MemoryStore } from "../../../../packages/server-kit/src/store/memory.ts";
import { People } from "../access/people.ts";
import { Policy } from "../access/policy.ts";
import { Records } from "../access/records.ts";
import { Seal } from "../grants/seal.ts";
import { Hosts } from "./hosts.ts";
import { Standing } from "./standing.ts";

const log = () => {};
const resource = "https://hub.example.test/files/mcp";
const host = { id: "grant", caller: "oidc:ana", resource, access: "write" };

/** A hub at which Ana has signed in and allowed one host. */
async function signedIn(upstream: object, rule = { whoMayUse: ["everyone"] }) {
  const records = new Records(new MemoryStore(), new Seal("s".repeat(32)));
  const [people, hosts] = [new People(records, upstream, log), new Hosts(records, log)];
  await people.remember({ caller: host.caller, traits: [] }, { token: "t" });
  await records.put("Grant", host.id, { accountId: host.caller }, 3_600_000);
  await hosts.save(host);
  const mounts = new Map([["/files/mcp", { name: "files", url: resource, runtime: { definition: {} } }]]);
  const standing = new Standing({ mounts }, new Policy([{ name: "files", rule }], {}), people, hosts);
  return { standing };
}

test("someone whom the provider has dropped cannot add a host from a browser that is still signed in", async () => {
  using now = vi.spyOn(Date, "now").mockReturnValue(0);
  const { standing } = await signedIn({ recheck: async () => "ended" });
  expect(await standing.confirm(host.id, false)).toBe(true);
  now.mockReturnValue(30 * 60_000);
  expect(await standing.confirm(host.id, false)).toBe(false);
});

test("once the rules are removed and the provider decides, the hub's access tokens stop at once", async () => {
  const provider = { servesHosts: async () => true };
  expect(await (await signedIn(provider)).standing.identityOf(host)).toMatchObject({ id: host.caller });
  expect(await (await signedIn(provider, {})).standing.identityOf(host)).toBeUndefined();
});
