import type { Stats } from "node:fs";
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { allSettled, ToolError } from "@plugboard/server-kit";
import {
  checkMove,
  contains,
  errorCode,
  Folder,
  loosely,
  type Place,
  renameNoReplace,
} from "@plugboard/server-kit/files";
import { build } from "../trees/build.ts";
import { roughFingerprint } from "../trees/fingerprint.ts";
import { removeTree } from "../trees/remove.ts";
import { shift } from "../trees/shift.ts";
import { survey } from "../trees/survey.ts";
import { type Site, type Writing, withBothSites } from "./site.ts";

/** Moves a file, link or folder to a free path. Returns any warning. */
export async function move(writing: Writing, from: Place, given: Place): Promise<string | undefined> {
  const { sandbox, signal } = writing;
  const to = respelt(from, given);
  const stats = await sandbox.stat(from);
  if (!stats) throw await sandbox.notFound(from);
  requireFullPath(from, to, stats);
  if (await isTaken(writing, from, to)) throw exists(to);
  await checkMove(sandbox, from, to, stats, signal);
  if (contains(from.path, dirname(to.path)))
    throw new ToolError(`${from.spelt} cannot be moved into itself.`);
  return withBothSites(from, to, signal, (source, target) => moveBetween(writing, source, target));
}

/** The sandbox resolves a destination that only looks like the source to the source. This restores the typed name. */
export function respelt(from: Place, to: Place): Place {
  return to.path === from.path ? { ...to, path: join(dirname(to.path), basename(to.spelt)) } : to;
}

export function requireFullPath(from: Place, to: Place, stats: Stats): void {
  if (!to.asFolder || stats.isDirectory()) return;
  throw new ToolError(
    `The destination ends with a slash. Give the new path in full: ${join(to.spelt, basename(from.spelt))}`,
  );
}

/** Whether `to` is occupied. In a rename of `a` to `A` on a case-insensitive filesystem, it only seems to be. */
export async function isTaken({ sandbox }: Writing, from: Place, to: Place): Promise<boolean> {
  if (!(await sandbox.stat(to))) return false;
  if (loosely(from.path) !== loosely(to.path) || dirname(from.path) !== dirname(to.path)) return true;
  const names = (await Folder.list(dirname(to.path))).map(({ name }) => name);
  return names.includes(basename(to.path)) || !names.includes(basename(from.path));
}

/** The move itself, once it has been checked. */
export async function moveBetween(writing: Writing, source: Site, target: Site): Promise<string | undefined> {
  const { sandbox, signal, history } = writing;
  const [from, to] = [source.place, target.place];
  const stats = await source.folder.stat(source.name);
  if (!stats) throw await sandbox.notFound(from);
  const change = {
    kind: "moved",
    verb: "move",
    from: from.path,
    path: to.path,
    folders: target.madeFolders,
  } as const;
  await using pending = await history?.begin(
    { ...change, after: (await roughFingerprint(from.path, signal)) ?? "" },
    signal,
  );

  const respelling =
    (await target.folder.stat(target.name))?.ino === stats.ino && !(await isTaken(writing, from, to));
  const [fromEntry, toEntry] = [source.folder.at(source.name), target.folder.at(target.name)];
  const versions = await writing.known.under(from.path);
  signal.throwIfAborted();
  let warning: string | undefined;
  try {
    if (respelling) await respell(source, target, stats);
    else renameNoReplace(fromEntry, toEntry, stats);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw exists(to);
    if (errorCode(error) !== "EXDEV") throw error;
    warning = await moveAcrossDevices(writing, source, target);
  }
  writing.known.arrived(to.path, versions);
  await allSettled([
    warning ? pending?.partly() : pending?.done(),
    target.folder.sync(),
    source.folder.sync(),
  ]);
  return warning;
}

/** Changes a name's letter case, on a filesystem that ignores case. */
async function respell(source: Site, target: Site, stats: Stats): Promise<void> {
  const [from, to] = [source.folder.at(source.name), target.folder.at(target.name)];
  await rename(from, to);
  if (!(await source.folder.entries()).some(({ name }) => name === source.name)) return;
  // Some filesystems see that both names are one file, and report success without doing anything.
  const between = source.folder.at(`${source.name.slice(0, 50).toWellFormed()}.renaming-${process.pid}`);
  renameNoReplace(from, between, stats);
  try {
    renameNoReplace(between, to, stats);
  } catch (error) {
    renameNoReplace(between, from, stats);
    throw error;
  }
}

/** Copies the whole source first, and then removes the parts of it that have not changed since. */
async function moveAcrossDevices(
  writing: Writing,
  { place: from }: Site,
  target: Site,
): Promise<string | undefined> {
  const tree = await survey(from.path, { signal: writing.signal });
  const odd = tree.items.find(({ type }) => type === "other");
  if (odd) {
    throw new ToolError(
      `Nothing was moved: ${join(from.path, odd.name)} is not a file, link or directory that can be copied to another device.`,
    );
  }
  await shift(await build(tree, target.staging, writing), target.place.path);
  await target.folder.sync();
  if ((await removeTree(from.path, tree.items)).length === 0) return undefined;
  return `It was copied to another device, but some of ${from.path} is still there: that part changed during the move, or could not be removed.`;
}

const exists = (to: Place) => new ToolError(`Destination already exists: ${to.spelt}. Nothing was moved.`);
