import { existsSync, realpathSync } from "node:fs";
import { quote } from "../text/nearest.ts";
import { UsageError } from "../define/errors.ts";
import { expandHome } from "./path-rules.ts";
import { findRoot } from "./roots.ts";
import { Policy, Sandbox } from "./sandbox.ts";

/** The sandbox of a `--files-dir` option. It withholds `ownFiles`, which the server is configured by. */
export function filesDirSandbox(dirs: readonly string[], ownFiles: readonly string[]): Sandbox {
  const roots = dirs.map((dir) => {
    const root = findRoot(dir);
    if (!root) throw new UsageError(`--files-dir ${quote(dir, 300)} is not a folder.`);
    return root;
  });
  const privateFiles = ownFiles
    .map((file) => expandHome(file))
    .filter((file) => existsSync(file))
    .map((file) => realpathSync.native(file));
  return new Sandbox(roots, new Policy({ privateFiles }, roots));
}
