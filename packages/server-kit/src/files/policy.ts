import { readdirSync } from "node:fs";
import { join } from "node:path";
import { HardLinks } from "./hard-links.ts";
import { type Alias, LinkTargets } from "./link-targets.ts";
import { Listings } from "./listings.ts";
import { OwnSecrets } from "./own-secrets.ts";
import { isPublicPath } from "./public-files.ts";
import { innermost, type SandboxRoot } from "./roots.ts";
import { type RuleSettings, Rules, type Verdict } from "./rules.ts";

interface PolicySettings extends RuleSettings {
  /** The server's own tokens. A file that holds one is withheld, whatever `allow` says. */
  secrets?: Iterable<string>;
}

const LINK_TO_PROTECTED = "is a link that leads to a withheld or protected file, so it must stay as it is";

/** A sandbox's access rules and link index. They stay the same when the sandbox's roots change. */
export class Policy {
  readonly rules: Rules;
  readonly hardLinks = new HardLinks();
  readonly listings = new Listings();
  readonly ownSecrets: OwnSecrets;
  readonly links: LinkTargets;
  /**
   * The operator's folders. Relative globs are matched from these too, so a client cannot evade a rule with
   * narrower roots.
   */
  readonly bases: readonly SandboxRoot[];
  readonly #everServed = new Map<string, SandboxRoot>();

  constructor(settings: PolicySettings, bases: readonly SandboxRoot[] = []) {
    this.rules = new Rules(settings);
    this.ownSecrets = new OwnSecrets(settings.secrets ?? []);
    this.bases = bases;
    this.links = new LinkTargets(
      (path) => "reason" in this.rules.judge(path, [...this.#everServed.values()]),
      bases.map(({ path }) => path),
      this.listings,
    );
  }

  /** Brings the link index for `roots` up to date, before a call uses the path `near`. */
  update(roots: readonly SandboxRoot[], near: string): Promise<void> {
    for (const root of roots) this.#everServed.set(root.path, root);
    return this.links.update(
      roots.map(({ path }) => path),
      near,
    );
  }

  /**
   * Decides access to `path`, by its own name and by the names that links give it. `isPublic` inspects a `.pem`
   * or `.key` file.
   */
  judge(path: string, bases: readonly SandboxRoot[], isPublic = () => isPublicPath(path)): Verdict {
    const verdict = this.#judgeAllNames(path, bases, isPublic);
    if (!this.links.through(path).some((alias) => this.protects(alias, bases))) return verdict;
    if ("reason" in verdict) return { ...verdict, byDefault: false };
    return verdict.access === "open" ? { access: "read-only", reason: LINK_TO_PROTECTED } : verdict;
  }

  /**
   * Whether this alias is the only reason that a rule covers its target, or something up to two levels below
   * the target.
   */
  protects({ target }: Alias, bases: readonly SandboxRoot[]): boolean {
    const onlyByLink = (path: string) => {
      const isPublic = () => isPublicPath(path);
      const own = this.judgeName(path, bases, isPublic);
      return !("reason" in own) && "reason" in this.#judgeAllNames(path, bases, isPublic);
    };
    const below = () => entriesOf(target).flatMap((path) => [path, ...entriesOf(path)]);
    return innermost(bases, target) !== undefined && (onlyByLink(target) || below().some(onlyByLink));
  }

  /** Like `judge`, but ignores links. */
  judgeName(path: string, bases: readonly SandboxRoot[], isPublic: () => boolean): Verdict {
    const verdict = this.rules.judge(path, bases);
    return verdict.access === "withheld" && verdict.ifPublic && isPublic() ? verdict.ifPublic : verdict;
  }

  /** Stops watching the folders. */
  close(): void {
    this.links.close();
  }

  #judgeAllNames(path: string, bases: readonly SandboxRoot[], isPublic: () => boolean): Verdict {
    let verdict = this.judgeName(path, bases, isPublic);
    if (verdict.access === "allowed" || verdict.access === "withheld") return verdict;
    for (const name of this.links.namesOf(path)) {
      const other = this.judgeName(name, bases, isPublic);
      if (!("reason" in other)) continue;
      verdict = {
        access: other.access,
        reason: `is also reached by a link, under a name that ${other.reason}`,
      };
      if (other.access === "withheld") break;
    }
    return verdict;
  }
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}
