import { allSettled, ToolError } from "@plugboard/server-kit";
import { Unconvertible } from "@plugboard/server-kit/documents";
import { Denied, errorCode, NotText, type OpenFile } from "@plugboard/server-kit/files";
import { archiveKind } from "../reading/archive-kinds.ts";
import { convertedKind, type Viewing, viewOf } from "../reading/view.ts";
import { isZip } from "../reading/zips.ts";
import { printable } from "../walking/listing.ts";
import { dependsOnEncoding, NOT_UTF8 } from "./legacy.ts";
import { type Checked, matchCounts } from "./matches.ts";
import type { Query } from "./ripgrep.ts";
import type { Reason, Skipped } from "./skipped.ts";

/** What is open or in memory at once, for one run of ripgrep. */
const BATCH = { files: 128, bytes: 32 * 1024 * 1024 };
/** Enough to keep the converters busy. */
const AT_ONCE = 8;
/** After this long a search converts no more documents, so that it can still answer before the call's deadline. */
const CONVERTING_MS = 25_000;

/** A file that may have a match. */
export interface Candidate {
  /** As the caller can use it. */
  path: string;
  open: () => Promise<OpenFile>;
  /** Set if the file is a candidate only because its raw bytes match. */
  onlyByMatch?: boolean;
}

/** Opens the files that a search looks into, converts the documents, and notes what cannot be searched. */
export class Batches {
  readonly #viewing: Viewing;
  readonly #query: Query;
  readonly #skipped: Skipped;
  readonly #lastStart = performance.now() + CONVERTING_MS;

  constructor(viewing: Viewing, query: Query, skipped: Skipped) {
    this.#viewing = viewing;
    this.#query = query;
    this.#skipped = skipped;
  }

  /** Each batch is closed when the next is asked for. */
  async *of(candidates: AsyncIterable<Candidate> | Iterable<Candidate>): AsyncGenerator<Checked[]> {
    let [waiting, batch]: [Candidate[], Checked[]] = [[], []];
    const close = () => {
      for (const { text } of batch.splice(0)) text.file[Symbol.dispose]();
    };
    const open = async () => {
      const slots: (Checked | undefined)[] = [];
      await allSettled(waiting.map(async (each, at) => (slots[at] = await this.#tolerantly(each)))).finally(
        () => {
          batch = [...batch, ...slots.filter((each) => each !== undefined)];
          waiting = [];
        },
      );
    };
    try {
      for await (const candidate of candidates) {
        if (waiting.push(candidate) < AT_ONCE) continue;
        await open();
        const bytes = batch.reduce((sum, { text: { file } }) => sum + file.head.length, 0);
        if (batch.length < BATCH.files && bytes < BATCH.bytes) continue;
        yield await this.#noteEncodings(batch);
        close();
      }
      await open();
      yield await this.#noteEncodings(batch);
    } finally {
      close();
    }
  }

  /** One file that the caller named. It throws if the file cannot be searched. */
  async one(path: string, file: OpenFile): Promise<Checked[]> {
    return this.#noteEncodings([await this.#check(path, file)]);
  }

  async #check(path: string, file: OpenFile): Promise<Checked> {
    const { text, note, incomplete } = await viewOf(file, this.#viewing, this.#query.encoding);
    const label = printable(path);
    if (incomplete) this.#skipped.add(incomplete, label);
    try {
      if (!note) text.decode(file.head, true);
    } catch {
      this.#skipped.add("encoding", label);
    }
    return { label, text, isConversion: note !== undefined };
  }

  async #tolerantly({ path, open, onlyByMatch }: Candidate): Promise<Checked | undefined> {
    let [file, checked]: [OpenFile?, Checked?] = [];
    try {
      file = await open();
      // Counting an archive only when it matches would tell a caller whether a guess is in a withheld file inside it.
      if (onlyByMatch && (isZip(file) || archiveKind(file.head))) return undefined;
      const kind = convertedKind(file, this.#query.encoding);
      const isLate = kind && performance.now() > this.#lastStart && !this.#viewing.conversions.has(file);
      if (kind === "zip" || isLate) this.#skipped.add(kind === "zip" ? "zip" : "waiting", printable(path));
      else checked = await this.#check(path, file);
    } catch (error) {
      const reason = reasonFor(error, path);
      if (reason) this.#skipped.add(reason, printable(path));
    } finally {
      if (checked?.text.file !== file) file?.[Symbol.dispose]();
    }
    return checked;
  }

  /** The start of each file has been decoded. A long one may leave UTF-8 only further on. */
  async #noteEncodings(files: Checked[]): Promise<Checked[]> {
    const long = dependsOnEncoding(this.#query)
      ? files.filter(({ text: { file } }) => file.size > file.head.length)
      : [];
    for await (const { file } of matchCounts({ pattern: NOT_UTF8 }, long, 1, this.#viewing.signal))
      this.#skipped.add("encoding", file.label);
    return files;
  }
}

/** A refused file is not counted: the count would tell a caller whether a guess matches a secret. */
function reasonFor(error: unknown, path: string): Reason | undefined {
  if (error instanceof Denied) return undefined;
  if (error instanceof Unconvertible) return error.reason;
  if (error instanceof NotText) return "binary";
  if (error instanceof ToolError || errorCode(error) || path.includes("\uFFFD")) return "unreadable";
  throw error;
}
