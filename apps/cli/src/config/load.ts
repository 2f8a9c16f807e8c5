import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { didYouMean, isObject } from "@plugboard/server-kit";
import { expandHome } from "@plugboard/server-kit/files";
import { Mistake } from "../failure.ts";
import { parseJson, type Table } from "./jsonc.ts";
import { readTextFile } from "./text-file.ts";

/** Only the current folder is searched: a config runs commands, so one further up must not be picked up unseen. */
const DEFAULTS = [".mcp.json", ".vscode/mcp.json", ".cursor/mcp.json"];
const HOST_FOLDERS = [".vscode", ".cursor", ".gemini", ".codex"];

export interface Config {
  path: string;
  /** `${workspaceFolder}`, and what relative paths start from. */
  folder: string;
  /** As written. Each is checked when its server starts, so that a bad one fails alone. */
  entries: Map<string, unknown>;
  /** VS Code's definitions of `${input:…}`. */
  inputs: Table[];
}

export async function loadConfig(named: string | undefined): Promise<Config> {
  const chosen = named ?? DEFAULTS.find((each) => existsSync(each));
  if (chosen === undefined) {
    throw new Mistake(
      "There is no .mcp.json in this folder. Name a config with --config FILE, or make one with: plugboard install filesystem . --host claude-code --scope project",
    );
  }
  const path = resolve(expandHome(chosen));
  const file = await readTextFile(path);
  if (!file) throw new Mistake(`${path} does not exist.`);
  const parse = /\.toml$/i.test(path) ? (await import("./toml.ts")).parseToml : parseJson;
  const whole = parse(path, file.text);
  // VS Code's settings.json has its servers under "mcp", and ~/.claude.json has more under each project.
  const parts = [whole.mcp, whole, isObject(whole.projects) && whole.projects[process.cwd()]].filter(
    isObject,
  );
  const inputs = parts.flatMap((part) => (Array.isArray(part.inputs) ? part.inputs.filter(isObject) : []));
  return { path, folder: projectFolder(path), entries: entriesOf(path, parts), inputs };
}

function entriesOf(path: string, parts: Table[]): Map<string, unknown> {
  const sections = parts.flatMap((part) =>
    ["servers", "mcp_servers", "mcpServers"]
      .filter((key) => key in part)
      .map((key) => ({ key, value: part[key] })),
  );
  if (sections.length === 0) {
    const near = parts.flatMap(Object.keys).find((key) => didYouMean(key, ["mcpServers", "servers"]));
    throw new Mistake(`${path} has no "mcpServers" or "servers" object.${near ? ` It has "${near}".` : ""}`);
  }
  return new Map(
    sections.flatMap(({ key, value }) => {
      if (!isObject(value)) throw new Mistake(`${path}: "${key}" must be an object of servers by name.`);
      return Object.entries(value);
    }),
  );
}

/** A config in a host's folder belongs to the project around it. A user's own, or a pipe, belongs to no project. */
function projectFolder(path: string): string {
  const folder = dirname(path);
  if (!statSync(path).isFile()) return process.cwd();
  if (!HOST_FOLDERS.includes(basename(folder))) return folder;
  return dirname(folder) === homedir() ? process.cwd() : dirname(folder);
}
