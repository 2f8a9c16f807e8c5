import { rename, unlink } from "node:fs/promises";
import { join } from "node:path";
import { inBatches } from "@plugboard/server-kit";
import { ifError } from "@plugboard/server-kit/files";
import { entryId, entryName, type HistoryStore, stepId } from "@plugboard/server-kit/history";
import { pathsOf } from "./change.ts";
import { tagOf } from "./keys.ts";
import { readSummary } from "./record.ts";

// Format 1 kept the records of all projects directly in the history's folder, as ORDER-TICK-EXPIRY-BYTES-KEYS.STATE.
const NAME = /^(\d{14})-(\d{20})-(\d+)-(\d+)-[\da-f-]+\.(begun|done)$/;

/**
 * Moves the records of format 1 into a partition that every server looks in, since they do not say which folder was being
 * served. Only their names change, one rename each, so a kill or a second server doing the same does no harm.
 */
export async function migrateFormat1(store: HistoryStore): Promise<void> {
  const found = (await store.folder.list(".")).map((name) => NAME.exec(name)).filter((each) => each !== null);
  if (found.length === 0) return;
  const partition = store.partition("format 1");
  await partition.prepare();
  await inBatches(found, async ([name, order = "", tick = "", expiry, bytes, state]) => {
    const path = join(store.folder.path, name);
    if (Number(expiry) <= Date.now()) return unlink(path).catch(ifError("ENOENT"));
    // A record that cannot be read stays where it is until it expires.
    const summary = await readSummary(path).catch(() => undefined);
    if (!summary) return;
    const { change } = summary;
    const migrated = entryName({
      id: entryId(Number(order), BigInt(tick)),
      expiry: Number(expiry),
      bytes: Number(bytes),
      step: stepId(Number(order), BigInt(tick).toString(36)),
      author: "",
      tag: tagOf(change.kind === "leftover" ? "leftover" : "change", pathsOf(change)),
      state: state === "done" ? "done" : "begun",
    });
    await rename(path, join(partition.path, migrated)).catch(ifError("ENOENT"));
  });
}
