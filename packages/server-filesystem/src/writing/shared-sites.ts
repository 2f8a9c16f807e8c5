import { dirname } from "node:path";
import type { Place } from "@plugboard/server-kit/files";
import { claimFile, Site, type Writing } from "./site.ts";

interface Siblings<File> {
  files: File[];
  /** How many of them have not been written yet. */
  left: number;
  /** Their one lock. It resolves to undefined if each has to be locked by itself. */
  shared?: Promise<Site | undefined> | undefined;
}

/**
 * Locks the files of a bulk change against other servers. Making a lock is a large part of a write, so the files of
 * one folder share a lock. It is taken for the first of them, and released after the last.
 */
export class SharedSites<File extends { path: string }> {
  readonly #writing: Writing;
  readonly #folders = new Map<string, Siblings<File>>();

  /** Each of `files` exists, and has its real path. */
  constructor(writing: Writing, files: readonly File[]) {
    this.#writing = writing;
    for (const file of files) {
      const siblings = this.#folders.get(dirname(file.path)) ?? { files: [], left: 0 };
      siblings.left = siblings.files.push(file);
      this.#folders.set(dirname(file.path), siblings);
    }
  }

  /** The files, folder by folder. Begin them in this order: then no folder's lock is held while waiting for another's. */
  get inOrder(): File[] {
    return [...this.#folders.values()].flatMap(({ files }) => files);
  }

  /** Runs `work` while `file` is locked. Call it once for each file. */
  async use(file: File, work: (site: Site) => Promise<void>): Promise<void> {
    const siblings = this.#folders.get(dirname(file.path)) as Siblings<File>;
    if (siblings.files.length > 1)
      siblings.shared ??= Site.tryClaimAll(siblings.files.map(placeOf) as [Place, ...Place[]]);
    try {
      const shared = await siblings.shared;
      if (shared) return await work(shared.sibling(placeOf(file)));
      await using own = await claimFile(this.#writing, placeOf(file));
      await work(own);
    } finally {
      if (--siblings.left === 0) await release(siblings);
    }
  }

  /** Releases the locks of any folders that a failure left unfinished. */
  async [Symbol.asyncDispose](): Promise<void> {
    for (const siblings of this.#folders.values()) await release(siblings);
  }
}

async function release(siblings: Siblings<unknown>): Promise<void> {
  const site = await siblings.shared?.catch(() => undefined);
  siblings.shared = undefined;
  await site?.[Symbol.asyncDispose]();
}

const placeOf = ({ path }: { path: string }): Place => ({ path, spelt: path });
