import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { contains, expandHome } from "./path-rules.ts";

/** A folder that may be reached. */
export interface SandboxRoot {
  /** Its real path. */
  path: string;
  /** That path, and those that it was given by. */
  spellings: readonly string[];
  readOnly: boolean;
}

/** The root at `folder`, or undefined if no folder is there. */
export function findRoot(folder: string, readOnly = false): SandboxRoot | undefined {
  const given = resolve(expandHome(folder));
  try {
    const path = realpathSync.native(given);
    return statSync(path).isDirectory()
      ? { path, spellings: [...new Set([given, path])], readOnly }
      : undefined;
  } catch {
    return undefined;
  }
}

/** The innermost root that holds `path` decides whether it can be written; on a tie, read-only wins. */
export function innermost(roots: readonly SandboxRoot[], path: string): SandboxRoot | undefined {
  const rank = (root: SandboxRoot) => root.path.length * 2 + Number(root.readOnly);
  let found: SandboxRoot | undefined;
  for (const root of roots) {
    if (contains(root.path, path) && (!found || rank(root) > rank(found))) found = root;
  }
  return found;
}

/** What lies in both. Nothing becomes writable that `own` does not let be written. */
export function intersect(own: readonly SandboxRoot[], other: readonly SandboxRoot[]): SandboxRoot[] {
  const narrowed = other.flatMap((root) => {
    const outer = innermost(own, root.path);
    if (!outer) return [];
    const below = root.path.slice(outer.path.length);
    const spellings = [
      ...root.spellings,
      ...outer.spellings.map((spelling) => resolve(spelling, `./${below}`)),
    ];
    return { path: root.path, spellings: [...new Set(spellings)], readOnly: outer.readOnly };
  });
  const whole = own.filter(({ path }) =>
    other.some((root) => root.path !== path && contains(root.path, path)),
  );
  return [...narrowed, ...whole];
}
