import { counted, inBatches, listed, quote, ToolError } from "@plugboard/server-kit";
import type { OpenFile } from "@plugboard/server-kit/files";
import { requireText } from "../editing/binary.ts";
import { causeOf } from "../history/transaction.ts";
import { convertedKind, type Viewing } from "../reading/view.ts";
import { type Checked, matchCounts } from "../searching/matches.ts";
import { NearMisses } from "../searching/near-misses.ts";
import { type Request as Search, Sources } from "../searching/sources.ts";
import { requireWritable } from "../writing/replace.ts";
import { requireAppending, type Writer, writersOf } from "../writing/writers.ts";
import { type Editable, readEditable, type Rewrite, rewriteOf } from "./rewrite.ts";
import { findSubstitutions, type Substitution } from "./substitute.ts";
import { templateOf } from "./template.ts";

/** An undo takes one file at a time, and must be able to finish before its deadline. */
const MAX_FILES = 20_000;
/** How much text goes to one run of ripgrep. */
const RUN_BYTES = 16 * 1024 * 1024;
/** Small files wait for one another up to this, because each run starts a process and looks for writers. */
const GATHERED = { files: 500, bytes: 1_000_000 };
const CHECKS_AT_ONCE = 128;
/** New content beyond this is not kept in memory, and is worked out again when its file is written. */
const KEPT_BYTES = 128 * 1024 * 1024;
/** An upper estimate of a history record, apart from its paths and content. */
const RECORD_BYTES = 640;

export interface Request extends Search {
  replacement: string;
}

/** Works out what a replacement would do to each file that a search selects, and checks that each can be written. */
export class Replacement {
  readonly rewrites: (Rewrite & { label: string })[] = [];
  readonly sources: Sources;
  /** The documents and binary files that match. They are never rewritten. */
  readonly untouched: string[] = [];
  readonly nearMisses: NearMisses;
  /** Whether any text file matches, even if the replacement leaves it as it is. */
  hasMatch = false;
  readonly #viewing: Viewing;
  readonly #request: Request;
  readonly #template: string;
  /** Why each matching text file that cannot be changed cannot be. */
  readonly #obstacles: string[] = [];
  readonly #inodes = new Set<string>();
  #keptBytes = 0;
  /** Texts that have been read, and not yet searched. Their files may be closed. */
  readonly #gathered: (Editable & { label: string })[] = [];

  constructor(viewing: Viewing, request: Request) {
    this.#viewing = viewing;
    this.#request = request;
    this.#template = templateOf(request, request.replacement);
    this.nearMisses = new NearMisses(request, viewing.signal);
    // The search for candidates adds patterns of its own, to which wholeWord must not apply.
    this.sources = new Sources(viewing, { ...request, wholeWord: false });
  }

