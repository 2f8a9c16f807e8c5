// The converter process. Import this module only dynamically: a bundler then gives it a file of its own,
// and `location` names that file.
import { parentPort, Worker } from "node:worker_threads";
import { type Conversion, damaged, documentLimits, tooLarge, Unconvertible } from "../conversion.ts";
import type { DocumentKind } from "../kinds.ts";

const CHECK_MS = 25;

export interface ConversionJob {
  kind: Exclude<DocumentKind, "zip">;
  data: Uint8Array;
}

export type ConversionResult = Conversion | Pick<Unconvertible, "reason" | "detail">;

/** What each format's converter returns. */
export type Converted = Omit<Conversion, "kind">;

export interface Report {
  answer: ConversionResult;
  /**
   * True if the process should be replaced. WebAssembly never frees memory, so the next job would start close to the
   * memory limit.
   */
  isSpent: boolean;
}

export const location = import.meta.url;

/**
 * The main thread only passes messages on, so it is always free to end the process: when the server has gone,
 * or when memory passes the limit. V8's own heap limit would count neither buffers nor WebAssembly.
 * @public The process is started with a script that calls this.
 */
export function supervise(memoryBytes: number): void {
  const end = () => process.kill(process.pid, "SIGKILL");
  const worker = new Worker(`import(${JSON.stringify(location)}).then((it) => it.work())`, {
    eval: true,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: memoryBytes / 2 ** 20 },
  });
  worker.on("error", end).on("message", (answer: ConversionResult) => {
    process.send?.({ answer, isSpent: process.memoryUsage.rss() > memoryBytes / 3 } satisfies Report);
  });
  process.on("message", (job) => worker.postMessage(job)).on("disconnect", end);
  setInterval(() => process.memoryUsage.rss() > memoryBytes && end(), CHECK_MS);
}

/** @public The worker thread is started with a script that calls this. */
export function work(): void {
  // pdf.js leaves promises unhandled when a file is damaged.
  process.on("unhandledRejection", () => {});
  parentPort?.on(
    "message",
    (job: ConversionJob) => void answerTo(job).then((answer) => parentPort?.postMessage(answer)),
  );
  parentPort?.postMessage("ready");
}

async function answerTo({ kind, data }: ConversionJob): Promise<ConversionResult> {
  let convert: (data: Uint8Array) => Converted | Promise<Converted>;
  try {
    convert = await converterOf(kind);
  } catch {
    const detail = "needs a library that could not be loaded. The operator can install the server again.";
    return { reason: "unsupported", detail };
  }
  try {
    const converted = await convert(data);
    if (converted.text.length > documentLimits.textChars)
      throw tooLarge(`it has more than ${documentLimits.textChars} characters`);
    return { kind, ...converted, text: searchable(converted.text) };
  } catch (error) {
    const { reason, detail } = error instanceof Unconvertible ? error : damaged();
    return { reason, detail };
  }
}

async function converterOf(kind: ConversionJob["kind"]) {
  if (kind === "PDF") return (await import("./pdf.ts")).convertPdf;
  if (kind === "Jupyter notebook") return (await import("./notebook.ts")).convertNotebook;
  return (await import("./office.ts")).convertOffice;
}

/** Normalises the text to what a person would type, with no soft hyphens, no-break spaces or control characters. */
function searchable(text: string): string {
  const plain = text
    .toWellFormed()
    .normalize("NFC")
    .replace(/\r\n?|[\v\f]/g, "\n")
    .replace(/[\u00A0\u2007\u202F]/g, " ")
    .replace(/[\u00AD\uFEFF]|[^\P{Cc}\n\t]/gu, "");
  return `${plain.trimEnd()}\n`;
}
