import { join } from "node:path";
import { loosely, type Place } from "@plugboard/server-kit/files";
import { printable } from "./listing.ts";
import { globBelow } from "./patterns.ts";
import type { Walk } from "./walk.ts";

const NEAR_MISSES = 20;

/** Finds paths by a glob. For a plain word it also keeps a few names that only contain it. */
export class NameSearch {
  readonly nearMisses: string[] = [];
  readonly #walk: Walk;
  readonly #top: Place;
  readonly #pattern: string;

  constructor(walk: Walk, top: Place, pattern: string) {
    this.#walk = walk;
    this.#top = top;
    this.#pattern = pattern;
  }

  async *paths(): AsyncGenerator<string> {
    const matches = globBelow(this.#top, this.#pattern);
    const word = /[*?[{/]/.test(this.#pattern) ? undefined : loosely(this.#pattern);
    const near = (relative: string) =>
      word !== undefined &&
      this.nearMisses.length < NEAR_MISSES &&
      loosely(relative.slice(relative.lastIndexOf("/") + 1)).includes(word);
    const wanted = (paths: readonly string[]) =>
      matches(paths).map((hit, index) => hit || near(paths[index] as string));

    for await (const { relative } of this.#walk.below(await this.#walk.start(this.#top), wanted)) {
      const line = printable(join(this.#top.spelt, relative));
      if (word === undefined || matches([relative])[0]) yield line;
      else if (near(relative)) this.nearMisses.push(line);
    }
  }
}
