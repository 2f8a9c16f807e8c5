import { join, sep } from "node:path";
import { ToolError } from "@plugboard/server-kit";
import { explainOsError, loosely, type Sandbox } from "@plugboard/server-kit/files";
import { listFolder } from "./listing.ts";

/** The absolute paths that could finish what was typed. A folder's ends with a separator. */
export async function completePath(sandbox: Sandbox, typed: string): Promise<string[]> {
  const roots = sandbox.roots
    .flatMap((root) => root.spellings.map((spelling) => join(spelling, sep)))
    .filter((root) => root.startsWith(typed) && root !== typed);
  const cut = Math.max(typed.lastIndexOf("/"), typed.lastIndexOf(sep)) + 1;
  const inside =
    typed === "" ? [] : await namesStarting(sandbox, typed.slice(0, cut) || ".", typed.slice(cut));
  return [...new Set([...roots, ...inside])];
}

async function namesStarting(sandbox: Sandbox, path: string, start: string): Promise<string[]> {
  try {
    const place = await sandbox.resolve(path);
    using folder = await sandbox.openFolder(place);
    return (await listFolder(sandbox, folder)).entries
      .filter(({ name }) => loosely(name).startsWith(loosely(start)))
      .map(({ name, type }) => join(place.spelt, name, type === "directory" ? sep : ""));
  } catch (error) {
    // Half-typed paths are often refused or missing. That is no failure, only nothing to suggest.
    if (error instanceof ToolError || explainOsError(error)) return [];
    throw error;
  }
}
