import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type AnyServer, checkServer, didYouMean, isObject, quote, UsageError } from "@plugboard/server-kit";
import { expandHome } from "@plugboard/server-kit/files";
import { flagsFor, type Io } from "@plugboard/server-kit/hosting";
import type { AccountProvider, OAuthApp } from "@plugboard/server-kit/remote";

/** What the hub needs from a server's module. Plugboard's own servers export the same. */
export interface ServerModule {
  server: AnyServer;
  /** Exported by a server that acts on a person's account. `options` holds the values of the server's options. */
  accountProvider?: (app: OAuthApp, options: Record<string, unknown>) => AccountProvider;
}

const BUILT_IN: Record<string, () => Promise<ServerModule>> = {
  filesystem: () => import("@plugboard/server-filesystem"),
  sqlite: () => import("@plugboard/server-sqlite"),
  github: () => import("@plugboard/server-github"),
  slack: () => import("@plugboard/server-slack"),
};

const USE_LIB = "In a project from create-plugboard-server, run `npm run build` and name lib/server.js.";

/** Loads one of Plugboard's servers. `where` names the config entry in an error. */
export function loadBuiltIn(type: unknown, where: string): Promise<ServerModule> {
  const name = typeof type === "string" ? type : "";
  const load = Object.hasOwn(BUILT_IN, name) && BUILT_IN[name];
  if (load) return load();
  const names = Object.keys(BUILT_IN);
  throw new UsageError(
    `${where}: there is no server ${quote(name)}.${didYouMean(name, names)} Set \`type\` to one of ${names.join(", ")}, or \`module\` to the file of your own server.`,
  );
}

/** Returns the absolute path of the file that `module` names. */
export function findModule(module: unknown, folder: string, where: string): string {
  if (typeof module !== "string" || module === "") {
    throw new UsageError(`${where}.module must be the path of a file, such as ./server.js.`);
  }
  const path = resolve(folder, expandHome(module));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new UsageError(`${where}.module: ${path} is a folder. ${USE_LIB}`);
  // Importing a built program would start it.
  if (/[\\/]dist[\\/]cli\.js$/.test(path))
    throw new UsageError(`${where}.module: ${path} is a program, not a server's definition. ${USE_LIB}`);
  if (stats) return path;
  throw new UsageError(
    `${where}.module: there is no file ${path}. A relative path starts from the config's folder.`,
  );
}

/** Loads an author's server, which may bring its own copies of the kit and zod. */
export async function loadModule(path: string, where: string): Promise<ServerModule> {
  const refuse = (problem: string) => new UsageError(`${where}.module: ${path} ${problem}`);
  const loaded = (await import(pathToFileURL(path).href).catch((error: unknown) => {
    const cause = error instanceof Error ? error.message : String(error);
    throw refuse(`could not be loaded: ${cause}${/\.[cm]?ts$/.test(path) ? `. ${USE_LIB}` : ""}`);
  })) as ServerModule;
  if (!isObject(loaded.server) || typeof loaded.server.name !== "string") {
    throw refuse(
      `does not export \`server\`. ${USE_LIB} Otherwise add: export const server = defineServer({ … }).`,
    );
  }
  checkServer(loaded.server);
  return loaded;
}

/**
 * Refuses two different modules that read a secret from the same variable. Every project made from the API template
 * reads API_TOKEN, so without this check one API's token would be sent to the other API.
 */
export function checkSeparateSecrets(
  servers: { name: string; definition: AnyServer; file: string | undefined }[],
  env: Io["env"],
  where: string,
): void {
  const readers = new Map<string, { name: string; file: string }>();
  for (const { name, definition, file } of servers) {
    if (!file) continue;
    for (const { secret, env: variable } of flagsFor(definition.options ?? {})) {
      if (!secret || !(env[variable] || env[`${variable}_FILE`])) continue;
      const other = readers.get(variable);
      if (other && other.file !== file) {
        throw new UsageError(
          `${where}servers.${other.name} and servers.${name} both read a secret from ${variable}, so one would get the other's credential. In one of them, give that option another \`env\` and build it again.`,
        );
      }
      readers.set(variable, { name, file });
    }
  }
}
