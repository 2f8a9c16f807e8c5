import type { Stats } from "node:fs";
import { rename } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Progress, ToolError } from "@plugboard/server-kit";
import {
  contains,
  errorCode,
  Folder,
  ifError,
  loosely,
  type Place,
  type Sandbox,
} from "@plugboard/server-kit/files";
import { moveAcrossDevices } from "./move-across.ts";
import { renameNoReplace } from "./rename.ts";

export interface Moving {
  sandbox: Sandbox;
  signal: AbortSignal;
  progress: Progress;
}

/** Moves a file, link or folder to a path where nothing is. Returns any warning. */
export async function move(moving: Moving, from: Place, to: Place): Promise<string | undefined> {
  const { sandbox, signal } = moving;
  const exists = () => new ToolError(`Destination already exists: ${to.spelt}. Nothing was moved.`);
  const stats = await sandbox.stat(from);
  if (!stats) throw await sandbox.notFound(from);
  const taken = await sandbox.stat(to);
  const respelling = taken !== undefined && (await isRespelling(from, to, stats, taken));
  if (taken && !respelling) throw exists();
  for (const { path, spelt } of [from, to]) {
    if (sandbox.leadsToRoot(path) || sandbox.leadsToRoot(spelt)) {
      throw new ToolError(
        `Access denied - ${spelt} is an allowed directory, or leads to one, so it cannot be moved or replaced.`,
      );
    }
  }
  if (contains(from.path, to.path)) throw new ToolError(`${from.spelt} cannot be moved into itself.`);
  await requireSameAccess(moving, from.path, to.path, stats);

  using source = await Folder.open(dirname(from.path));
  using target = await Folder.make(dirname(to.path));
  const [fromName, toName] = [basename(from.path), basename(to.path)];
  signal.throwIfAborted();
  try {
    if (respelling) await rename(source.at(fromName), target.at(toName));
    else renameNoReplace(source.at(fromName), target.at(toName), stats);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw exists();
    if (errorCode(error) !== "EXDEV") throw error;
    return await moveAcrossDevices(moving, source, fromName, target, toName);
  }
  await Promise.all([target.sync(), source.sync()]);
  return undefined;
}

/** `a` to `A` where the filesystem ignores case: the destination seems to exist, but has no entry of its own. */
async function isRespelling(from: Place, to: Place, source: Stats, taken: Stats): Promise<boolean> {
  if (source.ino !== taken.ino || from.path === to.path || loosely(from.path) !== loosely(to.path))
    return false;
  using folder = await Folder.open(dirname(to.path));
  return !(await folder.entries()).some(({ name }) => name === basename(to.path));
}

/** Rules go by path, so moving a folder could uncover a secret in it, or plant a host's config. */
async function requireSameAccess(
  moving: Moving,
  from: string,
  to: string,
  kind: Pick<Stats, "isFile" | "isDirectory">,
) {
  const { sandbox, signal } = moving;
  const [before, after] = [sandbox.judge(from).access, sandbox.judge(to).access];
  const guarded = (access: string) => access === "withheld" || access === "read-only";
  if (before !== after && (guarded(before) || guarded(after))) {
    throw new ToolError(
      "Access denied - the move would take a withheld or protected file out of its rule, or put one under it. The operator can adjust the rules with --allow and --deny.",
    );
  }
  // Opening refuses a file that is a secret by its content, which --allow would uncover at the new path.
  if (kind.isFile() && before === "open" && after === "allowed") {
    (await sandbox.openFile({ path: from, spelt: from }, signal))[Symbol.dispose]();
  }
  if (!kind.isDirectory()) return;

  signal.throwIfAborted();
  for (const entry of await entriesOf(from)) {
    await requireSameAccess(moving, join(from, entry.name), join(to, entry.name), entry);
  }
}

async function entriesOf(path: string) {
  using folder = await Folder.open(path).catch(ifError("EACCES", "ENOENT"));
  return (await folder?.entries().catch(ifError("EACCES"))) ?? [];
}
