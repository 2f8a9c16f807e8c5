import { realpathSync } from "node:fs";
import { lstat, readdir, readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

const MAX_LINKS = 40;

const nothing = () => undefined;

/**
 * Where `path` leads, whether or not anything is there yet: a dangling link leads to its target.
 * It never fails, so that no error can tell a caller what lies outside the roots.
 */
export async function realPath(path: string, hops = { left: MAX_LINKS }): Promise<string> {
  const real = await realpath(path).catch(nothing);
  if (real !== undefined) return real;
  const entry = await entryPath(path, hops);
  const target = hops.left > 0 ? await readlink(entry).catch(nothing) : undefined;
  if (target === undefined) return entry;
  hops.left--;
  // Not `join`: a ".." in the target goes up from where the links before it lead.
  return realPath(isAbsolute(target) ? target : `${dirname(entry)}${sep}${target}`, hops);
}

/** The real path of something that exists, without a trip to the thread pool. */
export function existingRealPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** `realPath` for all but the last name, so a link there stands for itself. */
export async function entryPath(path: string, hops = { left: MAX_LINKS }): Promise<string> {
  if (dirname(path) === path) return path;
  const folder = await realPath(dirname(path), hops);
  return join(folder, await storedName(folder, basename(path)));
}

/** macOS stores "é" as two characters and a model types it as one. They are the same name. */
async function storedName(folder: string, name: string): Promise<string> {
  const composed = name.normalize("NFC");
  if (composed === name.normalize("NFD") || (await lstat(join(folder, name)).catch(nothing))) return name;
  const names = (await readdir(folder).catch(nothing)) ?? [];
  const [only, second] = names.filter((each) => each.normalize("NFC") === composed);
  return only !== undefined && second === undefined ? only : name;
}
