import { constants, fstatSync, ftruncateSync } from "node:fs";
import { unlink } from "node:fs/promises";
import { join } from "node:path";
import { checkMove, loosely, type OpenFile, openExactly } from "@plugboard/server-kit/files";
import {
  digestOf,
  endFingerprint,
  fileFingerprint,
  fingerprint,
  roughFingerprint,
} from "../trees/fingerprint.ts";
import { removeIfEmpty, removeTree } from "../trees/remove.ts";
import { shift } from "../trees/shift.ts";
import { survey } from "../trees/survey.ts";
import type { Item, Tree } from "../trees/tree.ts";
import { type Content, unchanged } from "../writing/bytes.ts";
import { surveyRemovable } from "../writing/delete.ts";
import { isTaken, moveBetween } from "../writing/move.ts";
import { replaceFile } from "../writing/replace.ts";
import type { Site, Writing } from "../writing/site.ts";
import type { Change } from "./change.ts";
import { restore } from "./restore.ts";

/** `already` is as it was before the change, and `changed` is neither that nor as the change left it. */
export type Outcome = "undone" | "already" | "changed";

export interface Undoing extends Writing {
  /** Of the change's `path`. */
  site: Site;
  /** Of where a move came from. */
  origin: Site;
  kept: Tree;
  /** Whether the change is known to have been made in full. */
  done: boolean;
  warn: (warning: string | undefined) => void;
}

type Of<Kind> = Extract<Change, { kind: Kind }>;

/** Takes `change` back, if all is as it left it. */
export function reverse(undoing: Undoing, change: Change): Promise<Outcome> {
  if (change.kind === "created") return remove(undoing, change);
  if (change.kind === "replaced") return putBack(undoing, change);
  if (change.kind === "appended") return cutOff(undoing, change);
  if (change.kind === "moved") return moveBack(undoing, change);
  return change.kind === "deleted" ? restore(undoing) : removeFolder(undoing);
}

async function remove(undoing: Undoing, { after }: Of<"created">): Promise<Outcome> {
  const { site, signal, done } = undoing;
  const { place, folder, staging } = site;
  const tree = await surveyRemovable(undoing, place);
  if (tree.items.length === 0) return "already";
  if ((await fingerprint(tree)) !== after) {
    // A folder is put in place by making an empty one and renaming onto it.
    return !done && (await removeIfEmpty(place.path)) ? "already" : "changed";
  }
  // Reading a large tree takes a while, so it is looked at once more.
  const now = await survey(place.path, { signal });
  if (
    now.items.length !== tree.items.length ||
    now.items.some(({ stamp }, index) => stamp !== tree.items[index]?.stamp)
  ) {
    return "changed";
  }
  // It goes in one step, and is cleared with the staging folder.
  await shift(place.path, join(staging.folder.path, staging.freshName()));
  await folder.sync();
  return "undone";
}

async function removeFolder({ site: { place, folder, name } }: Undoing): Promise<Outcome> {
  if (!(await folder.stat(name))) return "already";
  if (!(await removeIfEmpty(place.path, true))) return "changed";
  await folder.sync();
  return "undone";
}

/** Has `judge` look at the file under the checks of a write. Content that it returns replaces the file's. */
async function rewrite(
  undoing: Undoing,
  judge: (file: OpenFile) => Promise<Outcome | Content>,
): Promise<Outcome> {
  const { site, warn } = undoing;
  if (!(await site.folder.stat(site.name))?.isFile()) return "changed";
  let outcome: Outcome = "changed";
  warn(
    await replaceFile(undoing, site, "write", async (file) => {
      const result = file ? await judge(file) : "changed";
      outcome = typeof result === "string" ? result : "undone";
      return typeof result === "string" ? undefined : result;
    }),
  );
  return outcome;
}

function putBack(undoing: Undoing, { after }: Of<"replaced">): Promise<Outcome> {
  const { kept } = undoing;
  return rewrite(undoing, async (file) => {
    const now = await fileFingerprint(file.stats, file.chunks());
    if (now === after) return kept.content(kept.items[0] as Item);
    return now === (await fingerprint(kept)) ? "already" : "changed";
  });
}

function cutOff(undoing: Undoing, { before, size }: Of<"appended">): Promise<Outcome> {
  const { kept, done } = undoing;
  const added = kept.items[0] as Item;
  return rewrite(undoing, async (file) => {
    const length = file.size - size;
    if (length < 0 || length > added.size || (await endFingerprint(file, size)) !== before) return "changed";
    if (length === 0 && added.size > 0) return "already";
    // A killed append can have left only the start of its bytes.
    const expected = kept.content({ ...added, size: done ? added.size : length });
    if ((await digestOf(file.chunks(size))) !== (await digestOf(expected))) return "changed";

    await using target = await openExactly(file.path, constants.O_WRONLY);
    if (!unchanged(file.stats, fstatSync(target.fd))) return "changed";
    ftruncateSync(target.fd, size);
    await target.sync();
    return "undone";
  });
}

async function moveBack(undoing: Undoing, { after }: Of<"moved">): Promise<Outcome> {
  const { sandbox, signal, site, origin, warn } = undoing;
  if (await isTaken(undoing, site.place, origin.place)) return reconcile(undoing, after);
  const here = await site.folder.stat(site.name);
  if (!here || (await roughFingerprint(site.place.path, signal)) !== after) return "changed";
  await checkMove(sandbox, site.place, origin.place, here, signal);
  warn(await moveBetween(undoing, site, origin));
  return "undone";
}

/** Something is where a move came from: what it moved, if it was cut short or has been moved back, or something new. */
async function reconcile(undoing: Undoing, after: string): Promise<Outcome> {
  const { signal, site, origin, done } = undoing;
  const here = await site.folder.stat(site.name);
  const there = await origin.folder.stat(origin.name);
  const holdsIt = async ({ place }: Site) => (await roughFingerprint(place.path, signal)) === after;
  if (!done && here && here.dev !== there?.dev && (await holdsIt(site))) return mergeBack(undoing);
  if (!(await holdsIt(origin))) return "changed";
  const respelt = loosely(site.place.path) === loosely(origin.place.path) && here?.ino === there?.ino;
  if (!here || respelt) return "already";
  // A move takes two steps, and a kill between them leaves a second name or an empty folder.
  if (here.isDirectory()) return !done && (await removeIfEmpty(site.place.path)) ? "already" : "changed";
  if (here.ino !== there?.ino || here.dev !== there.dev) return "changed";
  await unlink(site.folder.at(site.name));
  return "undone";
}

/** A move to another device was cut short while it removed the source. The copy there is whole. */
async function mergeBack(undoing: Undoing): Promise<Outcome> {
  const { site, origin } = undoing;
  const copy = await surveyRemovable(undoing, site.place);
  if ((await restore({ ...undoing, site: origin, kept: copy })) === "changed") return "changed";
  await removeTree(site.place.path, copy.items);
  return "undone";
}
