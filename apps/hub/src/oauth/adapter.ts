import { type Adapter, type AdapterPayload, errors } from "oidc-provider";
import { DAY_MS, type Pool, type Records } from "../access/records.ts";
import type { Hosts } from "./hosts.ts";

export const CONSENT_MS = 15 * 60_000;
const MAX_CLIENT_BYTES = 4096;

/** Anyone can register or begin a sign-in, so what no person has approved yet is kept apart, and is limited. */
const NEW_CLIENTS: Pool = { name: "new-clients", limit: 1000, ms: DAY_MS };
const INTERACTIONS: Pool = { name: "interactions", limit: 1000, ms: CONSENT_MS };
const clientsOf = (caller: string): Pool => ({ name: `clients:${caller}`, limit: 100, ms: 365 * DAY_MS });

/** Keeps a registration that a person has approved. It counts against the limit of the first person who did. */
export async function keepClient(records: Records, id: string, caller: string): Promise<void> {
  const client = await records.get<AdapterPayload & { approvedBy?: string }>("Client", id);
  // A host with a metadata document has no registration.
  if (!client) return;
  const { approvedBy = caller } = client;
  const pool = clientsOf(approvedBy);
  await records.release("Client", id, NEW_CLIENTS);
  await records.put("Client", id, { ...client, approvedBy }, pool.ms, pool);
}

const nothing = async () => undefined;
export const NO_STORAGE: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  // Every use of a token looks for its grant, so removing the grant is enough.
  revokeByGrantId: nothing,
};

/** Returns oidc-provider's storage for one kind of model. Refresh tokens have their own. */
export function adapterFor(kind: string, records: Records, hosts: Hosts): Adapter {
  // The hub's own cookie says who a browser is. Without a session, the library asks for consent every time.
  if (kind === "Session") return NO_STORAGE;
  const pool = { Client: NEW_CLIENTS, Interaction: INTERACTIONS }[kind];
  return {
    ...NO_STORAGE,
    // The `jti` of a token is the token itself, so it is not stored.
    async upsert(id, { jti: _, ...payload }, seconds) {
      if (kind === "Client" && Buffer.byteLength(JSON.stringify(payload)) > MAX_CLIENT_BYTES)
        throw new errors.InvalidClientMetadata(`a registration may have ${MAX_CLIENT_BYTES} bytes`);
      await records.put(kind, id, payload, seconds === undefined ? NEW_CLIENTS.ms : seconds * 1000, pool);
    },
    async find(id) {
      const payload = await records.get<AdapterPayload>(kind, id);
      return payload && { ...payload, jti: id };
    },
    async consume(id) {
      const payload = await records.get<AdapterPayload>(kind, id);
      // The library reads and then consumes, so two requests at once could both get this far.
      if (!payload || payload.consumed || !(await records.isFirstUse(kind, id, 60_000)))
        throw new errors.InvalidGrant("already used");
      const left = Math.max((payload.exp ?? 0) * 1000 - Date.now(), 1000);
      await records.put(kind, id, { ...payload, consumed: Math.floor(Date.now() / 1000) }, left);
    },
    async destroy(id) {
      const owner = kind === "Grant" && (await records.get<AdapterPayload>(kind, id))?.accountId;
      if (owner) await hosts.revoke(owner, id);
      await records.remove(kind, id, pool);
    },
  };
}
