import { existsSync, type Stats } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { ToolError } from "../base/errors.ts";
import { invisibleDifference } from "../base/invisible.ts";
import type { Alias } from "./link-targets.ts";
import type { FolderEntry } from "./listings.ts";
import { isLocal, mountTable } from "./mounts.ts";
import { notAFile, OpenFile } from "./open-file.ts";
import { errorCode, ifError } from "./os-errors.ts";
import { contains, loosely } from "./path-rules.ts";
import { Folder } from "./pin.ts";
import type { Policy } from "./policy.ts";
import { isPublicFile, isPublicPath } from "./public-files.ts";
import { entryPath, existingRealPath, realPath } from "./real-path.ts";
import { innermost, type SandboxRoot } from "./roots.ts";
import { OWN_SECRET, type Verdict, withheldByDefault } from "./rules.ts";
import { startsLikeKey } from "./secrets.ts";
import { absolutePath, looksInside, nearestPath } from "./spelling.ts";

/** A path that the sandbox has checked. It need not exist yet. */
export interface Place {
  /** The real path, with links resolved. */
  path: string;
  /** The absolute path as the caller wrote it. */
  spelt: string;
  /** Whether it was given with a final separator, and so must not become a file. */
  asFolder?: boolean;
}

/**
 * What a caller wants to do with a path. `entry` changes the directory entry itself, as a move does, so a link
 * is not followed.
 */
export type Intent = "read" | "write" | "entry";

/** The error for a path that the sandbox refuses. */
export class Denied extends ToolError {}

/** Confines callers' paths to the roots, and withholds secrets. All file access must go through it. */
export class Sandbox {
  readonly roots: readonly SandboxRoot[];
  /** Whether all roots are on local disks. */
  readonly local: boolean;
  readonly #policy: Policy;
  readonly #bases: readonly SandboxRoot[];
  readonly #expected: readonly string[];

  /**
   * `expected` lists paths that, like roots, cannot be moved or deleted: roots that do not exist yet, and the
   * server's own folders.
   */
  constructor(roots: readonly SandboxRoot[], policy: Policy, expected: readonly string[] = []) {
    this.roots = roots;
    this.#expected = expected;
    const mounts = mountTable();
    this.local = roots.every((root) => isLocal(root.path, mounts));
    this.#policy = policy;
    this.#bases = [...new Set([...policy.bases, ...roots])];
  }

