import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** A new folder in `parent`, which goes when the script exits. */
export function scratchFolder(name: string, parent = tmpdir()): string {
  const folder = realpathSync(mkdtempSync(join(parent, `plugboard-${name}-`)));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

interface Manifest {
  name: string;
  version: string;
  description?: string;
  [field: string]: unknown;
}

export const manifestIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;

/** The environment of a user's shell: none of the settings that pnpm gives its scripts. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_(?!config_(registry|userconfig|cache|nodedir)$)|NODE_PATH$)/i.test(name),
  ),
);

/** Runs a command, and returns what it printed. It throws with all of that if the command fails. */
export function run(cwd: string, [command = "", ...args]: readonly string[], env = plainEnv): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  if (status !== 0)
    throw new Error(`${command} ${args.join(" ")} failed in ${cwd}:\n${stdout}${stderr}`, { cause: error });
  return stdout;
}
