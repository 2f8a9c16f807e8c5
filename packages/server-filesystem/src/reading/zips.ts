import { dirname, join, posix } from "node:path";
import { asSeen, didYouMean, quote, ToolError } from "@plugboard/server-kit";
import { documentKind, openZip, type ZipEntry } from "@plugboard/server-kit/documents";
import { Denied, OpenFile, type Sandbox } from "@plugboard/server-kit/files";

/** The end of a name that has an extension and is followed by more of the path. */
const INSIDE_FILE = /(?<=\.\w{1,10})[\\/](?=[^\\/])/g;
/** A zip in a zip in a zip. Each level is held in memory. */
export const MAX_DEPTH = 3;

export const isZip = (file: OpenFile) => documentKind(file.path, file.head) === "zip";

/** The files in a zip, under the same rules as files on disk. */
export class Zip {
  /** Each name is relative and has no `..`. */
  readonly entries: ZipEntry[];
  readonly withheld: number;
  readonly #file: OpenFile;
  readonly #sandbox: Sandbox;

  private constructor(sandbox: Sandbox, file: OpenFile, all: ZipEntry[]) {
    this.#sandbox = sandbox;
    this.#file = file;
    this.entries = all.filter((entry) => entryRefusal(sandbox, file.path, entry.name) === undefined);
    this.withheld = all.length - this.entries.length;
  }

  /** `file` must stay open while entries are read. */
  static async open(sandbox: Sandbox, file: OpenFile): Promise<Zip> {
    const all = (await openZip(file, file.path)).map((entry) => ({
      ...entry,
      name: posix.normalize(`/${entry.name}`).slice(1),
    }));
    return new Zip(sandbox, file, all);
  }

  /** The entry that `name` is or lies in, and the rest of `name`. */
  find(name: string): { entry: ZipEntry; rest: string } {
    const refusal = entryRefusal(this.#sandbox, this.#file.path, name);
    if (refusal) throw new Denied(`Access denied - ${join(this.#file.path, name)} ${refusal}.`);
    const seen = asSeen(name);
    const entry =
      this.entries.findLast((each) => each.name === name) ??
      this.entries.find((each) => `${seen}/`.startsWith(`${asSeen(each.name)}/`));
    if (entry) return { entry, rest: name.split("/").slice(entry.name.split("/").length).join("/") };
    const hint = didYouMean(
      name,
      this.entries.map((each) => each.name),
    );
    throw new ToolError(
      `${this.#file.path} has no file ${quote(name, 200)}.${hint} Read the zip itself for its list.`,
    );
  }

  /** Unpacks an entry into memory, unless what it holds is a secret. */
  async unpack(entry: ZipEntry, signal: AbortSignal): Promise<OpenFile> {
    const file = OpenFile.inMemory(join(this.#file.path, entry.name), await entry.read(), this.#file.stats);
    await this.#sandbox.refuseSecret(file, signal);
    return file;
  }
}

/**
 * Why the entry `name` of `archive` is withheld, if it is. The name is also judged as if the archive were unpacked
 * beside itself or in a root, which is where a rule would start.
 */
export function entryRefusal(sandbox: Sandbox, archive: string, name: string): string | undefined {
  const inside = join(archive, name);
  for (const folder of new Set([archive, dirname(archive), ...sandbox.roots.map((root) => root.path)])) {
    const verdict = sandbox.judgeName(join(folder, name), inside);
    if (verdict.access === "withheld") return verdict.reason;
  }
  return undefined;
}

/** Opens a file, or a file in a zip by a path such as `a.zip/docs/b.txt`. */
export async function openFileOrEntry(
  sandbox: Sandbox,
  path: string,
  signal: AbortSignal,
): Promise<OpenFile> {
  try {
    return await sandbox.openFile(await sandbox.resolve(path), signal);
  } catch (error) {
    for (const { index } of error instanceof Denied ? [] : path.matchAll(INSIDE_FILE)) {
      const open = async () => sandbox.openFile(await sandbox.resolve(path.slice(0, index)), signal);
      using outer = await open().catch(() => undefined);
      if (!outer || !isZip(outer)) continue;
      const name = posix.normalize(`/${path.slice(index + 1).replaceAll("\\", "/")}`).slice(1);
      return await entryOf(sandbox, outer, name, signal);
    }
    throw error;
  }
}

async function entryOf(
  sandbox: Sandbox,
  outer: OpenFile,
  name: string,
  signal: AbortSignal,
  depth = 1,
): Promise<OpenFile> {
  const zip = await Zip.open(sandbox, outer);
  const { entry, rest } = zip.find(name);
  const file = await zip.unpack(entry, signal);
  if (rest === "") return file;
  if (!isZip(file)) throw new ToolError(`${file.path} is not a zip, so it holds no ${quote(rest, 200)}.`);
  if (depth === MAX_DEPTH) throw new ToolError(`Zips inside zips are read only ${MAX_DEPTH} deep.`);
  return entryOf(sandbox, file, rest, signal, depth + 1);
}
