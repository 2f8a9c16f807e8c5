import { nodeCrypto, type OptionValues, UsageError } from "@plugboard/server-kit";
import { checkToken } from "@plugboard/server-kit/remote";
import type { options } from "../options.ts";

export interface App {
  appId: string;
  privateKey: string;
  installationId: number;
}

export type Credential = { token: string } | { app: App };

export const HOW_TO_SIGN_IN =
  "The server has no token: its operator has to set GITHUB_TOKEN, in the env of the host's config, and restart it.";

export function findCredential(values: OptionValues<typeof options>): Credential | undefined {
  const { appId, appPrivateKey, appInstallationId: installationId } = values;
  if (appId && appPrivateKey && installationId)
    return { app: { appId, installationId, privateKey: pemOf(appPrivateKey) } };
  if (appId || appPrivateKey || installationId) {
    throw new UsageError(
      "A GitHub App needs all of GITHUB_APP_ID, GITHUB_APP_PRIVATE_KEY and GITHUB_APP_INSTALLATION_ID.",
    );
  }
  const token = values.personalAccessToken ?? values.token;
  checkToken("GitHub", token);
  return token === undefined ? undefined : { token };
}

/** A config file often has the key on one line, with a literal "\n" for each line break. */
function pemOf(key: string): string {
  try {
    return nodeCrypto()
      .createPrivateKey(key.replaceAll("\\n", "\n"))
      .export({ type: "pkcs8", format: "pem" })
      .toString();
  } catch {
    throw new UsageError(
      "GITHUB_APP_PRIVATE_KEY is not a PEM private key. For a file, set GITHUB_APP_PRIVATE_KEY_FILE.",
    );
  }
}