  /** Fills `rewrites`. It throws if a text file matches and cannot be changed, since half a rename breaks a project. */
  async plan(): Promise<void> {
    for await (const batch of this.sources.batches(() => this.hasMatch)) {
      for (const run of inRuns(batch)) await this.#planRun(run);
    }
    await this.#planGathered();
    if (this.#obstacles.length === 0) return;
    throw new ToolError(
      `Nothing was changed, because ${counted(this.#obstacles.length, "matching file")} cannot be. To change only the others, leave these out with excludePatterns.\n${listed(this.#obstacles.sort(), 5, "\n")}`,
    );
  }

  /** The room that the history needs, both for the old content and for the new content, which an undo keeps. */
  get historyBytes(): number {
    return this.rewrites.reduce(
      (sum, { path, stats, size }) =>
        sum + Math.max(stats.size, size) + 2 * Buffer.byteLength(path) + RECORD_BYTES,
      0,
    );
  }

  /** The new content of `file` as it is now, or undefined if it would stay the same. */
  async contentFor(file: OpenFile): Promise<Rewrite | undefined> {
    const editable = await readEditable(file, this.#request.encoding, this.#viewing.signal);
    const [substitutions = []] = await this.#find([editable]);
    return substitutions.length > 0 ? rewriteOf(editable, substitutions) : undefined;
  }

  async #planRun(files: Checked[]): Promise<void> {
    const { signal } = this.#viewing;
    // A reason stands for a text file that cannot be edited. Documents and binary files have none.
    const others = new Map<Checked, string | undefined>();
    for (const checked of files) {
      if (!(await this.#isText(checked))) others.set(checked, undefined);
      else {
        await readEditable(checked.text.file, this.#request.encoding, signal).then(
          (editable) => this.#gathered.push({ ...editable, label: checked.label }),
          (error: unknown) => others.set(checked, reasonOf(error)),
        );
      }
    }
    for await (const { file } of matchCounts(this.#request, [...others.keys()], 1, signal)) {
      const reason = others.get(file);
      if (reason) this.#obstacles.push(reason);
      else this.untouched.push(quote(file.label, 80));
    }

    const bytes = this.#gathered.reduce((sum, text) => sum + text.bytes.length, 0);
    // Until there is a match, each run has to be searched while its files are open, to explain why there is none.
    if (!this.hasMatch || this.#gathered.length >= GATHERED.files || bytes >= GATHERED.bytes)
      await this.#planGathered();
    const plain = files.filter((file) => !others.has(file));
    await this.nearMisses.lookIn(plain);
    if (this.hasMatch) return;
    for await (const _ of matchCounts(this.#request, plain, 1, signal)) this.hasMatch = true;
  }

  async #planGathered(): Promise<void> {
    const texts = this.#gathered.splice(0);
    const found = await this.#find(texts);
    const changed = texts.flatMap((text, index) =>
      found[index]?.length ? { text, found: found[index] } : [],
    );
    const writers = await Promise.all(changed.map(({ text }) => writersOf(text.text.file)));
    const checked = await inBatches(
      [...changed.entries()],
      ([index, each]) => this.#check(each.text, each.found, writers[index] as Writer[]),
      CHECKS_AT_ONCE,
    );
    for (const rewrite of checked) if (rewrite) this.#add(rewrite);
    this.hasMatch ||= changed.length > 0;
    if (this.rewrites.length > MAX_FILES)
      throw new ToolError(`Nothing was changed. One call can change up to ${MAX_FILES} files. Select fewer.`);
  }

  #find(texts: readonly Editable[]): Promise<Substitution[][]> {
    return findSubstitutions(this.#request, this.#template, texts, this.#viewing.signal);
  }

  async #isText({ text: { file }, isConversion }: Checked): Promise<boolean> {
    const { encoding } = this.#request;
    if (isConversion || file.isInMemory || convertedKind(file, encoding)) return false;
    return requireText({ path: file.path, spelt: file.path }, file, encoding).then(
      () => true,
      () => false,
    );
  }

  async #check(editable: Editable & { label: string }, substitutions: Substitution[], writers: Writer[]) {
    const { sandbox, signal } = this.#viewing;
    const { file } = editable.text;
    try {
      const place = await sandbox.resolve(file.path, "write", { exact: true });
      // Opening for a write also refuses a hard link to a read-only file.
      if (file.stats.nlink > 1) (await sandbox.openFile(place, signal, "write"))[Symbol.dispose]();
      await requireWritable(file, file.path, sandbox.local);
      const rewrite = rewriteOf(editable, substitutions);
      if (rewrite.content.length !== file.size) requireAppending(file.path, writers);
      return { ...rewrite, label: editable.label };
    } catch (error) {
      this.#obstacles.push(reasonOf(error));
      return undefined;
    }
  }

  #add(rewrite: Rewrite & { label: string; content: Buffer }): void {
    // Hard links are one file, in which the replacement must be made only once.
    const inode = `${rewrite.stats.dev}:${rewrite.stats.ino}`;
    if (rewrite.stats.nlink > 1 && this.#inodes.has(inode)) return;
    this.#inodes.add(inode);
    this.#keptBytes += rewrite.content.length;
    this.rewrites.push(this.#keptBytes > KEPT_BYTES ? { ...rewrite, content: undefined } : rewrite);
  }
}

function reasonOf(error: unknown): string {
  const cause = causeOf(error);
  if (cause === undefined) throw error;
  return cause;
}

/** Splits `files` so that no part holds much more than RUN_BYTES. */
function inRuns(files: readonly Checked[]): Checked[][] {
  const runs: Checked[][] = [];
  let bytes = Infinity;
  for (const file of files) {
    if (bytes > RUN_BYTES) {
      runs.push([]);
      bytes = 0;
    }
    runs.at(-1)?.push(file);
    bytes += file.text.file.size;
  }
  return runs;
}
