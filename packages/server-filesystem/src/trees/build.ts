import { type FileHandle, lchown, link, mkdir, open, symlink } from "node:fs/promises";
import { join } from "node:path";
import { inBatches, type Progress } from "@plugboard/server-kit";
import { copyOwnerAndMode, openExactly, type Staging } from "@plugboard/server-kit/files";
import { writeAll } from "../writing/bytes.ts";
import { at } from "./shift.ts";
import type { Item, Tree } from "./tree.ts";

interface Building {
  signal: AbortSignal;
  progress: Progress;
  /** The real path of an existing file that an item is to be another name of. */
  twinOf?: (file: Item) => Promise<string | undefined>;
}

/** Makes `tree` in `staging`, on disk, with its modes, times, links and, where it may, owners. Returns its real path. */
export async function build(
  { items, content }: Tree,
  staging: Staging,
  { signal, progress, twinOf }: Building,
) {
  const top = join(staging.folder.path, staging.freshName());
  const pathOf = (item: Item) => join(top, item.name);
  const folders = items.filter((item) => item.type === "folder");
  for (const folder of folders) await at(pathOf(folder), (entry) => mkdir(entry, 0o700));

  async function write(file: Item): Promise<void> {
    await using made = await at(pathOf(file), (entry) => open(entry, "wx", 0o600));
    await writeAll(made, content(file), signal);
    await finish(file, made);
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

  // Innermost first, since a folder's own mode may shut us out of it.
  for (const folder of folders.reverse()) {
    await using handle = await openExactly(pathOf(folder));
    await finish(folder, handle);
  }
  return top;
}

async function makeLink({ target = "", uid, gid }: Item, path: string): Promise<void> {
  await at(path, async (entry) => {
    await symlink(Buffer.from(target, "latin1"), entry);
    await lchown(entry, uid, gid).catch(() => {});
  });
}

/** Not every filesystem has them. */
function hardLink(existing: string, path: string): Promise<boolean> {
  return at(existing, (from) => at(path, (to) => link(from, to))).then(
    () => true,
    () => false,
  );
}

async function finish(item: Item, made: FileHandle): Promise<void> {
  await made.utimes(new Date(), item.mtimeMs / 1000).catch(() => {});
  if (!(await copyOwnerAndMode(item, made))) {
    const { mode, gid } = item;
    await made.chown(-1, gid).catch(() => {});
    // Another group gets no more than everyone had.
    const groupBits = (await made.stat()).gid === gid ? 0o070 : (mode << 3) & 0o070;
    await made.chmod(mode & (0o707 | groupBits)).catch(() => {});
  }
  // Windows and some mounts cannot sync a folder.
  await made.sync().catch(item.type === "folder" ? () => {} : undefined);
}
