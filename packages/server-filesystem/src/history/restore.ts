import { join } from "node:path";
import { ToolError } from "@plugboard/server-kit";
import { Folder, type Sandbox } from "@plugboard/server-kit/files";
import { build } from "../trees/build.ts";
import { fileFingerprint, fingerprint } from "../trees/fingerprint.ts";
import { removeIfEmpty } from "../trees/remove.ts";
import { shift } from "../trees/shift.ts";
import { survey } from "../trees/survey.ts";
import { type Item, parentOf, type Tree } from "../trees/tree.ts";
import { requireOpen } from "../writing/delete.ts";
import type { Outcome, Undoing } from "./reversals.ts";

/** Brings back what was deleted. After a delete that was cut short, that is the part which is missing. */
export async function restore(undoing: Undoing): Promise<Outcome> {
  const { sandbox, signal, site, kept, done } = undoing;
  const top = site.place.path;
  // This server's rules may be stricter than those of the one that deleted it.
  for (const { name } of kept.items) requireOpen(sandbox, site.place, join(top, name));

  // Build tools make a missing folder again, and an empty one holds nothing to lose.
  if (kept.items.length > 1) await removeIfEmpty(top);

  const types = new Map(kept.items.map(({ name, type }) => [name, type]));
  const present = await survey(top, { signal, admit: async ({ name }) => types.has(name) });
  const found = new Map(present.items.map(({ name, type }) => [name, type]));
  // Of each missing folder only the top: it comes back in one step, with all that it held.
  const missing = kept.items.filter(
    ({ name }) => !found.has(name) && (name === "" || found.get(parentOf(name)) === "folder"),
  );
  const same = async () =>
    (await fingerprint(present)) ===
    (await fingerprint({ ...kept, items: kept.items.filter(({ name }) => found.has(name)) }));
  if (found.size > 0 && (done || missing.length === 0))
    return missing.length === 0 && (await same()) ? "already" : "changed";

  const staged = await build(kept, site.staging, {
    ...undoing,
    twinOf: (file) => twinOf(sandbox, signal, file, kept),
  });
  for (const { name } of missing) await shift(join(staged, name), join(top, name));
  for (const path of new Set(missing.map(({ name }) => join(top, name, "..")))) {
    using folder = await Folder.open(path);
    await folder.sync();
  }
  if (await same()) return "undone";
  throw new ToolError(
    `What was missing from ${top} is back. The rest has been changed since, and was left as it is.`,
  );
}

/** The other name that `file` had, if that may be written and is still the same file in all but its inode. */
async function twinOf(
  sandbox: Sandbox,
  signal: AbortSignal,
  file: Item,
  kept: Tree,
): Promise<string | undefined> {
  if (!file.twin) return undefined;
  try {
    using twin = await sandbox.openFile(await sandbox.resolve(file.twin, "entry"), signal, "write");
    const same =
      (await fileFingerprint(twin.stats, twin.chunks())) ===
      (await fileFingerprint(file, kept.content(file)));
    return same ? twin.path : undefined;
  } catch {
    return undefined;
  }
}
