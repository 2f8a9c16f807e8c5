import { resolve } from "node:path";
import { type AnyServer, UsageError } from "@plugboard/server-kit";
import { expandHome } from "@plugboard/server-kit/files";
import { commonOptions, flagsFor, type Io, type Parsed, parseOptions } from "@plugboard/server-kit/hosting";
import type { AccountProvider } from "@plugboard/server-kit/remote";
import { type Rule, readRule } from "./access/rules.ts";
import { checkSignIn, tellsPeopleApart } from "./access/settings.ts";
import { type Config, defaultConfig, readConfig } from "./config.ts";
import { checkSeparateSecrets, findModule, loadBuiltIn, loadModule } from "./modules.ts";
import { type AccountValues, accountOptions, type HubValues, hubFlags, ruleOptions } from "./options.ts";

export interface Planned {
  name: string;
  definition: AnyServer;
  /** The module's path, for a server that is not one of Plugboard's. */
  file: string | undefined;
  parsed: Parsed;
  rule: Rule;
  /** Present where each person connects their own account. */
  provider?: AccountProvider | undefined;
}

/** Reads and checks the command line, the environment and the config file. It starts nothing. */
export async function plan({ argv, env, secrets }: Io) {
  const given = parseOptions(hubFlags(), argv, env).values as HubValues;
  if (!given.config && tellsPeopleApart(given)) {
    throw new UsageError(
      "Several callers need --config, which says what they may reach and with whose accounts.",
    );
  }
  const config = given.config ? await readConfig(given.config) : defaultConfig(env);
  const own = parseOptions(hubFlags(), argv, env, { where: config.where, values: config.settings });
  const values = own.values as HubValues;
  if (given.grantsFile && values.grantsFile === given.grantsFile)
    values.grantsFile = resolve(expandHome(given.grantsFile));
  // Whoever could write the config could give themselves the operator's accounts at the next start.
  if (given.config) own.secretFiles.push(resolve(given.config));

  const servers: Planned[] = [];
  for (const name of Object.keys(config.servers)) servers.push(await planServer(name, config, values, env));
  checkSeparateSecrets(servers, env, config.where);
  checkSignIn(values, servers, config.where);
  // One server must not show another's secret, or the file that it came from.
  const all = [own, ...servers.map(({ parsed }) => parsed)];
  for (const secret of all.flatMap((parsed) => parsed.secrets)) secrets.add(secret);
  return { values, servers, folder: config.folder, secretFiles: all.flatMap((parsed) => parsed.secretFiles) };
}

async function planServer(name: string, config: Config, hub: HubValues, env: Io["env"]): Promise<Planned> {
  const where = `${config.where}servers.${name}`;
  const { type, module, ...values } = config.servers[name] ?? {};
  if (type !== undefined && module !== undefined)
    throw new UsageError(`${where}: set \`type\` or \`module\`, not both.`);
  const file = module === undefined ? undefined : findModule(module, config.folder, where);
  const { server: definition, accountProvider } = await (file
    ? loadModule(file, where)
    : loadBuiltIn(type ?? name, where));
  const flags = flagsFor(
    definition.options ?? {},
    commonOptions,
    ruleOptions(name),
    accountProvider ? accountOptions(name) : {},
  );
  const parsed = parseOptions(flags, [], env, { where: `${where}.`, values });
  parsed.values.readOnly ||= hub.readOnly;
  parsed.values.noAsk ||= hub.noAsk;
  // Anyone who could change the module could run code in the hub at its next start.
  if (file) parsed.secretFiles.push(file);
  for (const { key, withholds } of flags) {
    if (withholds) addConfigRelative(parsed.values[key] as string[] | undefined, config.folder);
  }
  const rule = readRule(parsed.values, `${where}.`, readRule(hub, config.where));
  const { credentials, clientId, clientSecret, scopes } = parsed.values as AccountValues;
  if (!accountProvider || credentials === "shared") return { name, definition, file, parsed, rule };

  const instead = "Or set `credentials: shared`, and all callers act with the token in the environment.";
  if (!tellsPeopleApart(hub)) {
    throw new UsageError(
      `${where}: personal accounts need callers who can be told apart, by MCP_AUTH_TOKENS, oidcIssuer or signInGithubClientId. ${instead}`,
    );
  }
  if (!clientId || !clientSecret) {
    const variable = accountOptions(name).clientSecret.env;
    throw new UsageError(
      `${where}: personal accounts need an OAuth app's clientId, and its secret in ${variable}. ${instead}`,
    );
  }
  return {
    name,
    definition,
    file,
    parsed,
    rule,
    provider: accountProvider({ clientId, clientSecret, scopes }, parsed.values),
  };
}

/** A server reads a relative glob from the folder that it serves. The operator may have meant the config's folder, so both apply. */
function addConfigRelative(globs: string[] | undefined, folder: string): void {
  globs?.push(...globs.filter((glob) => /^[^/~].*\/./.test(glob)).map((glob) => resolve(folder, glob)));
}
