import type { Setup } from "../define/server.ts";
import type { Sandbox } from "./sandbox.ts";

/** Returns the sandbox for an optional `--files-dir`. With no `dirs` there is none, and its code is not loaded. */
export async function openFilesDir(
  dirs: readonly string[],
  setup: Setup<unknown>,
): Promise<Sandbox | undefined> {
  if (dirs.length === 0) return undefined;
  return (await import("./files-dir.ts")).filesDirSandbox(dirs, setup);
}
