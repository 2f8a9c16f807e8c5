import { readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { parseArgs } from "node:util";
import { didYouMean, quote } from "../base/nearest.ts";
import { UsageError } from "../base/errors.ts";
import type { Flag } from "./flags.ts";
import { readSettings, type ConfigFileSettings } from "./settings.ts";

const BOOLEAN = /^(1|true|yes|on|0|false|no|off)$/i;
/** A variable reference in a host's config. Some hosts pass this text on unchanged when the variable is not set. */
const UNFILLED = /^(\$\{(env:)?|\{env:)\w+\}$/;

export type Environment = Record<string, string | undefined>;

/** The result of `parseOptions`. */
export interface Parsed {
  values: Record<string, unknown>;
  secrets: string[];
  secretFiles: string[];
  /** For each secret that came from a file, that file. */
  fileOfSecret: Map<string, string>;
}

/**
 * Parses each option. In order of precedence, its value comes from its flag, a config file's `settings`, its
 * variable or its default.
 */
export function parseOptions(
  flags: readonly Flag[],
  argv: readonly string[],
  env: Environment,
  settings?: ConfigFileSettings,
): Parsed {
  const given = readArguments(flags, argv);
  const saved = readSettings(flags, settings);
  const parsed: Parsed = { values: {}, secrets: [], secretFiles: [], fileOfSecret: new Map() };
  const isSet = (key: string | undefined) =>
    flags.some((flag) => flag.key === key && (given.has(flag) || saved.has(flag) || env[flag.env]));
  for (const flag of flags) {
    const typed = given.get(flag) ?? saved.get(flag);
    const asFlag = flag.positional ? flag.usage : `--${flag.name}`;
    const source = given.has(flag) ? asFlag : typed ? `${settings?.where}${flag.key}` : flag.env;
    const found = flag.secret ? readSecret(flag, env, parsed) : env[flag.env];
    const variable = isSet(flag.envOverriddenBy) ? undefined : found;
    // Host configs often set a variable to an empty string, which counts as unset.
    const texts = typed ?? (variable ? variable.split(flag.paths ? delimiter : "\0") : undefined);

    const result = flag.schema.safeParse(texts && convert(flag, texts, source));
    if (!result.success) {
      if (!texts) throw missing(flag, settings);
      const value = flag.secret ? "" : ` ${quote(texts.join(" "))}`;
      throw new UsageError(`${source}${value}: ${result.error.issues[0]?.message}.`);
    }
    parsed.values[flag.key] = result.data;
    if (flag.secret && Array.isArray(result.data)) parsed.secrets.push(...result.data.map(String));
    if (typeof result.data === "string") parsed.secrets.push(...(flag.secretsIn?.(result.data) ?? []));
  }
  return parsed;
}

/** The error for a required option. It names each way to give the option that works where the server runs. */
function missing({ key, usage, env, secret }: Flag, settings: ConfigFileSettings | undefined): UsageError {
  if (secret)
    return new UsageError(`${env} is required. Set it, or ${env}_FILE, in the server's environment.`);
  const name = settings ? settings.where + key : usage;
  return new UsageError(`${name} is required. Give it, or set ${env} in the server's environment.`);
}

function readArguments(flags: readonly Flag[], argv: readonly string[]): Map<Flag, string[]> {
  const named = flags.filter((flag) => !flag.secret && !flag.positional);
  const options = Object.fromEntries(
    named.map(({ name, kind }) => [name, { type: kind === "boolean" ? "boolean" : "string" } as const]),
  );
  const given = new Map<Flag, string[]>();
  const add = (flag: Flag, text: string) => given.set(flag, [...(given.get(flag) ?? []), text]);

  for (const token of parseArgs({ args: [...argv], options, strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") {
      const flag = flags.find((each) => each.positional);
      if (!flag) throw new UsageError(`Unexpected argument ${quote(token.value)}. See --help.`);
      add(flag, token.value);
    } else if (token.kind === "option") {
      const flag = named.find(({ name }) => name === token.name);
      if (!flag) throw unknownFlag(token.rawName, flags, named);
      const { value, inlineValue } = token;
      if (flag.kind !== "boolean" && (!value || (!inlineValue && value.startsWith("--")))) {
        throw new UsageError(`${token.rawName} needs a value: ${flag.usage}.`);
      }
      // In `--no-auth false`, "false" would be a positional argument, and the flag would be on.
      const next = argv[token.index + 1] ?? "";
      if (value === undefined && BOOLEAN.test(next)) {
        throw new UsageError(`${token.rawName} takes no separate value: write ${token.rawName}=${next}.`);
      }
      add(flag, value ?? "true");
    }
  }
  return given;
}

function unknownFlag(typed: string, flags: readonly Flag[], named: readonly Flag[]): UsageError {
  const secret = flags.find((flag) => flag.secret && typed === `--${flag.name}`);
  if (secret)
    return new UsageError(`Other users can read a command line: set ${secret.env} instead of ${typed}.`);
  const hint = didYouMean(
    typed,
    named.map(({ name }) => `--${name}`),
  );
  return new UsageError(`Unknown option ${quote(typed)}.${hint} See --help.`);
}

function convert({ kind, paths, secret }: Flag, texts: string[], source: string): unknown {
  const text = texts.at(-1) as string;
  if (kind === "string") return text;
  if (kind === "list") {
    // A comma inside braces belongs to a glob.
    const items = paths
      ? texts
      : texts.flatMap((each) => each.split(/,(?![^{]*\})/).map((item) => item.trim()));
    if (items.some(Boolean)) return items.filter(Boolean);
    throw new UsageError(`${source} is empty.`);
  }
  if (kind === "number" && /^-?\d+(\.\d+)?$/.test(text.trim())) return Number(text);
  if (kind === "boolean" && BOOLEAN.test(text.trim())) {
    return /^(1|true|yes|on)$/i.test(text.trim());
  }
  throw new UsageError(
    `${source}${secret ? "" : ` ${quote(text)}`}: expected ${kind === "number" ? "a number" : "true or false"}.`,
  );
}

function readSecret({ env: name }: Flag, env: Environment, parsed: Parsed): string | undefined {
  const file = env[`${name}_FILE`];
  if (file && env[name]) throw new UsageError(`Set ${name} or ${name}_FILE, not both.`);
  let secret = env[name]?.trim();
  if (secret && UNFILLED.test(secret)) {
    throw new UsageError(
      `${name} holds the text ${secret}, which the host did not fill in. Set that variable where the host starts, or replace ${name} with ${name}_FILE, the path of a file that holds the secret.`,
    );
  }
  if (file) {
    try {
      secret = readFileSync(file, "utf8").trim();
    } catch (error) {
      throw new UsageError(
        `${name}_FILE: cannot read ${quote(file, 200)} (${(error as NodeJS.ErrnoException).code}).`,
      );
    }
    if (!secret) throw new UsageError(`${name}_FILE: ${quote(file, 200)} is empty.`);
    parsed.secretFiles.push(resolve(file));
    parsed.fileOfSecret.set(secret, resolve(file));
  }
  if (secret) parsed.secrets.push(secret);
  return secret;
}
