import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { didYouMean, quote, UsageError } from "@plugboard/server-kit";
import { type Files, NAME, SOURCES } from "./template.ts";

/** Hosts allow 60 characters for a server's name plus a tool's name, and our longest tool name has 25. */
const MAX_NAME_LENGTH = 35;

/** Makes a project in the folder `target`, which must be new or empty. Returns its name and path. */
export function create(target: string, from: string | undefined): { name: string; folder: string } {
  if (from !== undefined && !SOURCES.includes(from)) {
    throw new UsageError(
      `--from: there is no template ${quote(from)}.${didYouMean(from, SOURCES)} Valid: ${SOURCES.join(", ")}.`,
    );
  }
  const scope = /^@[a-z\d][\w.-]*\//.exec(target)?.[0] ?? "";
  const folder = resolve(target.slice(scope.length));
  const name = nameOf(folder);
  requireEmpty(folder);

  const files = Object.entries({ ...template("shared"), ...template(from ?? "starter") });
  const made = mkdirSync(folder, { recursive: true });
  try {
    for (const [path, text] of files) {
      const scoped = path === "package.json" ? text.replace(NAME, scope + NAME) : text;
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), scoped.replaceAll(NAME, name), { flag: "wx" });
    }
  } catch (error) {
    // Remove what was written, or the next attempt would be refused because the folder is not empty.
    const own = made ? [made] : files.map(([path]) => join(folder, path.split("/")[0] as string));
    for (const path of own) rmSync(path, { recursive: true, force: true });
    throw error;
  }
  return { name, folder };
}

const template = (name: string) =>
  JSON.parse(readFileSync(new URL(`templates/${name}.json`, import.meta.url), "utf8")) as Files;

/** A name that npm and every host accept. */
function nameOf(folder: string): string {
  const words = basename(folder)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d][a-z\d_]*/g);
  const name = words?.join("-");
  if (!name)
    throw new UsageError(`The name ${quote(basename(folder))} needs a letter or digit from a-z or 0-9.`);
  if (name.length > MAX_NAME_LENGTH) {
    throw new UsageError(
      `The name may have at most ${MAX_NAME_LENGTH} characters, because hosts add it to each tool's name.`,
    );
  }
  return name;
}

function requireEmpty(folder: string): void {
  try {
    if (readdirSync(folder).length === 0) return;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return;
    if (code !== "ENOTDIR") throw error;
  }
  throw new UsageError(`${folder} exists, and is not an empty folder. Nothing was written.`);
}
