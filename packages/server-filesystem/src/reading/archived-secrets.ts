import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { Unconvertible } from "@plugboard/server-kit/documents";
import { Denied, OpenFile, type Sandbox } from "@plugboard/server-kit/files";
import { archiveKind } from "./archive-kinds.ts";
import { readTar } from "./tars.ts";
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
    const { files, hasMore } = await readTar(await file.read(0, file.size));
    if (files.length === 0) throw unchecked(file, "no file could be read from it");
    for (const { name, bytes } of files) {
      if (entryRefusal(this.#sandbox, file.path, name)) throw holdsWithheld(file);
      await this.#inUnpacked(OpenFile.inMemory(join(file.path, name), bytes, file.stats), depth + 1);
    }
    if (hasMore) throw unchecked(file, "part of it cannot be read");
  }

  /** A gzip file holds one file, which `gunzip` names by taking the ending off. Its header may give another name. */
  async #inGzip(file: OpenFile, depth: number): Promise<void> {
    const name = basename(file.path).replace(/[.-]gz$/i, "");
    const packed = await file.read(0, file.size);
    for (const each of [name, nameInGzip(packed)])
      if (each && entryRefusal(this.#sandbox, file.path, each)) throw holdsWithheld(file);
    const { constants, gunzip } = process.getBuiltinModule("node:zlib");
    // What comes before the cut in a truncated file can still be unpacked, so it is checked.
    const options = { maxOutputLength: Math.max(1, this.#bytesLeft), finishFlush: constants.Z_SYNC_FLUSH };
    const bytes = await promisify(gunzip)(packed, options).catch((error: unknown) => {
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

/** The name that a file had when it was compressed, if the header has it (RFC 1952, section 2.3). */
function nameInGzip(gzip: Buffer): string | undefined {
  const [FIXED_BYTES, HAS_EXTRA, HAS_NAME] = [10, 4, 8];
  const flags = gzip[3] ?? 0;
  if (!(flags & HAS_NAME) || gzip.length < FIXED_BYTES + 2) return undefined;
  const start = FIXED_BYTES + (flags & HAS_EXTRA ? 2 + gzip.readUInt16LE(FIXED_BYTES) : 0);
  return basename(gzip.toString("utf8", start, gzip.indexOf(0, start)));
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
