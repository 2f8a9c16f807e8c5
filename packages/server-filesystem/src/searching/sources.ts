import { join } from "node:path";
import { quote, ToolError } from "@plugboard/server-kit";
import { encodingOf, type OpenFile, type Place } from "@plugboard/server-kit/files";
import type { Viewing } from "../reading/view.ts";
import { isZip, openFileOrEntry, Zip } from "../reading/zips.ts";
import { printable } from "../walking/listing.ts";
import { anyBelow, globBelow } from "../walking/patterns.ts";
import { Walk } from "../walking/walk.ts";
import { refuseFileAnchors } from "./anchors.ts";
import { Batches, type Candidate } from "./batches.ts";
import { candidates, inRipgrepOrder } from "./candidates.ts";
import { areFew, filesWithNul, takeCensus } from "./census.ts";
import { BINARY, extensionOf } from "./file-types.ts";
import type { Checked } from "./matches.ts";
import type { Query } from "./ripgrep.ts";
import type { Scan } from "./scan.ts";
import { type Filters, Selection } from "./selection.ts";
import { Skipped } from "./skipped.ts";
import { walkFlags } from "./walk-flags.ts";

/** A search unpacks no more than this from one zip. */
const MAX_UNPACKED_BYTES = 512 * 1024 * 1024;

export interface Request extends Query, Filters {
  /** As the caller gave it. Results start with it, so that each is a path that the caller can use. */
  path: string;
}

/** The files that a search looks into: one file, the entries of a zip, or those below a folder that may match. */
export class Sources {
  readonly skipped = new Skipped();
  /** Whether a `.gitignore` has kept something from the search. */
  gitignored = false;
  /** Whether the glob selects no file at all. */
  selectsNothing = false;
  readonly #viewing: Viewing;
  readonly #request: Request;
  readonly #batches: Batches;

  constructor(viewing: Viewing, request: Request) {
    refuseFileAnchors(request);
    this.#viewing = viewing;
    this.#request = request;
    this.#batches = new Batches(viewing, request, this.skipped);
  }

  /** `matched` says whether the batches so far have had a match. */
  async *batches(matched: () => boolean): AsyncGenerator<Checked[]> {
    const [{ sandbox, signal }, { path, encoding }] = [this.#viewing, this.#request];
    // An unknown encoding must be an error here, and not pass for files that cannot be read.
    await encodingOf(path, Buffer.alloc(0), encoding);
    // If the path is refused, or leads into a zip, opening it says so.
    const top = await sandbox.resolve(path).catch(() => undefined);
    const stats = top && (await sandbox.stat(top).catch(() => undefined));
    if (top && stats?.isDirectory()) return yield* this.#inFolder(top, matched);
    using file = await openFileOrEntry(sandbox, path, signal);
    if (isZip(file)) yield* this.#batches.of(await this.#inZip(file));
    else yield await this.#batches.one(path, file);
  }

  async *#inFolder(top: Place, matched: () => boolean): AsyncGenerator<Checked[]> {
    const [{ sandbox }, request, ended] = [this.#viewing, this.#request, new AbortController()];
    const signal = AbortSignal.any([this.#viewing.signal, ended.signal]);
    const { ignores } = await new Walk({ sandbox, signal, includeIgnored: request.includeIgnored }).start(
      top,
    );
    const selection = new Selection(sandbox, top, ignores, request);
    const unreadable = (relative: string) =>
      sandbox.withholds(join(top.path, relative)) || this.skipped.add("unreadable", this.#label(relative));
    const flags = await walkFlags(top, selection, sandbox);
    const scan: Scan = { sandbox, top, selection, flags, encoding: request.encoding, signal, unreadable };

    // The census runs beside the search for matches.
    let unexamined: string[] = [];
    let inAnyCase = new Set<string>();
    const others = takeCensus(scan).then(async ({ documents, binaries, unknown, gitignored, selectsAny }) => {
      this.gitignored = gitignored;
      this.selectsNothing = request.glob !== undefined && !selectsAny;
      for (const relative of binaries) this.skipped.add("binary", this.#label(relative));
      if (!areFew(unknown)) unexamined = unknown;
      const withNul = areFew(unknown) ? await filesWithNul(scan, unknown) : [];
      inAnyCase = new Set([...documents, ...withNul]);
      return [...inAnyCase];
    });
    const settled = others.catch(() => {});
    try {
      const onlyByMatch = (relative: string) => !inAnyCase.has(relative);
      yield* this.#batches.of(this.#onDisk(top, candidates(request, scan, others), onlyByMatch));
      if (matched()) return;
      // "No matches found" has to be true, which is worth reading many files a second time.
      if (unexamined.length > 0)
        yield* this.#batches.of(this.#onDisk(top, inRipgrepOrder(await filesWithNul(scan, unexamined))));
    } finally {
      ended.abort();
      await settled;
    }
  }

  async *#onDisk(
    top: Place,
    relatives: AsyncIterable<string> | Iterable<string>,
    onlyByMatch?: (relative: string) => boolean,
  ): AsyncGenerator<Candidate> {
    const { sandbox, signal } = this.#viewing;
    for await (const relative of relatives) {
      const path = join(top.path, relative);
      yield {
        path: join(this.#request.path, relative),
        open: () => sandbox.openFile({ path, spelt: path }, signal),
        onlyByMatch: onlyByMatch?.(relative) ?? false,
      };
    }
  }

  async #inZip(file: OpenFile): Promise<Candidate[]> {
    const [{ sandbox, signal }, { path, glob, excludePatterns = [] }] = [this.#viewing, this.#request];
    const zip = await Zip.open(sandbox, file);
    const top = { path: file.path, spelt: path };
    // A pattern that names a folder also stands for what is in it.
    const withContents = (pattern: string) => [pattern, `${pattern.includes("/") ? "" : "**/"}${pattern}/**`];
    const negated = glob?.startsWith("!") ? [glob.slice(1)] : [];
    const names = zip.entries.map(({ name }) => name);
    const included =
      glob && negated.length === 0
        ? (glob.includes("*") ? globBelow(top, glob) : anyBelow(top, withContents(glob)))(names)
        : undefined;
    const excluded = anyBelow(
      top,
      [...excludePatterns, ...negated].filter(Boolean).flatMap(withContents),
    )(names);
    const selected = zip.entries.filter((_, index) => (included?.[index] ?? true) && !excluded[index]);
    this.selectsNothing = glob !== undefined && selected.length === 0;

    const isBinary = (name: string) => BINARY.has(extensionOf(name));
    for (const { name } of selected) if (isBinary(name)) this.skipped.add("binary", this.#label(name));
    const wanted = selected.filter(({ name }) => !isBinary(name));
    if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES) {
      throw new ToolError(
        `${quote(path, 200)} unpacks to more than ${MAX_UNPACKED_BYTES} bytes. Search fewer of its files, with a glob.`,
      );
    }
    return wanted.map((entry) => ({ path: join(path, entry.name), open: () => zip.unpack(entry, signal) }));
  }

  #label(relative: string): string {
    return printable(join(this.#request.path, relative));
  }
}
