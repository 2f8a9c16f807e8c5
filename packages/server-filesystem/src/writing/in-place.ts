import { constants, fstatSync } from "node:fs";
import { open, rename, unlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { ToolError } from "@plugboard/server-kit";
import {
  explainOsError,
  type Folder,
  OpenFile,
  openExactly,
  type Staging,
} from "@plugboard/server-kit/files";
import { copyContent, unchanged, writeAt } from "./bytes.ts";

const SUFFIX = ".plugboard-recovery";

/** Short enough to leave room for the rest in a name of 255 bytes. */
const stem = (name: string) => `${name.slice(0, 50).toWellFormed()}.`;

/**
 * Writes into the file itself, which keeps its links and its owner. Until that is safely done, its
 * old content lies whole beside it. Returns false, with nothing written, if the file has changed.
 */
export async function writeInPlace(
  folder: Folder,
  staging: Staging,
  old: OpenFile,
  bytes: Buffer,
): Promise<boolean> {
  await using target = await openExactly(old.path, constants.O_WRONLY);
  const staged = staging.freshName();
  const recovery = `${stem(basename(old.path))}${staged.slice(0, 8)}${SUFFIX}`;
  {
    await using made = await open(staging.folder.at(staged), "wx", 0o600);
    await copyContent(old, made);
  }
  using copy = await OpenFile.open(join(staging.folder.path, staged));
  await rename(staging.folder.at(staged), folder.at(recovery));
  await folder.sync();

  const current = unchanged(old.stats, fstatSync(target.fd));
  try {
    if (current) {
      await writeAt(target, bytes, 0);
      await target.truncate(bytes.length);
      await target.sync();
    }
  } catch (error) {
    await copyContent(copy, target).catch(() => {
      throw new ToolError(
        `The write failed part-way, and ${old.path} is damaged. Its old content is whole in ${join(folder.path, recovery)}. ${explainOsError(error) ?? ""}`,
      );
    });
    await unlink(folder.at(recovery));
    throw error;
  }
  await unlink(folder.at(recovery));
  return current;
}

/** A warning about recovery copies that a killed write left. They are never removed for the user. */
export async function leftoverWarning(folder: Folder, name: string): Promise<string | undefined> {
  const left = (await folder.entries().catch(() => []))
    .filter((entry) => entry.name.startsWith(stem(name)) && entry.name.endsWith(SUFFIX))
    .map((entry) => join(folder.path, entry.name));
  if (left.length === 0) return undefined;
  return `An earlier write of this file was interrupted, and may have damaged it. Its content from before that is in ${left.slice(0, 3).join(", ")}.`;
}