  /**
   * Checks a path, or throws with the reason. Open the result only through this module. A missing name resolves
   * to an existing name that looks the same. Set `exact` to prevent that for any path that a caller did not
   * type.
   */
  async resolve(input: string, intent: Intent = "read", { exact = false } = {}): Promise<Place> {
    const spelt = await absolutePath(this.roots, input);
    // A path that is obviously outside is refused without accessing it. On Windows, merely accessing a network
    // share sends credentials.
    const plausible = looksInside(this.roots, spelt);
    const path = plausible ? await this.#locate(spelt, intent, exact) : spelt;
    if (!plausible || !innermost(this.roots, path)) {
      const what = plausible && path !== spelt ? "symlink target" : "path";
      const allowed = this.roots.map((each) => each.path).join(", ") || "(none)";
      throw new Denied(`Access denied - ${what} outside allowed directories: ${spelt} not in ${allowed}`);
    }

    await this.refresh(path);
    // Changing an entry reveals no content, and undo must be able to restore a certificate that a write has
    // damaged. A new `.key` file is refused because it is probably a key, and could never be read back.
    const isNewKey = () => intent === "write" && /\.key$/i.test(path) && !existsSync(path);
    const isPublic = () => intent === "entry" || (isPublicPath(path) && !isNewKey());
    const refusal =
      this.#refusal(path, intent, isPublic) ??
      (spelt === path ? undefined : refusalOf(this.#policy.judgeName(spelt, this.#bases, isPublic), intent));
    if (refusal) throw denied(spelt, refusal);
    return { path, spelt, asFolder: input.endsWith("/") || input.endsWith(sep) };
  }

  /** Picks up links that were created or changed since the last call. `resolve` calls this itself. */
  refresh(near: string): Promise<void> {
    return this.#policy.update(this.#bases, near);
  }

  /** Whether any link that passes `test` is the only reason that a rule covers something in the roots. */
  reliesOnLink(test: (alias: Alias) => boolean): boolean {
    return this.#policy.links.aliases.some(
      (alias) => test(alias) && this.#policy.protects(alias, this.#bases),
    );
  }

  judge(path: string): Verdict {
    return this.#policy.judge(path, this.#bases);
  }

  /** Returns the verdict for `path` as if it had the content of `contentAt`, ignoring links. */
  judgeName(path: string, contentAt = path): Verdict {
    return this.#policy.judgeName(path, this.#bases, () => isPublicPath(contentAt));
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

  /**
   * Opens a regular file, unless its content or a hard link shows it to be a secret. A caller that never
   * reveals the content can set `skipContentChecks`.
   */
  async openFile(
    place: Place,
    signal: AbortSignal,
    intent: "read" | "write" = "read",
    skipContentChecks = false,
  ): Promise<OpenFile> {
    const file = await OpenFile.open(place.path, this.local).catch(async (error: unknown) => {
      throw errorCode(error) === "ENXIO" ? notAFile(place.spelt) : await this.#toToolError(error, place);
    });
    try {
      const refusal = await this.#contentRefusal(file, signal, intent, skipContentChecks);
      if (refusal) throw denied(place.spelt, refusal);
      return file;
    } catch (error) {
      file[Symbol.dispose]();
      throw error;
    }
  }

  /** Refuses bytes that were unpacked or converted from a file, if `openFile` would refuse a file that held them. */
  async refuseSecret(file: OpenFile, signal: AbortSignal): Promise<void> {
    if (await this.#policy.ownSecrets.areIn(file, signal)) throw denied(file.path, OWN_SECRET);
    if (startsLikeKey(file.head) && this.judgeName(file.path).access !== "allowed")
      throw denied(file.path, withheldByDefault("private keys"));
  }

  async openFolder(place: Place): Promise<Folder> {
    try {
      return await Folder.open(place.path);
    } catch (error) {
      if (errorCode(error) !== "ENOTDIR") throw await this.#toToolError(error, place);
      throw new ToolError(`${place.spelt} is not a directory.`);
    }
  }

  /** Lists a folder that a walk has reached from a checked place. The caller must still hide withheld names. */
  list(path: string): Promise<FolderEntry[]> {
    return this.#policy.listings.of(path, this.local);
  }

  /** Returns the stats of `place`, or undefined if it does not exist. */
  async stat({ path }: Place): Promise<Stats | undefined> {
    using folder = await Folder.open(dirname(path)).catch(ifError("ENOENT"));
    return await folder?.stat(basename(path) || ".");
  }

  /** Returns the error for a missing path. It suggests the most similar existing path. */
  async notFound({ path, spelt }: Place): Promise<ToolError> {
    const guess = await nearestPath(innermost(this.roots, path)?.path ?? path, path, (each) =>
      this.withholds(each),
    );
    const hint = guess ? ` Did you mean ${guess}?${invisibleDifference(path, guess)}` : "";
    return new ToolError(`No such file or directory (ENOENT): ${spelt}.${hint}`);
  }

  async #toToolError(error: unknown, place: Place): Promise<unknown> {
    return errorCode(error) === "ENOENT" ? this.notFound(place) : error;
  }

  async #contentRefusal(file: OpenFile, signal: AbortSignal, intent: Intent, skipContentChecks: boolean) {
    const { ownSecrets, hardLinks, links } = this.#policy;
    if (!skipContentChecks && (await ownSecrets.areIn(file, signal))) return OWN_SECRET;
    const verdict = this.#policy.judge(
      file.path,
      this.#bases,
      () => skipContentChecks || isPublicFile(file.fd),
    );
    if (verdict.access === "allowed") return undefined;
    if (!skipContentChecks && verdict.access === "withheld") return verdict.reason;
    if (!skipContentChecks && startsLikeKey(file.head)) return withheldByDefault("private keys");
    if (file.stats.nlink < 2) return undefined;

    const roots = this.#bases.map((root) => root.path);
    const guards = (path: string) => this.#refusal(path, intent) !== undefined;
    return (await hardLinks.isGuarded(file, roots, `${intent} ${links.version}`, guards, signal))
      ? withheldByDefault(`hard links to ${intent === "read" ? "withheld" : "withheld or read-only"} files`)
      : undefined;
  }

  #refusal(path: string, intent: Intent, isPublic?: () => boolean): string | undefined {
    const root = intent === "read" ? undefined : innermost(this.roots, path);
    return (
      refusalOf(this.#policy.judge(path, this.#bases, isPublic), intent) ??
      (root?.readOnly ? `is in ${root.path}, which is read-only` : undefined)
    );
  }

  #locate(path: string, intent: Intent, exact: boolean): string | Promise<string> {
    if (intent === "entry") return entryPath(path, { exact });
    return (this.local ? existingRealPath(path) : undefined) ?? realPath(path, { exact });
  }
}

function refusalOf(verdict: Verdict, intent: Intent): string | undefined {
  return verdict.access === "withheld" || (verdict.access === "read-only" && intent !== "read")
    ? verdict.reason
    : undefined;
}

function denied(path: string, reason: string): Denied {
  return new Denied(`Access denied - ${path} ${reason}.`);
}
