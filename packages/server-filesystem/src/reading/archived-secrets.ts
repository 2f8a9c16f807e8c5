import { basename, dirname, join, posix } from "node:path";
import { promisify } from "node:util";
import { Unconvertible } from "@plugboard/server-kit/documents";
import { Denied, OpenFile, type Sandbox } from "@plugboard/server-kit/files";
import { archiveKind } from "./archive-kinds.ts";
import { entryRefusal, isZip, MAX_DEPTH, Zip } from "./zips.ts";

/** No private key is larger than this. */
const MAX_KEY_BYTES = 64 * 1024;
const MAX_GUNZIPPED_BYTES = 100_000_000;
const ARCHIVE_NAME = /\.(zip|tar|t?gz|t?bz2?|t?xz|t?zst|7z|rar)$/i;

/**
 * Refuses to hand out the bytes of an archive that holds a withheld file, since they would reveal that file. An
 * archive that cannot be looked into is refused too. `file` is small enough to send, so it fits in memory.
 */
export async function refuseArchivedSecrets(
  sandbox: Sandbox,
  file: OpenFile,
  signal: AbortSignal,
): Promise<void> {
  try {
    await new Inspection(sandbox, signal).inspect(file, 1);
  } catch (error) {
    if (!(error instanceof Unchecked) || sandbox.judgeName(file.path).access !== "allowed") throw error;
  }
}

/** The refusal of an archive that cannot be looked into. The operator can lift it with `--allow`. */
class Unchecked extends Denied {}

class Inspection {
  readonly #sandbox: Sandbox;
  readonly #signal: AbortSignal;
  /** How much more may be unpacked from gzip files, at all depths together. */
  #bytesLeft = MAX_GUNZIPPED_BYTES;

  constructor(sandbox: Sandbox, signal: AbortSignal) {
    this.#sandbox = sandbox;
    this.#signal = signal;
  }

  async inspect(file: OpenFile, depth: number): Promise<void> {
    this.#signal.throwIfAborted();
    const kind = isZip(file) ? "zip" : archiveKind(file.head);
    if (!kind) return;
    if (depth > MAX_DEPTH) throw unchecked(file, "it lies too deep inside other archives");
    if (kind === "zip") return this.#inZip(file, depth);
    if (kind === "tar") return this.#inTar(file, depth);
    if (kind === "gzip") return this.#inGzip(file, depth);
    throw unchecked(file, `this server cannot unpack ${kind}`);
  }

  async #inZip(file: OpenFile, depth: number): Promise<void> {
    const zip = await Zip.open(this.#sandbox, file).catch(ifUnconvertible);
    if (!zip) throw unchecked(file, "its list of files cannot be read");
    if (zip.withheld > 0)
      throw holdsWithheld(file, depth === 1 ? " read_text_file lists and reads the other files in it." : "");
    for (const entry of zip.entries) {
      if (entry.size > MAX_KEY_BYTES && !ARCHIVE_NAME.test(entry.name)) continue;
      const inner = await zip.unpack(entry, this.#signal).catch(ifUnconvertible);
      if (inner) await this.inspect(inner, depth + 1);
    }
  }

  async #inTar(file: OpenFile, depth: number): Promise<void> {
    const entries = await filesOfTar(await file.read(0, file.size));
    if (entries.length === 0) throw unchecked(file, "no file could be read from it");
    for (const { name, bytes } of entries) {
      if (entryRefusal(this.#sandbox, file.path, name)) throw holdsWithheld(file);
      await this.#inUnpacked(OpenFile.inMemory(join(file.path, name), bytes, file.stats), depth + 1);
    }
  }

  /** A gzip file holds one file, which `gunzip` names by taking the ending off. */
  async #inGzip(file: OpenFile, depth: number): Promise<void> {
    const name = basename(file.path).replace(/[.-]gz$/i, "");
    if (entryRefusal(this.#sandbox, file.path, name)) throw holdsWithheld(file);
    const { constants, gunzip } = process.getBuiltinModule("node:zlib");
    // What comes before the cut in a truncated file can still be unpacked, so it is checked.
    const options = { maxOutputLength: Math.max(1, this.#bytesLeft), finishFlush: constants.Z_SYNC_FLUSH };
    const bytes = await promisify(gunzip)(await file.read(0, file.size), options).catch((error: unknown) => {
      throw unchecked(file, error instanceof RangeError ? "it is too large when unpacked" : "it is damaged");
    });
    this.#bytesLeft -= bytes.length;
    const inner = OpenFile.inMemory(join(dirname(file.path), name), bytes, file.stats);
    // A .tar.gz counts as one archive.
    await this.#inUnpacked(inner, archiveKind(bytes) === "tar" ? depth : depth + 1);
  }

  async #inUnpacked(file: OpenFile, depth: number): Promise<void> {
    await this.#sandbox.refuseSecret(file, this.#signal);
    await this.inspect(file, depth);
  }
}

/** The entries other than folders. Each name is relative and has no `..`. A damaged tar gives those that can be read. */
async function filesOfTar(tar: Buffer): Promise<{ name: string; bytes: Buffer }[]> {
  const { Parser } = await import("tar/parse");
  const entries: { name: string; pieces: Buffer[] }[] = [];
  const parser = new Parser({
    onReadEntry(entry) {
      const pieces: Buffer[] = [];
      if (entry.type !== "Directory")
        entries.push({ name: posix.normalize(`/${entry.path}`).slice(1), pieces });
      entry.on("data", (piece) => pieces.push(piece));
    },
  });
  await new Promise((resolve) => parser.on("end", resolve).on("error", resolve).end(tar));
  return entries.map(({ name, pieces }) => ({ name, bytes: Buffer.concat(pieces) }));
}

const holdsWithheld = ({ path }: OpenFile, advice = "") =>
  new Denied(`Access denied - ${path} holds a withheld file.${advice}`);

const unchecked = ({ path }: OpenFile, reason: string) =>
  new Unchecked(
    `Access denied - ${path} cannot be checked for withheld files, because ${reason}. Ask the user to unpack it.`,
  );

function ifUnconvertible(error: unknown): undefined {
  if (!(error instanceof Unconvertible)) throw error;
}
