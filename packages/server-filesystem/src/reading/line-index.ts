import type { TextFile } from "./text-file.ts";

const SCAN_BYTES = 128 * 1024;
const FILES_KEPT = 32;

/** `line` counts from 1, and `byte` is where it starts. */
interface Mark {
  line: number;
  byte: number;
}

/** Keeps marks in order, and far enough apart that a large file has few. */
function add(marks: Mark[], mark: Mark): void {
  if (mark.byte > (marks.at(-1) as Mark).byte + SCAN_BYTES / 8) marks.push(mark);
}

/** Remembers where some lines start in the files last read, so that paging one is not quadratic. */
export class LineIndexes {
  readonly #marks = new Map<string, Mark[]>();

  /** The start of line `line` or, if the file has fewer, of what follows its last line break. */
  async seek(text: TextFile, line: number, signal: AbortSignal): Promise<Mark> {
    const { file } = text;
    if (line === 1) return { line, byte: text.start };
    const marks = this.#marksOf(text);
    let mark = marks.findLast((each) => each.line <= line) as Mark;
    if (mark.line === line) return mark;
    const scratch = Buffer.allocUnsafe(Math.min(SCAN_BYTES, file.size));
    for (let at = mark.byte; mark.line < line && at < file.size; at += SCAN_BYTES) {
      signal.throwIfAborted();
      const { count, end } = text.passLines(await file.read(at, SCAN_BYTES, scratch), line - mark.line);
      if (count === 0) continue;
      mark = { line: mark.line + count, byte: at + end };
      add(marks, mark);
    }
    return mark;
  }

  /** Notes where a line starts, so that the page which begins there needs no scan. */
  remember(text: TextFile, mark: Mark): void {
    add(this.#marksOf(text), mark);
  }

  async countLines(text: TextFile, signal: AbortSignal): Promise<number> {
    const { line, byte } = await this.seek(text, Infinity, signal);
    return byte < text.file.size ? line : line - 1;
  }

  #marksOf({ file: { stats, path, isInMemory, size }, encoding, start }: TextFile): Mark[] {
    // A conversion or an entry of a zip has the stats of the file that it came from.
    const version = [
      isInMemory && path,
      stats.dev,
      stats.ino,
      size,
      stats.mtimeMs,
      stats.ctimeMs,
      encoding.name,
    ].join();
    const marks = this.#marks.get(version) ?? [{ line: 1, byte: start }];
    this.#marks.delete(version);
    this.#marks.set(version, marks);
    const [oldest] = this.#marks.keys();
    if (oldest !== undefined && this.#marks.size > FILES_KEPT) this.#marks.delete(oldest);
    return marks;
  }
}
