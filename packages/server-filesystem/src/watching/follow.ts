import { lstat } from "node:fs/promises";
import type { Watch } from "@plugboard/server-kit";
import type { Place, Sandbox } from "@plugboard/server-kit/files";
import type { Watchers } from "./watchers.ts";

/**
 * Reports changes at `path` for as long as it stays in the sandbox. Links can be swapped at any
 * time, so the path is checked again before each report, and followed if it now leads elsewhere.
 */
export async function follow(
  watchers: Watchers,
  sandbox: Sandbox,
  path: string,
  { signal, changed, end }: Omit<Watch, "ask">,
): Promise<void> {
  let watched: { path: string; stop: AbortController } | undefined;
  let checks: Promise<void>;
  let waiting = false;
  signal.addEventListener("abort", () => watched?.stop.abort());

  async function check(): Promise<void> {
    const place = await sandbox.resolve(path);
    if (place.path === watched?.path) return;
    const targets = await targetsOf(place);
    signal.throwIfAborted();
    watched?.stop.abort();
    const stop = new AbortController();
    watched = { path: place.path, stop };
    await Promise.all(targets.map((target) => watchers.watch(target, onEvent, stop.signal)));
  }

  function onEvent(where: string): void {
    if (waiting || (where !== watched?.path && sandbox.withholds(where))) return;
    waiting = true;
    checks = checks
      .then(() => {
        waiting = false;
        return check();
      })
      .then(changed, end);
  }

  checks = check();
  await checks;
}

/** The real path and, if the caller named a link to it, that link, which may be pointed elsewhere. */
async function targetsOf({ path, spelt }: Place): Promise<string[]> {
  const isLink = spelt !== path && (await lstat(spelt).catch(() => undefined))?.isSymbolicLink();
  return isLink ? [path, spelt] : [path];
}
