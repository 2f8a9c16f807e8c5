import { join, sep } from "node:path";
import { allSettled, inBatches } from "@plugboard/server-kit";
import { kindByName } from "@plugboard/server-kit/documents";
import { HISTORY_FOLDER, OpenFile } from "@plugboard/server-kit/files";
import { BINARY, extensionOf, SOURCE } from "./file-types.ts";
import { pathsFrom, type Scan } from "./scan.ts";
import { typeFlags } from "./walk-flags.ts";

/** So many files are looked into here sooner than ripgrep can walk the folder again. */
const FEW_FILES = 200;
/** Folders that are read together. */
const AT_ONCE = 16;

/** The selected files that ripgrep's search for matches would pass over in silence. */
export interface Census {
  documents: string[];
  binaries: string[];
  /** Files whose names do not tell whether they are text. They are not yet checked against the selection. */
  unknown: string[];
  /** Whether a `.gitignore` has kept something from the search. */
  gitignored: boolean;
  selectsAny: boolean;
}

/** Goes through the names below the folder, and opens no file. Most are source code, and cost only a look at the extension. */
export async function takeCensus({ top, selection, sandbox, signal }: Scan): Promise<Census> {
  const census: Census = { documents: [], binaries: [], unknown: [], gitignored: false, selectsAny: false };
  const folders = [""];

  async function visit(folder: string): Promise<void> {
    const base = join(top.path, folder, sep);
    // ripgrep reports a folder that cannot be read.
    const entries = await sandbox.list(join(top.path, folder)).catch(() => []);
    const rules = await selection.rulesIn(
      folder,
      entries.map(({ name }) => name),
    );
    for (const { name, type } of rules ? entries : []) {
      const isFolder = type === "directory";
      if ((!isFolder && type !== "file") || isPruned(base, name, selection.includeIgnored)) continue;
      const list = isFolder ? folders : listFor(name, census);
      const hasNews = !census.selectsAny || (!census.gitignored && !rules?.isEmpty);
      if (!list && !hasNews) continue;

      const relative = folder === "" ? name : `${folder}/${name}`;
      if (rules?.ignores(base + name, isFolder)) census.gitignored ||= selection.wants(relative, isFolder);
      else if (isFolder) {
        if (selection.wants(relative, true)) folders.push(relative);
      } else {
        list?.push(relative);
        census.selectsAny ||= selection.wants(relative, false);
      }
    }
  }

  while (folders.length > 0) {
    signal.throwIfAborted();
    await allSettled(folders.splice(-AT_ONCE).map(visit));
  }
  return {
    ...census,
    documents: await selection.filter(census.documents),
    binaries: (await selection.filter(census.binaries)).sort(),
  };
}

/** As `walkFlags` has it for ripgrep. */
const isPruned = (base: string, name: string, includeIgnored: boolean) =>
  name === HISTORY_FOLDER ||
  (name === ".git" && !includeIgnored) ||
  (base === "/" && /^(proc|sys)$/.test(name));

function listFor(name: string, { documents, binaries, unknown }: Census): string[] | undefined {
  const extension = extensionOf(name);
  if (SOURCE.has(extension)) return undefined;
  return BINARY.has(extension) ? binaries : kindByName(name) ? documents : unknown;
}

export const areFew = (paths: readonly string[]) => paths.length <= FEW_FILES;

/**
 * The selected files of unknown kind that hold a NUL: binary files, and text in UTF-16 or UTF-32 that ripgrep does not
 * decode. They are only candidates, which the sandbox has yet to open.
 */
export async function filesWithNul(scan: Scan, unknown: readonly string[]): Promise<string[]> {
  const { selection, top, sandbox, encoding } = scan;
  if (areFew(unknown)) {
    const paths = await selection.filter(unknown);
    const has = await inBatches(paths, (path) => startsWithNul(join(top.path, path), sandbox.local));
    return paths.filter((_, index) => has[index]);
  }
  const flags = [...scan.flags, ...typeFlags("--type-not", [...SOURCE, ...BINARY])];
  // ripgrep holds a line in memory, and a large file of zeros is one line.
  const args = ["--files-with-matches", "--text", "--max-filesize=64M", ...flags, "."];
  const found: string[] = [];
  const wanted = new Set(unknown);
  for await (const paths of pathsFrom(scan, { pattern: String.raw`\x00`, encoding }, args))
    found.push(...(await selection.filter(paths.filter((path) => wanted.has(path)))));
  return found;
}

/** A file that cannot be opened is reported by the search for matches. */
async function startsWithNul(path: string, local: boolean): Promise<boolean> {
  using file = await OpenFile.open(path, local).catch(() => undefined);
  return file?.head.includes(0) ?? false;
}
