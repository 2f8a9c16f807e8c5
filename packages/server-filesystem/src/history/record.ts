import type { FileHandle } from "node:fs/promises";
import { ToolError } from "@plugboard/server-kit";
import type { OpenFile } from "@plugboard/server-kit/files";
import { digestOf, sha256 } from "../trees/fingerprint.ts";
import type { Item, Tree } from "../trees/tree.ts";
import { rangeOf, writeAt } from "../writing/bytes.ts";
import type { Change } from "./change.ts";

// One change is one file:
//   plugboard-history VERSION SHA-256-OF-ALL-BELOW
//   the change, as JSON
//   the items that are kept, as JSON
//   the content of each file among them, one after another

const VERSION = 1;
const FIELDS = [
  "name",
  "type",
  "mode",
  "uid",
  "gid",
  "mtimeMs",
  "size",
  "target",
  "inode",
  "twin",
] satisfies (keyof Item)[];
const BATCH_BYTES = 1024 * 1024;

const firstLine = (checksum: string) => Buffer.from(`plugboard-history ${VERSION} ${checksum}\n`);
/** Stands where the checksum will, until all is written. */
const UNFINISHED = "-".repeat(64);

/** A record that is yet to be written. */
export class NewRecord {
  readonly bytes: number;
  readonly #head: Buffer;
  readonly #kept: Tree | undefined;

  constructor(change: Change, kept?: Tree) {
    const items = kept?.items ?? [];
    const list = Buffer.from(`${JSON.stringify(items, FIELDS)}\n`);
    const summary = JSON.stringify({ time: Date.now(), ...change, itemBytes: list.length });
    this.#head = Buffer.concat([Buffer.from(`${summary}\n`), list]);
    this.#kept = kept;
    this.bytes = items.reduce(
      (sum, { size }) => sum + size,
      firstLine(UNFINISHED).length + this.#head.length,
    );
  }

  /** A small record takes one write. */
  async writeTo(file: FileHandle, signal: AbortSignal): Promise<void> {
    const hash = sha256().update(this.#head);
    let batch = [firstLine(UNFINISHED), this.#head];
    let [written, waiting] = [0, 0];
    for (const item of this.#kept?.items.filter(({ size }) => size > 0) ?? []) {
      for await (const bytes of this.#kept?.content(item) ?? []) {
        hash.update(bytes);
        batch.push(bytes);
        if ((waiting += bytes.length) < BATCH_BYTES) continue;
        signal.throwIfAborted();
        const all = Buffer.concat(batch);
        await writeAt(file, all, written);
        [batch, written, waiting] = [[], written + all.length, 0];
      }
    }
    const first = firstLine(hash.digest("hex"));
    if (written === 0) batch[0] = first;
    await writeAt(file, Buffer.concat(batch), written);
    if (written > 0) await writeAt(file, first, 0);
  }
}

/** A record on disk. */
export class ChangeRecord {
  readonly change: Change;
  /** When it was made, in milliseconds since 1970. */
  readonly time: number;
  readonly #file: OpenFile;
  readonly #checksum: string;
  /** Where the items begin, and where their content does. */
  readonly #starts: [number, number];

  private constructor(file: OpenFile, checksum: string, summary: string) {
    const { time, itemBytes, ...change } = JSON.parse(summary) as Change & {
      time: number;
      itemBytes: number;
    };
    const start = firstLine(checksum).length + Buffer.byteLength(summary) + 1;
    this.change = change;
    this.time = time;
    this.#file = file;
    this.#checksum = checksum;
    this.#starts = [start, start + itemBytes];
  }

  /** Undefined if it was never finished, or is damaged. The record can be read as long as `file` is open. */
  static read(file: OpenFile): ChangeRecord | undefined {
    const [, version, checksum, summary] =
      /^plugboard-history (\d+) (\S+)\n(.*?)\n/s.exec(file.head.toString()) ?? [];
    if (Number(version) > VERSION) {
      throw new ToolError(
        `A newer version of this server wrote the history, in format ${version}. Use that version.`,
      );
    }
    if (!checksum || !summary || checksum === UNFINISHED) return undefined;
    try {
      return new ChangeRecord(file, checksum, summary);
    } catch {
      return undefined;
    }
  }

  /** What was kept, or undefined if any byte of the record is not as it was written. */
  async kept(): Promise<Tree | undefined> {
    const file = this.#file;
    if ((await digestOf(file.chunks(firstLine(this.#checksum).length))) !== this.#checksum) return undefined;
    const [start, end] = this.#starts;
    const list = JSON.parse((await file.read(start, end - start)).toString()) as Item[];
    let next = end;
    const items = list.map((item) => ({ ...item, start: (next += item.size) - item.size }));
    return {
      items,
      content(item) {
        const { start: first, size } = item as (typeof items)[number];
        return rangeOf(file, first, first + size);
      },
    };
  }
}
