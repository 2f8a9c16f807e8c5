import { hash } from "node:crypto";
import { type Adapter, type AdapterPayload, errors, type KoaContextWithOIDC } from "oidc-provider";
import type { Records } from "../access/records.ts";
import type { Seal } from "../grants/seal.ts";
import { type Hosts, REFRESH_TOKEN } from "./hosts.ts";

const PURPOSE = "refresh token";

/** What a host's refresh token holds, encrypted. `id` is the library's random value. */
interface Contents {
  grantId: string;
  id: string;
}

interface Newest {
  digest: string;
  payload: AdapterPayload;
}

const digestOf = (id: string) => hash("sha256", id, "base64url");

/**
 * oidc-provider's storage for refresh tokens. It keeps one record for each grant, which describes the newest token.
 * Every token names its grant and cannot be forged, so any other token of that grant is known to be a used one.
 */
export class RefreshTokens implements Pick<Adapter, "upsert" | "find" | "consume"> {
  readonly #records: Records;
  readonly #hosts: Hosts;
  readonly #seal: Seal;

  constructor(records: Records, hosts: Hosts, seal: Seal) {
    this.#records = records;
    this.#hosts = hosts;
    this.#seal = seal;
  }

  /** Puts the grant into the refresh token of a token response. Call it before the response is sent. */
  addGrant({ body, oidc }: KoaContextWithOIDC): void {
    const response = body as { refresh_token?: string };
    const [id, grantId] = [response.refresh_token, oidc.entities.RefreshToken?.grantId];
    if (id) response.refresh_token = this.#seal.close(PURPOSE, { grantId, id });
  }

  upsert = (id: string, { jti: _, ...payload }: AdapterPayload, seconds = 0): Promise<void> =>
    this.#records.put(
      REFRESH_TOKEN,
      payload.grantId ?? "",
      { digest: digestOf(id), payload },
      seconds * 1000,
    );

  /** The library signs a host out when it finds that the token is `consumed`. */
  find = async (token: string): Promise<AdapterPayload | undefined> => {
    const found = await this.#open(token);
    return found && { ...found.payload, jti: token, consumed: !found.isNewest };
  };

  /** The token counts as used from the moment that the next one is saved. */
  consume = async (token: string): Promise<void> => {
    const found = await this.#open(token);
    // The library reads and then consumes, so two requests at once could both get this far.
    if (found?.isNewest && (await this.#records.isFirstUse(REFRESH_TOKEN, found.id, 60_000))) return;
    // The request that came first may be the one with the copy, so its new tokens must end too.
    if (found) await this.#hosts.revoke(found.payload.accountId ?? "", found.grantId);
    throw new errors.InvalidGrant("already used");
  };

  async #open(token: string) {
    const contents = this.#seal.open<Contents>(PURPOSE, token)?.value;
    const newest = contents && (await this.#records.get<Newest>(REFRESH_TOKEN, contents.grantId));
    if (!contents || !newest) return undefined;
    return { ...contents, payload: newest.payload, isNewest: newest.digest === digestOf(contents.id) };
  }
}
