import type { Stats } from "node:fs";
import { chmod, lstat, mkdir, readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ToolError } from "../base/errors.ts";
import { errorCode, explainOsError, ifError } from "../files/os-errors.ts";
import { expandHome } from "../files/path-rules.ts";
import { HISTORY_FOLDER } from "../files/secrets.ts";

const STATE_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Library/Application Support",
  win32: "AppData/Local",
};

/** Returns the history's path, or undefined if there is no `stateDir` and the user has no home folder. */
export function historyPath(stateDir: string | undefined): string | undefined {
  try {
    const state = stateDir
      ? expandHome(stateDir)
      : join(homedir(), STATE_FOLDERS[process.platform] ?? ".local/state");
    return resolve(state, HISTORY_FOLDER);
  } catch {
    return undefined;
  }
}

/** The history's folder, which only its owner can enter. All of a user's servers share it. */
export class HistoryFolder {
  readonly #path: string | undefined;

  constructor(stateDir: string | undefined) {
    this.#path = historyPath(stateDir);
  }

  get path(): string {
    if (this.#path) return this.#path;
    throw new ToolError(
      "There is no home folder to keep the undo history in. Nothing was changed. The operator can set --state-dir, or --no-history.",
    );
  }

  /** Makes a folder inside the history if it is missing, and makes sure that the history is private. */
  async prepare(inside: string): Promise<void> {
    await mkdir(this.path, { recursive: true, mode: 0o700 });
    const { mode } = await this.#checkOwner();
    if ((mode & 0o077) !== 0) await chmod(this.path, 0o700);
    await mkdir(join(this.path, inside), { recursive: true, mode: 0o700 });
  }

  /** Lists a folder inside the history. The list is empty if the folder does not exist. */
  async list(inside: string): Promise<string[]> {
    const missing = ifError("ENOENT", "ENOTDIR");
    if (!(await this.#checkOwner().catch(missing))) return [];
    return (await readdir(join(this.path, inside)).catch(missing)) ?? [];
  }

  /** Turns a system error from writing the history into advice. Any other error is returned as it is. */
  explain(error: unknown): unknown {
    if (!errorCode(error)?.startsWith("E")) return error;
    return new ToolError(
      `The undo history cannot be written in ${this.path}. ${explainOsError(error) ?? `(${errorCode(error)})`} Nothing was changed. The operator can make that folder writable, choose another with --state-dir, or set --no-history.`,
    );
  }

  /**
   * Refuses a link, because servers would not withhold its target. Also refuses another user's folder, because that
   * user could plant records.
   */
  async #checkOwner(): Promise<Stats> {
    const stats = await lstat(this.path);
    if (stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid)) return stats;
    throw new ToolError(
      `The undo history cannot be used: ${this.path} is a link, or not a folder of the server's user. Nothing was changed. The operator can choose another place with --state-dir.`,
    );
  }
}
