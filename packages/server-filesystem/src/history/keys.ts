import { sep } from "node:path";
import { loosely } from "@plugboard/server-kit/files";
import type { Entry } from "@plugboard/server-kit/history";
import { sha256 } from "../trees/fingerprint.ts";

// A path's key is a short hash of each of its names, so a folder's key is a prefix of the keys of all paths in it.
// Keys stand in the names of partitions, records and locks, which lets a server pass over unrelated ones without opening
// them. Different paths can share a key, so a match is always confirmed by the record itself.

export const DIGITS_PER_NAME = 3;
/** Two keys must fit in a file name. A deeper path has the key of its folder at this depth. */
const MAX_NAMES = 20;

export function keyOf(path: string): string {
  const names = loosely(path).split(sep).filter(Boolean).slice(0, MAX_NAMES);
  return names.map((name) => sha256().update(name).digest("hex").slice(0, DIGITS_PER_NAME)).join("");
}

/** Whether two keys may be of the same path, or of a folder and something in it. */
export const keysOverlap = (a: string, b: string) => a.startsWith(b) || b.startsWith(a);

/** `undo` reverses a `change`, and a redo reverses an `undo`. A `leftover` notes a folder to be tidied away. */
export type Role = "change" | "undo" | "leftover";

/** The tag in a record's name: its role's first letter, and the key of each path that it changed. */
export const tagOf = (role: Role, paths: readonly string[]) => [role[0], ...paths.map(keyOf)].join("_");

export const hasRole = ({ tag }: Entry, role: Role) => tag[0] === role[0];

export const keysOf = ({ tag }: Entry) => tag.split("_").slice(1);
