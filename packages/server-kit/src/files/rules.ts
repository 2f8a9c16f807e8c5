import native, { type PlatformPath } from "node:path";
import { compileGlob, type Glob } from "./glob.ts";
import { expandHome, loosely, namesBelow } from "./path-rules.ts";
import type { SandboxRoot } from "./roots.ts";
import { secretKind } from "./secrets.ts";

export interface RuleSettings {
  /** Globs for more to withhold. They win over `allow`. */
  deny?: readonly string[];
  /** Globs for what to serve, or to let be written, though the defaults would not. */
  allow?: readonly string[];
  /** Real paths that are withheld whatever `allow` says, such as the server's own token file. */
  privateFiles?: readonly string[];
}

export type Verdict = { access: "open" | "allowed" } | { access: "withheld" | "read-only"; reason: string };

interface Rule {
  pattern: string;
  absolute: boolean;
  glob: Glob;
}

/** What may be read and written inside the roots, judged from a path alone. */
export class Rules {
  readonly #deny: Rule[];
  readonly #allow: Rule[];
  readonly #privateFiles: readonly string[];
  readonly #path: PlatformPath;

  constructor({ deny = [], allow = [], privateFiles = [] }: RuleSettings, path: PlatformPath = native) {
    this.#path = path;
    this.#privateFiles = privateFiles;
    const compile = (pattern: string): Rule => {
      const expanded = expandHome(pattern, path);
      return { pattern, absolute: path.isAbsolute(expanded), glob: compileGlob(this.#slashed(expanded)) };
    };
    this.#deny = deny.map(compile);
    this.#allow = allow.map(compile);
  }

  /** `bases` are the folders that a relative glob starts from. */
  judge(target: string, bases: readonly SandboxRoot[]): Verdict {
    if (this.#privateFiles.includes(target)) {
      return { access: "withheld", reason: "is withheld, as it holds one of this server's own secrets" };
    }
    if (this.#deny.length > 0 || this.#allow.length > 0) {
      const { relative, absolute } = this.#spellings(target, bases);
      const matches = (rule: Rule) => (rule.absolute ? absolute : relative).some(rule.glob);
      const denied = this.#deny.find(matches);
      if (denied) return { access: "withheld", reason: `is withheld by --deny ${denied.pattern}` };
      if (this.#allow.some(matches)) return { access: "allowed" };
    }

    const plain = loosely(this.#slashed(target));
    const kind = secretKind(plain);
    if (kind) return { access: "withheld", reason: withheldByDefault(kind) };
    if (/\/\.git(\/|$)/.test(plain)) {
      const reason =
        "is in .git, where a write can lose history or run code. The operator can permit it with --allow";
      return { access: "read-only", reason };
    }
    return { access: "open" };
  }

  /** Every way to write `target` and its folders, since a rule for a folder covers what is in it. */
  #spellings(target: string, bases: readonly SandboxRoot[]) {
    const prefixes = (names: string[]) => names.map((_, index) => names.slice(0, index + 1).join("/"));
    const relative: string[] = [];
    const absolute: string[] = [];
    for (const { spellings } of bases) {
      const names = spellings.map((base) => namesBelow(base, target, this.#path)).find(Boolean);
      if (!names) continue;
      relative.push(...prefixes(names));
      // As in .gitignore, a leading slash can also mean the top of a root.
      for (const base of ["", ...spellings]) {
        absolute.push(...prefixes([...this.#slashed(base).replace(/\/$/, "").split("/"), ...names]));
      }
    }
    return { relative, absolute };
  }

  #slashed(path: string): string {
    return path.replaceAll(this.#path.sep, "/");
  }
}

export function withheldByDefault(kind: string): string {
  return `is withheld, as ${kind} are by default. The operator can serve it with --allow, or withhold more with --deny`;
}
