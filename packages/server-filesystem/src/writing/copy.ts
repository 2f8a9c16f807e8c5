import { join } from "node:path";
import { counted, joined, ToolError } from "@plugboard/server-kit";
import {
  contains,
  Denied,
  ifError,
  notAFile,
  OpenFile,
  type Place,
  refuseRoot,
} from "@plugboard/server-kit/files";
import { build } from "../trees/build.ts";
import { fingerprint } from "../trees/fingerprint.ts";
import { shift } from "../trees/shift.ts";
import { type Found, survey } from "../trees/survey.ts";
import { requireFullPath } from "./move.ts";
import { Site, type Writing } from "./site.ts";
import { versionOfFile } from "../versions/version.ts";

/** Copies a file or folder to a free path, atomically. Returns a warning if anything was left out. */
export async function copy(writing: Writing, from: Place, to: Place): Promise<string | undefined> {
  const { sandbox, signal, history } = writing;
  const exists = () => new ToolError(`Destination already exists: ${to.spelt}. Nothing was copied.`);
  const stats = await sandbox.stat(from);
  if (!stats) throw await sandbox.notFound(from);
  if (!stats.isDirectory() && !stats.isFile()) throw notAFile(from.spelt, stats);
  requireFullPath(from, to, stats);
  if (await sandbox.stat(to)) throw exists();
  refuseRoot(sandbox, to);
  if (contains(from.path, to.path)) throw new ToolError(`${from.spelt} cannot be copied into itself.`);

  const { tree, left } = await surveyForCopy(writing, from, to);
  if (tree.items.length === 0) throw await sandbox.notFound(from);

  await using site = await Site.claim(to, signal);
  const staged = await build(tree, site.staging, { ...writing, asCopy: true });
  await using pending = await history?.begin(
    {
      kind: "created",
      verb: "copy",
      path: to.path,
      after: await fingerprint(await survey(staged, { signal })),
      folders: site.madeFolders,
      source: from.path,
    },
    signal,
  );
  const versions = await versionsIn(
    staged,
    stats.isFile() ? [""] : (await writing.known.under(from.path)).keys(),
  );
  await shift(staged, to.path).catch((error: unknown) => {
    ifError("EEXIST")(error);
    throw exists();
  });
  writing.known.arrived(to.path, versions);
  await pending?.done();
  await site.folder.sync();

  return left.guarded + left.odd > 0
    ? `The copy is not complete. Left out: ${describeLeftOut(left)}.`
    : undefined;
}

export function describeLeftOut({ guarded, odd }: { guarded: number; odd: number }): string {
  const parts = [
    guarded > 0 && `${counted(guarded, "item")} that may not be read or written (secrets, .git, --deny)`,
    odd > 0 && counted(odd, "pipe, socket or device file"),
  ];
  return joined(parts, "; ");
}

/** The versions of those of `names` that are files in `copied`. Their originals may have gone or been left out. */
async function versionsIn(copied: string, names: Iterable<string>): Promise<Map<string, string>> {
  const versions = new Map<string, string>();
  for (const name of names) {
    using file = await OpenFile.open(join(copied, name)).catch(() => undefined);
    if (file) versions.set(name, await versionOfFile(file));
  }
  return versions;
}

/** The tree that a copy from `from` to `to` would make, and counts of what it would leave out. */
export async function surveyForCopy(writing: Writing, from: Place, to: Place) {
  const left = { guarded: 0, odd: 0 };
  async function admit(item: Found, path: string): Promise<boolean> {
    const reason =
      item.type === "other" ? "odd" : (await mayCopy(writing, item, path, to)) ? undefined : "guarded";
    if (reason) left[reason]++;
    return !reason;
  }
  const { items, content } = await survey(from.path, { signal: writing.signal, admit });
  // Copies get the current time and no hard links. With the original's time, a build tool would skip them as old.
  const fresh = items.map((item) => ({ ...item, mtimeMs: Date.now(), inode: undefined }));
  return { tree: { items: fresh, content }, left };
}

/** Whether `item` may be copied. A refused source throws, while a refused item inside a folder is only left out. */
async function mayCopy({ sandbox, signal }: Writing, item: Found, path: string, to: Place): Promise<boolean> {
  const { access } = sandbox.judge(join(to.path, item.name));
  if (sandbox.withholds(path) || access === "withheld" || access === "read-only") return false;
  if (item.type !== "file") return true;
  try {
    using _checked = await sandbox.openFile({ path, spelt: path }, signal);
    return true;
  } catch (error) {
    if (error instanceof Denied && item.name !== "") return false;
    throw error;
  }
}
