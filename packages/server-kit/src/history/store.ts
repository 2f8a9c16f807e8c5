import { uptime } from "node:os";
import { nodeCrypto } from "../base/crypto.ts";
import { type Entry, stepId } from "./entry.ts";
import { HistoryFolder } from "./folder.ts";
import type { HistoryOptions } from "./options.ts";
import { Partition, type PartitionSettings } from "./partition.ts";

const SWEEP_EVERY_MS = 10 * 60 * 1000;
const PARTITION_NAME = /^[a-z]+-[\da-f]{16}-[\da-z]*$/;

const RANDOM_DIGITS = 8;

/** node:crypto is loaded on first use, as it would slow the start. */
const digest = (text: string, length: number) =>
  nodeCrypto().createHash("sha256").update(text).digest("hex").slice(0, length);

/**
 * One server's access to the undo history: its partitions, its steps and their authors. The server decides what a
 * record holds.
 */
export class HistoryStore {
  readonly #settings: PartitionSettings;
  readonly #kind: string;
  readonly #partitions = new Map<string, Partition>();
  readonly #timer: NodeJS.Timeout;
  readonly #started = Date.now();
  /** Identifies this run of the server: random digits and then the process id, both in base 36. It is no secret. */
  readonly #run =
    Math.floor(Math.random() * 36 ** RANDOM_DIGITS)
      .toString(36)
      .padStart(RANDOM_DIGITS, "0") + process.pid.toString(36);
  #lastStep = 0;

  /** `kind` is a lower-case prefix that separates the partitions of different kinds of server. */
  constructor(kind: string, { stateDir, historyDays, historyMb }: HistoryOptions) {
    const folder = new HistoryFolder(stateDir);
    this.#settings = { folder, days: historyDays, maxBytes: historyMb * 1e6, lastOrder: 0 };
    this.#kind = kind;
    this.#timer = setInterval(() => void this.#sweep(), SWEEP_EVERY_MS).unref();
  }

  get folder(): HistoryFolder {
    return this.#settings.folder;
  }

  /** The size limit of one partition, which is also the limit of one step. */
  get maxBytes(): number {
    return this.#settings.maxBytes;
  }

  /** The partition of the folder or database at the real path `subject`. {@link partitions} can find it again by `tag`. */
  partition(subject: string, tag = ""): Partition {
    return this.#open(`${this.#kind}-${digest(subject, 16)}-${tag}`);
  }

  /** The existing partitions of this kind whose tag is `wanted`. */
  async partitions(wanted: (tag: string) => boolean): Promise<Partition[]> {
    return (await this.#names()).flatMap((name) => {
      const [kind, , tag = ""] = name.split("-");
      return kind === this.#kind && wanted(tag) ? this.#open(name) : [];
    });
  }

  /** The id and the author of a new step by `caller`. No two steps of one server have the same time. */
  newStep(caller: string): Pick<Entry, "step" | "author"> {
    if (this.#lastStep === 0) void this.#sweep();
    this.#lastStep = Math.max(this.#lastStep + 1, Date.now());
    return { step: stepId(this.#lastStep, this.#run), author: `${digest(caller, 12)}_${this.#run}` };
  }

  /**
   * Returns a check of whether `caller` made a step. A named caller is the same person on every server. A stdio
   * client or a shared token has no name. It owns the steps of this process, and the steps that were made before this
   * process started by servers that have since ended. A record with no author belongs to everyone.
   */
  isOwn(caller: string): (entry: Entry) => boolean {
    const [prefix, isNamed] = [`${digest(caller, 12)}_`, caller.includes(":")];
    return (entry) =>
      entry.author === "" ||
      entry.author === prefix + this.#run ||
      (entry.author.startsWith(prefix) &&
        (isNamed || (entry.order <= this.#started && !this.isFromRunningServer(entry))));
  }

  /** Whether this server made `entry` since it was started. */
  isFromThisRun({ author }: Entry): boolean {
    return author.endsWith(`_${this.#run}`);
  }

  /** Whether another process made `entry` and is still running. */
  isFromRunningServer({ author, order }: Entry): boolean {
    const pid = Number.parseInt(author.split("_")[1]?.slice(RANDOM_DIGITS) ?? "", 36);
    // A process id from before the machine started may now belong to any program.
    if (!pid || pid === process.pid || order < Date.now() - uptime() * 1000) return false;
    try {
      // Signal 0 sends nothing. It only checks that the process exists and belongs to this user.
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #open(name: string): Partition {
    const partition = this.#partitions.get(name) ?? new Partition(this.#settings, name);
    this.#partitions.set(name, partition);
    return partition;
  }

  async #names(): Promise<string[]> {
    return (await this.folder.list(".")).filter((name) => PARTITION_NAME.test(name));
  }

  /**
   * Removes expired records from every partition, including the partitions of folders and databases that nobody serves any
   * more.
   */
  async #sweep(): Promise<void> {
    try {
      for (const name of await this.#names())
        if (!this.#partitions.has(name)) await new Partition(this.#settings, name).sweep();
      for (const partition of this.#partitions.values()) await partition.entries();
    } catch {
      // Ignore the error here. The next call that needs the history reports it.
    }
  }
}
