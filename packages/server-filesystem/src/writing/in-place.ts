import { constants, fstatSync, ftruncateSync, readSync, writeSync } from "node:fs";
import { type FileHandle, mkdir, open, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@plugboard/server-kit";
import { explainOsError, Folder, OpenFile, openExactly } from "@plugboard/server-kit/files";
import { sha256 } from "../trees/fingerprint.ts";
import { unchanged, writeAll } from "./bytes.ts";
import { type Site, statIn } from "./site.ts";
import { requireAppending, type Writer } from "./writers.ts";

/**
 * A line that another program appends between our reading a file's length and truncating it is lost, and no system
 * call prevents that race. So the length is changed only after the file has had no write for this long.
 */
const QUIET_MS = 250;
const CARRY_BYTES = 64 * 1024;
const CONTENT = "content";

/**
 * Writes `next` into the file itself, which keeps its links, owner and attributes, and the programs that hold it open.
 * What they append meanwhile ends up after the new content. Returns false, with nothing written, if the file has
 * changed since it was read.
 */
export async function writeInPlace(
  site: Site,
  old: OpenFile,
  next: OpenFile,
  writers: readonly Writer[],
): Promise<boolean> {
  if (next.size !== old.size && writers.length > 0) {
    requireAppending(old.path, writers);
    await sleep(Math.min(QUIET_MS, Math.max(0, old.stats.mtimeMs + QUIET_MS - Date.now())));
  }
  await using target = await openExactly(old.path, constants.O_RDWR);
  const recovery = await keepRecoveryCopy(site, old);
  if (!unchanged(old.stats, fstatSync(target.fd))) {
    await recovery.remove();
    return false;
  }

  // Any bytes past `end` were appended by another program, and must be kept.
  let end = old.size;
  async function fill(source: OpenFile): Promise<void> {
    if (source.size > end) {
      // Growing first makes later lines land beyond the new content.
      ftruncateSync(target.fd, source.size);
      end = source.size;
    }
    await writeAll(target, source.chunks());
    if (source.size < end) closeGap(target, source.size, end);
    end = source.size;
    await target.sync();
  }

  try {
    await fill(next);
  } catch (error) {
    try {
      using copy = await OpenFile.open(recovery.path);
      await fill(copy);
    } catch {
      throw new ToolError(
        `The write failed part-way, and ${old.path} is damaged. Its old content is whole in ${recovery.path}. ${explainOsError(error) ?? ""}`,
      );
    }
    await recovery.remove();
    throw error;
  }
  await recovery.remove();
  return true;
}

/** Removes the bytes from `start` to `end` by moving down whatever follows them. It is synchronous, to keep up with a writer. */
function closeGap({ fd }: FileHandle, start: number, end: number): void {
  const piece = Buffer.allocUnsafe(CARRY_BYTES);
  for (let count; (count = readSync(fd, piece, 0, piece.length, end)) > 0; ) {
    const moved = writeSync(fd, piece, 0, count, start);
    [start, end] = [start + moved, end + moved];
  }
  ftruncateSync(fd, start);
}

/** The name of a file's `count`th recovery folder. A long name is cut and given a digest, to stay within 255 bytes. */
function recoveryName(name: string, count: number): string {
  const suffix = `.plugboard-recovery${count > 1 ? `-${count}` : ""}`;
  if (name.length <= 50) return name + suffix;
  const digest = sha256().update(name).digest("hex").slice(0, 8);
  return `${name.slice(0, 50).toWellFormed()}-${digest}${suffix}`;
}

/**
 * Puts a synced copy of `old` in NAME.plugboard-recovery/content, where it stays until `remove` is called, even if the
 * server is killed. It gets a folder of its own so that a .gitignore there can keep git from staging it.
 */
async function keepRecoveryCopy({ folder, name, staging }: Site, old: OpenFile) {
  const staged = staging.freshName();
  await mkdir(staging.folder.at(staged), 0o700);
  {
    using made = await Folder.open(join(staging.folder.path, staged));
    await writeFile(made.at(".gitignore"), "*\n");
    await using copy = await open(made.at(CONTENT), "wx", 0o600);
    await writeAll(copy, old.chunks());
    await copy.sync();
    await made.sync();
  }
  let recovery = recoveryName(name, 1);
  for (let count = 2; await folder.stat(recovery); count++) recovery = recoveryName(name, count);
  await rename(staging.folder.at(staged), folder.at(recovery));
  await folder.sync();
  return {
    path: join(folder.path, recovery, CONTENT),
    // A rename removes it atomically. It is then deleted with the staging folder.
    remove: () => rename(folder.at(recovery), staging.folder.at(staged)),
  };
}

/** A warning about a recovery copy that a killed write left. The server never removes such a copy. */
export async function leftoverWarning(
  folder: Folder,
  name: string,
  local = false,
): Promise<string | undefined> {
  const recovery = recoveryName(name, 1);
  const found = await statIn(folder, recovery, local);
  if (!found) return undefined;
  // The first release left a plain file.
  const path = join(folder.path, recovery, found.isDirectory() ? CONTENT : "");
  return `An earlier write of this file was interrupted, and may have damaged it. Its content from before that is in ${path}.`;
}
