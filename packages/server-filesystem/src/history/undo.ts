import { joined, ToolError } from "@plugboard/server-kit";
import { Denied, foldersAbove, type Place, refuseRoot, type Sandbox } from "@plugboard/server-kit/files";
import { leftoverWarning } from "../writing/in-place.ts";
import { Site, type Writing, withBothSites } from "../writing/site.ts";
import { type Change, describe, pathsOf } from "./change.ts";
import { type Entry, keyOf } from "./entry.ts";
import type { History } from "./history.ts";
import { clearLeftovers, noteLeftover } from "./leftovers.ts";
import { type Known, latest, touching, type Wanted } from "./lookup.ts";
import { ChangeRecord } from "./record.ts";
import { type Outcome, reverse } from "./reversals.ts";

/** How many later records are read to explain a refusal. */
const EXPLAINED_FROM = 1000;

/** Takes back the latest change of one path. */
export class Undo {
  /** Without a history: an undo is not itself a change to undo. */
  readonly #writing: Writing;
  readonly #history: History;

  constructor(writing: Writing, history: History) {
    this.#writing = { ...writing, history: undefined, ownContent: true };
    this.#history = history;
  }

  /** Returns what to tell the caller. */
  async run(path: string): Promise<string[]> {
    const { sandbox, signal } = this.#writing;
    const place = await sandbox.resolve(path, "entry");
    const wanted = await wantedBy(sandbox, place);
    for (;;) {
      signal.throwIfAborted();
      const known = await latest(this.#history, await this.#history.entries(), wanted);
      if (!known)
        throw new ToolError(
          `The history holds no change of ${place.spelt}. Call undo with no path to see what it holds.`,
        );
      if (!known.change) throw damaged(place.spelt);

      const { change } = known;
      const [first, second] = await Promise.all(pathsOf(change).map((each) => this.#check(each, change)));
      const step = (origin: Site, site = origin) => this.#step(known, wanted, site, origin);
      const report = await (second
        ? withBothSites(first as Place, second, signal, step)
        : withSite(first as Place, signal, step));
      await clearLeftovers(this.#history, sandbox, change.path);
      if (report) return report;
    }
  }

  /** A recorded path passes the checks of any write, and must still lead where it did. */
  async #check(path: string, change: Change): Promise<Place> {
    const { sandbox } = this.#writing;
    const place = await sandbox.resolve(path, "entry").catch((error: unknown) => {
      if (!(error instanceof Denied)) throw error;
      throw new Denied(
        `Access denied - the latest change, a ${change.verb}, involves a path that may not be written here.`,
      );
    });
    refuseRoot(sandbox, place);
    if (place.path !== path)
      throw new ToolError(`Nothing was undone: a folder above ${path} has been replaced since.`);
    return place;
  }

  /** With the sites claimed, no other server is changing them. Returns nothing if another record has to be tried. */
  async #step(
    { entry: chosen, change }: Known,
    wanted: Wanted,
    site: Site,
    origin: Site,
  ): Promise<string[] | undefined> {
    const entries = await this.#history.entries();
    const entry = (await latest(this.#history, entries, wanted))?.entry;
    if (entry?.id !== chosen.id) return undefined;
    const later = entries.slice(entries.indexOf(entry) + 1);
    const aboveIt = ofFoldersAbove(change, later);
    const folderIsGone = site.madeFolders + origin.madeFolders > 0;
    if (folderIsGone) await this.#refuseBehind(aboveIt, change);

    const { outcome, warnings } = await this.#reverse(entry, change, site, origin);
    const seemsUndone = outcome === "already" && entry.done;
    if (seemsUndone) await this.#refuseBehind(aboveIt, change);
    // A file whose folder someone has renamed has not been taken back.
    const wentWithFolder = seemsUndone && site.madeFolders > 0 && change.kind !== "moved";
    if (outcome === "changed" || wentWithFolder) {
      await this.#refuseBehind(later.slice(-EXPLAINED_FROM), change);
      throw await changedSince(change, site);
    }

    await this.#forget(entry, change, origin);
    if (outcome === "undone") return [`Undid: ${describe(change)}`, ...warnings];
    return seemsUndone
      ? [`No change was needed: all is already as it was before: ${describe(change)}`]
      : undefined;
  }

  async #reverse(
    entry: Entry,
    change: Change,
    site: Site,
    origin: Site,
  ): Promise<{ outcome: Outcome; warnings: string[] }> {
    using file = await this.#history.store.open(entry);
    const kept = file && (await ChangeRecord.read(file)?.kept());
    if (!kept && entry.done) throw damaged(change.path);
    // A record that was never finished is of a change that was never begun.
    if (!kept) return { outcome: "already", warnings: [] };
    const warnings: string[] = [];
    const warn = (warning: string | undefined) => warning && warnings.push(warning);
    const outcome = await reverse({ ...this.#writing, site, origin, kept, done: entry.done, warn }, change);
    return { outcome, warnings };
  }

  /** The change's folders are only noted: they cannot go until the sites are given up, and others may have put files in them. */
  async #forget(entry: Entry, change: Change, origin: Site): Promise<void> {
    const made = [
      ...("folders" in change ? foldersAbove(change.path, change.folders) : []),
      ...foldersAbove(origin.place.path, origin.madeFolders),
    ];
    for (const path of made) await noteLeftover(this.#history, path, this.#writing.signal);
    await this.#history.store.remove([entry]);
  }

  async #refuseBehind(later: readonly Entry[], change: Change): Promise<void> {
    const blocker = await touching(this.#history, later, pathsOf(change), this.#writing.sandbox);
    if (!blocker) return;
    throw new ToolError(
      `Nothing was undone. First undo ${blocker.change.path}, for this later change: ${describe(blocker.change)}`,
    );
  }
}

/** Those of `entries` that moved, made or deleted a folder in which `change` lies. */
function ofFoldersAbove(change: Change, entries: readonly Entry[]): Entry[] {
  const above = new Set(pathsOf(change).flatMap((path) => foldersAbove(path).map(keyOf)));
  return entries.filter(({ keys, done }) => done && keys.some((key) => above.has(key)));
}

async function changedSince(change: Change, site: Site): Promise<ToolError> {
  const cause = `Nothing was undone: ${pathsOf(change).join(" or ")} has been changed since the ${change.verb}.`;
  const hint =
    change.kind === "deleted"
      ? "Something else is there now. Undo works once the person has moved that away; a move of yours would be undone first."
      : await leftoverWarning(site.folder, site.name);
  return new ToolError(joined([cause, hint]));
}

async function withSite<Result>(place: Place, signal: AbortSignal, work: (site: Site) => Promise<Result>) {
  await using site = await Site.claim(place, signal);
  return await work(site);
}

async function wantedBy(sandbox: Sandbox, place: Place): Promise<Wanted> {
  const stats = await sandbox.stat(place).catch(() => undefined);
  const target = stats?.isSymbolicLink()
    ? await sandbox.resolve(place.path, "write").catch(() => undefined)
    : undefined;
  return { name: place.path, target: target?.path, exists: stats !== undefined };
}

const damaged = (path: string) =>
  new ToolError(`Nothing was undone: the history's record of the latest change of ${path} is damaged.`);
