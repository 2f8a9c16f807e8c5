import { readlink } from "node:fs/promises";
import { basename, dirname, join, parse, resolve, sep } from "node:path";
import { LinkIndex } from "./link-index.ts";
import type { Listings } from "./listings.ts";
import { contains, loosely } from "./path-rules.ts";
import { realPath } from "./real-path.ts";
import { leadsToSecret } from "./secrets.ts";

/** The first walk begins this long after the start, unless a call needs it sooner. */
const WALK_AFTER_MS = 500;
const MAX_HOPS = 40;

/** A symbolic link whose name matters to the rules, such as `.env` or `.docker`. */
export interface Alias {
  /** The path that is matched against the rules. */
  name: string;
  /** The real path that it leads to. */
  target: string;
  /** Every link that is followed to reach the target, including this one, with its `readlink` text. */
  hops: { path: string; text: string }[];
}

/**
 * Tracks the names that symbolic links give to a path, so that the rules for `.env` also apply to what `.env`
 * points to.
 */
export class LinkTargets {
  aliases: readonly Alias[] = [];
  /** Changes whenever `aliases` does. */
  version = 0;
  readonly #isGuarded: (path: string) => boolean;
  readonly #listings: Listings;
  readonly #indexes = new Map<string, LinkIndex>();
  readonly #timer: NodeJS.Timeout;
  #byTarget = new Map<string, Alias[]>();
  #hops = new Set<string>();
  #resolved = { versions: "", done: Promise.resolve() };

  /** `isGuarded` returns whether a rule covers a path. `roots` are the roots that are known at start-up. */
  constructor(isGuarded: (path: string) => boolean, roots: readonly string[], listings: Listings) {
    this.#isGuarded = isGuarded;
    this.#listings = listings;
    this.#timer = setTimeout(() => roots.map((root) => this.#indexOf(root, roots)), WALK_AFTER_MS).unref();
  }

  /** Brings the aliases up to date, before a call uses the path `near`. */
  async update(roots: readonly string[], near: string): Promise<void> {
    const indexes = [...new Set(roots.map((root) => this.#indexOf(root, roots)))];
    await Promise.all(indexes.map((index) => index.ready.then(() => index.update(near))));
    const versions = [...this.#indexes.values()].map(({ version }) => version).join();
    if (versions !== this.#resolved.versions) {
      this.#resolved = { versions, done: this.#resolved.done.then(() => this.#resolve()) };
    }
    await this.#resolved.done;
  }

  /** Returns the other names that aliases give to the real path `path`. */
  namesOf(path: string): string[] {
    return namesIn(this.#byTarget, path);
  }

  /** The aliases that start at the link `path`, or lead through it. */
  through(path: string): Alias[] {
    if (!this.#hops.has(path)) return [];
    return this.aliases.filter(({ hops }) => hops.some((hop) => hop.path === path));
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const index of this.#indexes.values()) index.close();
  }

  #indexOf(root: string, roots: readonly string[]) {
    const outermost = [...this.#indexes.keys(), ...roots].reduce(
      (outer, each) => (contains(each, outer) ? each : outer),
      root,
    );
    const index = this.#indexes.get(outermost) ?? new LinkIndex(outermost, this.#listings);
    this.#indexes.set(outermost, index);
    return index;
  }

  async #resolve(): Promise<void> {
    const waiting = new Set([...this.#indexes.values()].flatMap(({ links }) => [...links]));
    const byTarget = new Map<string, Alias[]>();
    const aliases: Alias[] = [];
    // A link inside the target of `.ssh` is also inside `.ssh`, so each round can find more aliases.
    for (let known = -1; known < aliases.length; ) {
      const isFirstRound = known === -1;
      known = aliases.length;
      for (const link of waiting) {
        const name = [...(isFirstRound ? [link] : []), ...namesIn(byTarget, link)].find(
          (each) => this.#isGuarded(each) || leadsToSecret(loosely(basename(each))),
        );
        if (name === undefined) continue;
        waiting.delete(link);
        const alias = { name, target: await realPath(link, { exact: true }), hops: await hopsOf(link) };
        // A link to a folder above itself would withhold a whole project.
        if (contains(alias.target, link)) continue;
        aliases.push(alias);
        byTarget.set(alias.target, [...(byTarget.get(alias.target) ?? []), alias]);
      }
    }
    if (JSON.stringify(aliases) !== JSON.stringify(this.aliases)) this.version++;
    this.aliases = aliases;
    this.#byTarget = byTarget;
    this.#hops = new Set(aliases.flatMap(({ hops }) => hops.map(({ path }) => path)));
  }
}

function namesIn(byTarget: ReadonlyMap<string, Alias[]>, path: string): string[] {
  const names: string[] = [];
  for (let end = byTarget.size > 0 ? path.length : 0; end > 0; end = path.lastIndexOf(sep, end - 1)) {
    for (const { name } of byTarget.get(path.slice(0, end)) ?? []) names.push(name + path.slice(end));
  }
  return names;
}

/** Follows `link` one name at a time, as the system does. */
async function hopsOf(link: string): Promise<Alias["hops"]> {
  const hops: Alias["hops"] = [];
  let current = dirname(link);
  const names = [basename(link)];
  for (let name = names.shift(); name !== undefined && hops.length < MAX_HOPS; name = names.shift()) {
    const path = join(current, name);
    const text = await readlink(path).catch(() => undefined);
    if (text === undefined) {
      current = path;
      continue;
    }
    hops.push({ path, text });
    const { root } = parse(text);
    current = resolve(current, root);
    names.unshift(...text.slice(root.length).split(sep));
  }
  return hops;
}
