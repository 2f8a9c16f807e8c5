import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { ToolError } from "../base/errors.ts";
import { documentLimits, megabytes, tooLarge } from "./conversion.ts";
import type { ConversionResult, ConversionJob, Report } from "./converter/program.ts";

const IDLE_MS = 10_000;

interface Limits {
  seconds: number;
  memoryBytes: number;
}

/**
 * A pool of converter processes. Each starts on demand, runs one job at a time, and is stopped after `IDLE_MS`
 * without one.
 */
export class Pool {
  readonly #limits: Limits;
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];
  #free: number;

  constructor(size: number, limits: Limits) {
    this.#free = size;
    this.#limits = limits;
  }

  async run(job: ConversionJob, signal: AbortSignal): Promise<ConversionResult> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await this.#ask(this.#takeIdle() ?? (await this.#start(signal)), job, signal);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }

  async #ask(child: ChildProcess, job: ConversionJob, signal: AbortSignal): Promise<ConversionResult> {
    const { seconds, memoryBytes } = this.#limits;
    const deadline = AbortSignal.timeout(seconds * 1000);
    child.send(job);
    const report = await nextMessage<Report>(child, [signal, deadline]);
    if (report?.isSpent) child.kill("SIGKILL");
    else if (report) this.#rest(child);
    if (report) return report.answer;
    signal.throwIfAborted();
    return tooLarge(
      deadline.aborted
        ? `converting it takes more than ${seconds} seconds`
        : `converting it needs more than ${megabytes(memoryBytes)} of memory`,
    );
  }

  async #start(signal: AbortSignal): Promise<ChildProcess> {
    const { location } = await import("./converter/program.ts");
    const program = `import(${JSON.stringify(location)}).then((it) => it.supervise(${this.#limits.memoryBytes}))`;
    const child = spawn(process.execPath, ["--eval", program], {
      // The converter parses untrusted files, so it gets none of the server's secrets. The variable is for hosts
      // built on Electron.
      env: { ELECTRON_RUN_AS_NODE: "1" },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
      windowsHide: true,
    });
    child.on("error", () => child.kill("SIGKILL"));
    if (await nextMessage(child, [signal])) return child;
    signal.throwIfAborted();
    throw new ToolError(
      "The document converter could not start. The operator can install the server again, with its dependencies.",
    );
  }

  /** An idle process does not keep the server running. It ends by itself when the server does. */
  #rest(child: ChildProcess): void {
    child.unref();
    child.channel?.unref();
    const end = () => this.#idle.delete(child) && child.kill("SIGKILL");
    this.#idle.set(child, setTimeout(end, IDLE_MS).unref());
  }

  #takeIdle(): ChildProcess | undefined {
    for (const [child, timer] of this.#idle) {
      this.#idle.delete(child);
      clearTimeout(timer);
      if (!child.connected) continue;
      child.ref();
      return child;
    }
    return undefined;
  }
}

/**
 * Resolves to the child's next message, or to undefined if the child exits or a signal aborts first. The process is
 * then killed.
 */
async function nextMessage<Message>(
  child: ChildProcess,
  signals: AbortSignal[],
): Promise<Message | undefined> {
  const stop = new AbortController();
  const abort = () => stop.abort();
  child.once("close", abort);
  for (const signal of signals) signal.addEventListener("abort", abort, { signal: stop.signal });
  if (signals.some(({ aborted }) => aborted)) abort();
  try {
    return (await once(child, "message", { signal: stop.signal }))[0] as Message;
  } catch {
    child.kill("SIGKILL");
    return undefined;
  } finally {
    child.off("close", abort);
    abort();
  }
}

export const converters = new Pool(Math.min(2, availableParallelism()), documentLimits);
