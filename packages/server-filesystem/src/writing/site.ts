import { lstatSync, type Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { type Progress, ToolError } from "@plugboard/server-kit";
import {
  errorCode,
  Folder,
  foldersAbove,
  ifError,
  loosely,
  type OpenFile,
  type Place,
  type Sandbox,
  Staging,
} from "@plugboard/server-kit/files";
import type { Recorder } from "../history/step.ts";
import { removeIfEmpty } from "../trees/remove.ts";
import type { KnownVersions } from "../versions/known-versions.ts";
import type { Writer } from "./writers.ts";

/** What one call needs in order to change files. */
export interface Writing {
  sandbox: Sandbox;
  signal: AbortSignal;
  progress: Progress;
  /** Where the change is recorded before it is made, if anywhere. */
  history: Recorder | undefined;
  /** The versions of files that the caller knows. Each change brings them up to date. */
  known: KnownVersions;
  /** Set by an undo. It changes only content that a tool wrote, so it skips the check for content that looks like a key. */
  ownContent?: boolean;
  /** Set by a bulk change, which looks for the writers of many files at once. */
  findWriters?: (file: OpenFile) => Promise<Writer[]>;
}

/** A locked path: no other server changes it until the site is disposed of. */
export class Site {
  readonly place: Place;
  readonly name: string;
  /** The open parent folder. */
  readonly folder: Folder;
  readonly staging: Staging;
  /** How many missing parent folders were created. They are removed on disposal if they are still empty. */
  readonly madeFolders: number;

  private constructor(place: Place, folder: Folder, staging: Staging, madeFolders: number) {
    this.place = place;
    this.name = basename(place.path);
    this.folder = folder;
    this.staging = staging;
    this.madeFolders = madeFolders;
  }

  static async claim(place: Place, signal: AbortSignal, retries = 3): Promise<Site> {
    const parent = dirname(place.path);
    let folder = await Folder.open(parent).catch(ifError("ENOENT"));
    const missing = folder ? 0 : await countMissing(parent);
    try {
      folder ??= await Folder.make(parent);
      return new Site(place, folder, await Staging.claim(folder, basename(place.path), signal), missing);
    } catch (error) {
      folder?.[Symbol.dispose]();
      // Another site may just have removed the empty folder that it had made.
      if (errorCode(error) === "ENOENT" && retries > 0) return await Site.claim(place, signal, retries - 1);
      await removeMade(place.path, missing);
      throw error;
    }
  }

  /**
   * Locks `places`, which are existing files of one folder, all at once. Use `sibling` to get the site of each.
   * Returns undefined if another server is writing any of them.
   */
  static async tryClaimAll(places: readonly [Place, ...Place[]]): Promise<Site | undefined> {
    const folder = await Folder.open(dirname(places[0].path));
    let staging: Staging | undefined;
    try {
      const names = places.map(({ path }) => basename(path));
      staging = await Staging.tryClaimAll(folder, names);
      return staging && new Site(places[0], folder, staging, 0);
    } finally {
      if (!staging) folder[Symbol.dispose]();
    }
  }

  /** A site for another name in the same folder. It shares this one's lock and staging folder, and ends with it. */
  sibling(place: Place): Site {
    return new Site(place, this.folder, this.staging, this.madeFolders);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.staging[Symbol.asyncDispose]();
    this.folder[Symbol.dispose]();
    await removeMade(this.place.path, this.madeFolders);
  }
}

/** Locks a file for writing. A root is refused, because its staging folder would lie outside the served folders. */
export function claimFile({ sandbox, signal }: Writing, place: Place): Promise<Site> {
  if (place.asFolder || sandbox.leadsToRoot(place.path)) {
    throw new ToolError(`${place.spelt} names a directory, not a regular file.`);
  }
  return Site.claim(place, signal);
}

/** Locks both ends of a move and runs `work`. Every server locks them in the same order, which prevents a deadlock. */
export async function withBothSites<Result>(
  from: Place,
  to: Place,
  signal: AbortSignal,
  work: (source: Site, target: Site) => Promise<Result>,
): Promise<Result> {
  const backwards = loosely(to.path) < loosely(from.path);
  await using first = await Site.claim(backwards ? to : from, signal);
  // Names that differ only in case have one lock.
  const shared = dirname(from.path) === dirname(to.path) && loosely(from.path) === loosely(to.path);
  if (shared) return await work(first, first.sibling(to));
  await using second = await Site.claim(backwards ? from : to, signal);
  return await (backwards ? work(second, first) : work(first, second));
}

/** Like `folder.stat`. On a `local` disk it is synchronous, which costs less than a trip through the thread pool. */
export async function statIn(folder: Folder, name: string, local: boolean): Promise<Stats | undefined> {
  return local ? lstatSync(folder.at(name), { throwIfNoEntry: false }) : folder.stat(name);
}

async function countMissing(path: string): Promise<number> {
  return (await lstat(path).catch(ifError("ENOENT"))) ? 0 : 1 + (await countMissing(dirname(path)));
}

async function removeMade(path: string, count: number): Promise<void> {
  for (const folder of foldersAbove(path, count)) if (!(await removeIfEmpty(folder))) return;
}
