import { constants, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "@plugboard/server-kit";
import { HAS_PROC, type OpenFile } from "@plugboard/server-kit/files";

// Finds the processes that have a file open for writing. Such a file must not be replaced by a rename, because they
// would go on writing to the old, unlinked file, and their output would be lost.

const BUSY_MS = 5;
const LSOF_TIMEOUT_MS = 2000;
const LOG_NAME = /\.(log|out|err|jsonl|ndjson)(\.\d+)?$|(^|[-_])log$/i;

/** A process that has a file open for writing. */
export interface Writer {
  pid: number;
  /** With O_APPEND it writes at the end, wherever that is. Without, it writes at a position of its own. */
  appends: boolean;
}

/** Processes of other users and containers are invisible, so a file that is named like a log is assumed to have a writer. */
export const isNamedLikeLog = (path: string) => LOG_NAME.test(basename(path));

type Identity = Pick<OpenFile, "path" | "stats">;

/** The files that the next search will cover, and that search's result. */
let next: { files: Identity[]; found: Promise<Writer[][]> } | undefined;
let running: Promise<unknown> = Promise.resolve();

/**
 * The writers of `file` that this server's user can see. Windows needs no search, because it refuses the rename.
 * A search goes through every process, so all the files that are asked about before it starts share it.
 */
export async function writersOf(file: Identity): Promise<Writer[]> {
  if (process.platform === "win32") return [];
  if (!next) {
    const files: Identity[] = [];
    const found = running
      .then(() => breathe())
      .then(() => {
        next = undefined;
        return HAS_PROC ? writersByProc(files) : writersByLsof(files);
      });
    next = { files, found };
    running = Promise.race([found.catch(() => {}), sleep(LSOF_TIMEOUT_MS, undefined, { ref: false })]);
  }
  const index = next.files.push(file) - 1;
  return (await next.found)[index] as Writer[];
}

/** Refuses to change the length of a file under a writer that would not notice. */
export function requireAppending(path: string, writers: readonly Writer[]): void {
  const fixed = writers.find(({ appends }) => !appends);
  if (!fixed) return;
  throw new ToolError(
    `Nothing was changed. Process ${fixed.pid} has ${path} open and writes at its own position, so changing the file's length would garble its output and yours. Wait until it closes the file, or work on a copy.`,
  );
}

function writer(pid: number, flags: number): Writer {
  return { pid, appends: (flags & constants.O_APPEND) !== 0 };
}

/** Listing /proc never waits for a disk, so it is done synchronously, which is several times faster. */
async function writersByProc(files: readonly Identity[]): Promise<Writer[][]> {
  // A process may know a file under another mount point, or by another hard link.
  const names = new Set(files.map(({ path }) => basename(path)));
  const linked = new Set(files.flatMap(({ stats }) => (stats.nlink > 1 ? stats.ino : [])));
  const writers = files.map((): Writer[] => []);
  let rested = performance.now();
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    for (const fd of unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      if (performance.now() - rested > BUSY_MS) rested = await breathe().then(() => performance.now());
      const link = `/proc/${pid}/fd/${fd}`;
      const target = unlessGone(() => readlinkSync(link)) ?? "";
      const hasName = names.has(basename(target));
      if (!target.startsWith("/") || (!hasName && linked.size === 0)) continue;
      const info = unlessGone(() => readFileSync(`/proc/${pid}/fdinfo/${fd}`, "latin1")) ?? "";
      const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? "0", 8);
      if ((flags & (constants.O_WRONLY | constants.O_RDWR)) === 0) continue;
      // Linux 5.14 and later give the inode here. That avoids a stat of unrelated files, whose disk may hang.
      const inode = /^ino:\s*(\d+)/m.exec(info)?.[1];
      if (!hasName && inode !== undefined && !linked.has(Number(inode))) continue;
      const held = await stat(link).catch(() => undefined);
      for (const [index, { stats }] of files.entries())
        if (held?.ino === stats.ino && held.dev === stats.dev)
          writers[index]?.push(writer(Number(pid), flags));
    }
  }
  return writers;
}

/** Ignores errors from /proc: a process may end at any moment, and another user's cannot be inspected. */
function unlessGone<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** For systems without /proc, such as macOS. It finds nothing if lsof is missing or too slow. */
export async function writersByLsof(files: readonly Identity[]): Promise<Writer[][]> {
  const { execFile } = await import("node:child_process");
  const settings = { env: { PATH: "/usr/sbin:/usr/bin:/usr/local/sbin" }, timeout: LSOF_TIMEOUT_MS };
  const args = ["-wnP", "-FpfaGi", "--", ...files.map(({ path }) => path)];
  const fields = await new Promise<string>((resolve) => {
    execFile("lsof", args, settings, (_error, output) => resolve(output));
  });
  // Each line is one field. "p" starts a process and "f" a descriptor, which has its access in "a", its flags in "G"
  // and its inode in "i".
  const found = fields.split(/^p/m).flatMap((process) =>
    process
      .split(/^f/m)
      .filter((descriptor) => /^a[wu]$/m.test(descriptor))
      .map((descriptor) => ({
        inode: Number(/^i(\d+)/m.exec(descriptor)?.[1]),
        writer: writer(
          Number.parseInt(process, 10),
          Number(/^G(0x[\da-f]+)/im.exec(descriptor)?.[1] ?? constants.O_APPEND),
        ),
      })),
  );
  return files.map(({ stats }) =>
    found.filter(({ inode }) => files.length === 1 || inode === stats.ino).map((each) => each.writer),
  );
}
