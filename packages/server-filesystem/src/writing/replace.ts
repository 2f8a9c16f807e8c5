import { accessSync, close, constants, fstatSync, lstatSync, renameSync, type Stats } from "node:fs";
import { access, chmod, open } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { allSettled, ToolError } from "@plugboard/server-kit";
import {
  errorCode,
  notAFile,
  OpenFile,
  renameNoReplace,
  requireWriteBit,
  Staging,
} from "@plugboard/server-kit/files";
import type { Verb } from "../history/change.ts";
import { fileFingerprint } from "../trees/fingerprint.ts";
import { treeOfFile } from "../trees/tree.ts";
import { readAttributes } from "./attributes.ts";
import { type Content, rangeOf, unchanged, writeAll } from "./bytes.ts";
import { leftoverWarning, writeInPlace } from "./in-place.ts";
import { copyMetadata } from "./metadata.ts";
import { type Site, statIn, type Writing } from "./site.ts";
import { isNamedLikeLog, writersOf } from "./writers.ts";
import { versionOf } from "../versions/version.ts";

/** How often to start again because another program wrote the file meanwhile. */
const ATTEMPTS = 5;

const closeInPool = promisify(close);

/**
 * Creates or replaces the file at `site` atomically: a reader, or a crash, finds either the old content or the new.
 * `produce` is given the old file and returns the new content, or nothing to leave it. Returns any warning.
 */
export async function replaceFile(
  writing: Writing,
  site: Site,
  verb: Verb,
  produce: (old: OpenFile | undefined) => Promise<Content | undefined>,
): Promise<string | undefined> {
  const { sandbox, signal } = writing;
  const { place, folder, name } = site;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const found = await statIn(folder, name, sandbox.local);
    if (found && !found.isFile() && !found.isSymbolicLink()) throw notAFile(place.spelt, found);
    // Another server may be writing the same file by another name.
    await using _inode =
      found && found.nlink > 1 ? await Staging.claimInode(folder, found.ino, signal) : undefined;
    const old = found && (await sandbox.openFile(place, signal, "write", writing.ownContent));
    // Closing a replaced file frees its blocks, which can wait for the disk, so it is left to the thread pool.
    await using _closing = old && { [Symbol.asyncDispose]: () => closeInPool(old.fd) };
    if (old) await requireWritable(old, folder.at(name), sandbox.local);
    const changed = await writing.known.changing(place.path, old);
    const content = await produce(old);
    if (!content) {
      // The undo of an append cuts the file itself, and returns no content.
      const now = old && fstatSync(old.fd);
      if (now && now.size < old.size) changed(await versionOf(now, rangeOf(old, 0, now.size)));
      return undefined;
    }
    const version = await commit(writing, site, verb, old, content);
    if (!version) continue;
    changed(version);
    return await leftoverWarning(folder, name, sandbox.local);
  }
  throw new ToolError(`Another program keeps changing ${place.spelt}. Nothing was written: try again.`);
}

/** Refuses a file whose mode or ACL forbids writing. A rename onto it would bypass both. */
export async function requireWritable(file: OpenFile, entry = file.path, local = false): Promise<void> {
  requireWriteBit(file.path, file.stats);
  if (local) accessSync(entry, constants.W_OK);
  else await access(entry, constants.W_OK);
}

/** Returns the new version, or undefined, with nothing written, if the file is no longer as it was read. */
async function commit(
  { sandbox, signal, history, findWriters = writersOf }: Writing,
  site: Site,
  verb: Verb,
  old: OpenFile | undefined,
  content: Content,
) {
  const { place, folder, name, staging } = site;
  const stagedName = staging.freshName();
  const staged = staging.folder.at(stagedName);
  await using next = await open(staged, "wx", old ? 0o600 : 0o666);
  const attributes = old && (await readAttributes(folder.at(name), sandbox.local));

  /** Returns whether the staged file can take the old one's place with nothing lost. */
  async function stage(): Promise<boolean> {
    await writeAll(next, content, signal);
    if (old && (old.stats.nlink > 1 || isNamedLikeLog(old.path))) return false;
    if (old && !(await copyMetadata(old, attributes, next, staged, sandbox.local))) return false;
    await next.sync();
    return true;
  }

  async function record() {
    if (!history) return undefined;
    const change = {
      verb,
      path: place.path,
      after: await fileFingerprint(old?.stats ?? fstatSync(next.fd), content),
    };
    return old
      ? history.begin({ kind: "replaced", ...change }, signal, treeOfFile(old, attributes))
      : history.begin({ kind: "created", ...change, folders: site.madeFolders }, signal);
  }

  // These run in parallel, so that their waits for the disk overlap.
  const [filling, recording, searching] = [stage(), record(), old && findWriters(old)];
  await Promise.allSettled([filling, recording, searching]);
  await using pending = await recording;
  const [fits, writers = []] = [await filling, await searching];

  const stats = fstatSync(next.fd);
  let version = await versionOf(stats, content);
  // If it were still open after the rename, another server would take this one for a program that is writing to it.
  await next.close();

  signal.throwIfAborted();
  let written = fits && writers.length === 0 ? rename(site, staged, stats, old) : "impossible";
  if (written === "impossible" && old) {
    // `content` may be read from the very file that is about to be overwritten, so the staged copy is the source.
    await chmod(staged, 0o600).catch(() => {});
    using source = await OpenFile.open(join(staging.folder.path, stagedName));
    written = await writeInPlace(site, old, source, writers);
    version = await versionOf({ size: stats.size, mtimeMs: fstatSync(old.fd).mtimeMs }, rangeOf(source));
  }
  if (written === true) await allSettled([pending?.done(), folder.sync()]);
  return written === true ? version : undefined;
}

/** The check and the rename are synchronous, to leave another program the least time to save the file between them. */
function rename(
  { folder, name }: Site,
  staged: string,
  stats: Stats,
  old: OpenFile | undefined,
): boolean | "impossible" {
  try {
    if (!old) renameNoReplace(staged, folder.at(name), stats);
    else if (unchanged(old.stats, lstatSync(folder.at(name), { throwIfNoEntry: false })))
      renameSync(staged, folder.at(name));
    else return false;
    return true;
  } catch (error) {
    if (!old && errorCode(error) === "EEXIST") return false;
    // A file that is itself a mount point, as a container's can be, or that Windows has open.
    if (old && ["EBUSY", "EXDEV", "EPERM"].includes(errorCode(error) ?? "")) return "impossible";
    throw error;
  }
}
