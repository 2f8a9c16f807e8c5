import type { Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { nearest, quote } from "../call/nearest.ts";
import { ToolError } from "../define/errors.ts";
import { HardLinks } from "./hard-links.ts";
import { isLocal } from "./mounts.ts";
import { notAFile, OpenFile } from "./open-file.ts";
import { errorCode, ifError } from "./os-errors.ts";
import { contains, expandHome, loosely, namesBelow, spellingFault } from "./path-rules.ts";
import { Folder } from "./pin.ts";
import { entryPath, existingRealPath, realPath } from "./real-path.ts";
import { innermost, type SandboxRoot } from "./roots.ts";
import { type RuleSettings, Rules, type Verdict, withheldByDefault } from "./rules.ts";
import { startsLikeKey } from "./secrets.ts";

/** A path that has been checked. Nothing need be there yet. */
export interface Place {
  /** Where it really is. */
  path: string;
  /** Absolute, as the caller spelt it. */
  spelt: string;
}

/** `entry` is a write to the name itself, as a move is: a link there is not followed. */
export type Intent = "read" | "write" | "entry";

/** The part of a sandbox that stays the same when its roots change. */
export class Policy {
  readonly rules: Rules;
  readonly hardLinks = new HardLinks();
  /** The operator's folders. Relative globs start from these too, so narrower roots cannot dodge one. */
  readonly bases: readonly SandboxRoot[];

  constructor(settings: RuleSettings, bases: readonly SandboxRoot[] = []) {
    this.rules = new Rules(settings);
    this.bases = bases;
  }
}

/** The one gate between a caller's path and the disk. */
export class Sandbox {
  readonly roots: readonly SandboxRoot[];
  readonly #policy: Policy;
  readonly #bases: readonly SandboxRoot[];
  readonly #expected: readonly string[];
  readonly #local: boolean;

  /** `expected` are roots that do not exist now, and that would count as soon as they did. */
  constructor(roots: readonly SandboxRoot[], policy: Policy, expected: readonly string[] = []) {
    this.roots = roots;
    this.#expected = expected;
    this.#local = roots.every((root) => isLocal(root.path));
    this.#policy = policy;
    this.#bases = [...new Set([...policy.bases, ...roots])];
  }

  /** Checks `input`, or throws with the reason. Open the result only through this module. */
  async resolve(input: string, intent: Intent = "read"): Promise<Place> {
    const fault = spellingFault(input);
    if (fault) throw new ToolError(`Invalid path ${quote(input, 200)}: ${fault}.`);
    const expanded = expandHome(input);
    const spelt = isAbsolute(expanded) ? resolve(expanded) : await this.#chooseRoot(expanded);

    // A path that is outside on its face is refused untouched: on Windows, a look at a share signs in.
    const plausible = this.#plausible(spelt);
    const path = plausible ? await this.#locate(spelt, intent) : spelt;
    const root = plausible ? innermost(this.roots, path) : undefined;
    if (!root) {
      const what = plausible && path !== spelt ? "symlink target" : "path";
      const allowed = this.roots.map((each) => each.path).join(", ") || "(none)";
      throw new ToolError(`Access denied - ${what} outside allowed directories: ${spelt} not in ${allowed}`);
    }

    for (const each of new Set([spelt, path])) {
      const verdict = this.judge(each);
      if (verdict.access === "withheld" || (verdict.access === "read-only" && intent !== "read")) {
        throw denied(spelt, verdict.reason);
      }
    }
    if (root.readOnly && intent !== "read") throw denied(spelt, `is in ${root.path}, which is read-only`);
    return { path, spelt };
  }

  judge(path: string): Verdict {
    return this.#policy.rules.judge(path, this.#bases);
  }

  /** Whether a name that was found inside a checked folder must not be shown. */
  withholds(path: string): boolean {
    return this.judge(path).access === "withheld";
  }

  /** Whether `path` is a root, or a folder or link that a root is reached through. */
  leadsToRoot(path: string): boolean {
    const roots = [...this.#expected, ...this.#bases.flatMap((root) => root.spellings)];
    return roots.some((root) => contains(loosely(path), loosely(root)));
  }

  /** Opens a regular file, unless what it holds, or another name of it, shows it to be a secret. */
  async openFile(place: Place, signal: AbortSignal): Promise<OpenFile> {
    const file = await OpenFile.open(place.path, this.#local).catch(async (error: unknown) => {
      throw errorCode(error) === "ENXIO" ? notAFile(place.spelt) : await this.#explain(error, place);
    });
    try {
      const isKey = startsLikeKey(file.head);
      if ((!isKey && file.stats.nlink < 2) || this.judge(place.path).access === "allowed") return file;
      if (isKey) throw denied(place.spelt, withheldByDefault("private keys"));
      const roots = this.#bases.map((root) => root.path);
      if (await this.#policy.hardLinks.isWithheld(file, roots, (path) => this.withholds(path), signal)) {
        throw denied(place.spelt, withheldByDefault("hard links to withheld files"));
      }
      return file;
    } catch (error) {
      file[Symbol.dispose]();
      throw error;
    }
  }

  async openFolder(place: Place): Promise<Folder> {
    try {
      return await Folder.open(place.path);
    } catch (error) {
      if (errorCode(error) !== "ENOTDIR") throw await this.#explain(error, place);
      throw new ToolError(`${place.spelt} is not a directory.`);
    }
  }

  /** What is at `place`, or undefined if nothing is. */
  async stat({ path }: Place): Promise<Stats | undefined> {
    using folder = await Folder.open(dirname(path)).catch(ifError("ENOENT"));
    return await folder?.stat(basename(path) || ".");
  }

  /** The error for a missing path. It names the nearest one that exists, and never uses it. */
  async notFound({ path, spelt }: Place): Promise<ToolError> {
    const root = innermost(this.roots, path)?.path ?? path;
    let guess: string | undefined = root;
    for (const name of namesBelow(root, path) ?? []) {
      const names: string[] = await this.#namesIn(guess);
      const next = names.includes(name) ? name : nearest(name, names);
      guess = next === undefined ? undefined : join(guess, next);
      if (guess === undefined) break;
    }
    const hint = guess === undefined || guess === path ? "" : ` Did you mean ${guess}?`;
    return new ToolError(`No such file or directory (ENOENT): ${spelt}.${hint}`);
  }

  async #namesIn(path: string): Promise<string[]> {
    try {
      using folder = await Folder.open(path);
      return (await folder.entries())
        .map(({ name }) => name)
        .filter((name) => !this.withholds(join(path, name)));
    } catch {
      return [];
    }
  }

  async #explain(error: unknown, place: Place): Promise<unknown> {
    return errorCode(error) === "ENOENT" ? this.notFound(place) : error;
  }

  #locate(path: string, intent: Intent): string | Promise<string> {
    if (intent === "entry") return entryPath(path);
    return (this.#local ? existingRealPath(path) : undefined) ?? realPath(path);
  }

  #plausible(path: string): boolean {
    const loose = loosely(path);
    return this.roots.some(({ spellings }) => spellings.some((root) => contains(loosely(root), loose)));
  }

  /** A relative path means the one root where it exists or, for something new, where its folder does. */
  async #chooseRoot(relative: string): Promise<string> {
    const all = [...new Set(this.roots.map((root) => resolve(root.path, relative)))];
    const inside = all.filter((path) => this.#plausible(path));
    if (inside.length <= 1) return inside[0] ?? all[0] ?? relative;

    const exists = async (path: string) => {
      const entry = await entryPath(path);
      return innermost(this.roots, entry) !== undefined && lstat(entry).then(Boolean, () => false);
    };
    const where = async (test: (path: string) => Promise<boolean>) => {
      const found = await Promise.all(inside.map(test));
      return inside.filter((_, index) => found[index]);
    };
    const existing = await where(exists);
    const candidates = existing.length > 0 ? existing : await where((path) => exists(dirname(path)));
    if (candidates.length === 1) return candidates[0] as string;
    const names = (candidates.length > 0 ? candidates : inside).join(", ");
    const problem =
      existing.length > 0 ? "is ambiguous" : "exists in none of the allowed directories, and is ambiguous";
    throw new ToolError(`The relative path ${quote(relative, 200)} ${problem}. Give one of: ${names}`);
  }
}

function denied(path: string, reason: string): ToolError {
  return new ToolError(`Access denied - ${path} ${reason}.`);
}
