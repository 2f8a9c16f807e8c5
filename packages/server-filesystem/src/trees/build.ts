import { type FileHandle, lchown, link, mkdir, open, symlink } from "node:fs/promises";
import { join } from "node:path";
import { inBatches, type Progress, ToolError } from "@plugboard/server-kit";
import { copyOwnerAndMode, openExactly, type Staging } from "@plugboard/server-kit/files";
import { applyAttributes, isAcl, isUsersOwn } from "../writing/attributes.ts";
import { writeAll } from "../writing/bytes.ts";
import { at } from "./shift.ts";
import type { Item, Tree } from "./tree.ts";

interface Building {
  signal: AbortSignal;
  progress: Progress;
  /** Returns the real path of an existing file that `file` should become a hard link to, if there is one. */
  twinOf?: (file: Item) => Promise<string | undefined>;
  /**
   * Set when the original stays. An item without an ACL then inherits that of its new folder, and an
   * attribute that the device cannot store is no error.
   */
  asCopy?: boolean;
}

/**
 * Makes `tree` in `staging`, on disk, with its modes, times, links, attributes and, where it may, owners. Returns its
 * real path.
 */
export async function build(
  { items, content }: Tree,
  staging: Staging,
  { signal, progress, twinOf, asCopy = false }: Building,
) {
  const top = join(staging.folder.path, staging.freshName());
  const pathOf = (item: Item) => join(top, item.name);
  const folders = items.filter((item) => item.type === "folder");
  for (const folder of folders) await at(pathOf(folder), (entry) => mkdir(entry, 0o700));

  async function write(file: Item): Promise<void> {
    await using made = await at(pathOf(file), (entry) => open(entry, "wx", 0o600));
    await writeAll(made, content(file), signal);
    await finish(file, pathOf(file), made, asCopy);
  }

  const firstNames = new Map<string, Promise<string>>();
  let count = folders.length;
  await inBatches(
    items.filter((item) => item.type !== "folder"),
    async (item) => {
      signal.throwIfAborted();
      progress(++count, items.length);
      if (item.type === "link") return makeLink(item, pathOf(item));
      if (!item.inode) return write(item);
      const first = firstNames.get(item.inode);
      const made = (async () => {
        const existing = await (first ?? twinOf?.(item));
        if (!existing || !(await hardLink(existing, pathOf(item)))) await write(item);
        return pathOf(item);
      })();
      if (!first) firstNames.set(item.inode, made);
      await made;
    },
  );

  // Innermost folders come first, because a folder's final mode may deny us access to its contents.
  for (const folder of folders.reverse()) {
    await using handle = await openExactly(pathOf(folder));
    await finish(folder, pathOf(folder), handle, asCopy);
  }
  return top;
}

async function makeLink({ target = "", uid, gid, attributes }: Item, path: string): Promise<void> {
  await at(path, async (entry) => {
    await symlink(Buffer.from(target, "latin1"), entry);
    await lchown(entry, uid, gid).catch(() => {});
    if (attributes?.length) await applyAttributes(entry, attributes);
  });
}

/** Returns false if the link cannot be made, as on a filesystem without hard links. */
function hardLink(existing: string, path: string): Promise<boolean> {
  return at(existing, (from) => at(path, (to) => link(from, to))).then(
    () => true,
    () => false,
  );
}

async function finish(item: Item, path: string, made: FileHandle, asCopy: boolean): Promise<void> {
  const { uid, gid, mode, attributes } = item;
  await made.utimes(new Date(), item.mtimeMs / 1000).catch(() => {});
  // The owner comes before the attributes, as changing it clears some. The mode comes last, as it may forbid setting any.
  const now = await made.stat();
  const owned = await copyOwnerAndMode({ uid, gid, mode: now.mode }, made);
  if (!owned) await made.chown(-1, gid).catch(() => {});

  const lost =
    attributes && !(asCopy && attributes.length === 0)
      ? await at(path, (entry) => applyAttributes(entry, attributes, { keepInherited: asCopy }))
      : [];
  const missed = asCopy ? undefined : lost.find(isUsersOwn);
  if (missed) {
    throw new ToolError(
      `Nothing was changed. ${item.name || "It"} has ${isAcl(missed) ? "an ACL" : `the extended attribute ${missed}`}, which cannot be stored at the destination. copy_file makes a copy without it.`,
    );
  }

  // If the ACL was lost, only the owner keeps access, since the mode alone could admit someone whom the ACL denied.
  // If the group could not be kept, the new group gets no more rights than other users had.
  const groupBits = owned || (await made.stat()).gid === gid ? 0o070 : (mode << 3) & 0o070;
  const kept = lost.some(isAcl) ? 0o700 : owned ? 0o7777 : 0o707 | groupBits;
  await made.chmod(mode & kept).catch(() => {});
  // Windows and some mounts cannot sync a folder.
  await made.sync().catch(item.type === "folder" ? () => {} : undefined);
}
