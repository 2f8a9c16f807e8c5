import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { imageMeta } from "image-meta";
import { limits } from "../../base/limits.ts";
import { Turns } from "../../base/turns.ts";
import { ToolError } from "../../base/errors.ts";
import type { RedrawRequest, RedrawResult, Size } from "./redraw.ts";

const ACCEPTED = ["image/jpeg", "image/png", "image/gif", "image/webp"];
const CONVERTED = ["image/bmp", "image/tiff", "image/x-icon"];
const CONVERT_ADVICE = "Save it as PNG or JPEG first.";

/** A decoded image takes four bytes a pixel, so the process decodes one at a time. */
const turns = new Turns();

const pixels = ({ width, height }: Size) => `${width}x${height} pixels`;

/**
 * Returns the image in a size and format that every model accepts, with descriptions of its size and of any
 * conversion.
 */
export async function fitImage(data: Uint8Array, mimeType: string, maxBytes: number, signal: AbortSignal) {
  const accepted = ACCEPTED.includes(mimeType);
  if (!accepted && !CONVERTED.includes(mimeType)) {
    throw new ToolError(
      `it is ${mimeType}, which models do not accept and this server cannot convert. ${CONVERT_ADVICE}`,
    );
  }
  if (data.length > limits.sourceImageBytes) {
    throw new ToolError(
      `it has ${data.length} bytes, and the limit for an image is ${limits.sourceImageBytes}.`,
    );
  }
  const { width = 0, height = 0, orientation = 1 } = headerOf(data);
  if (width * height > limits.sourceImagePixels) {
    const limit = `${limits.sourceImagePixels / 1e6} megapixels`;
    throw new ToolError(`it has ${pixels({ width, height })}, and the limit for an image is ${limit}.`);
  }

  const job: RedrawRequest = {
    data,
    accepted,
    isPhoto: mimeType === "image/jpeg" || orientation > 1,
    orientation,
    maxSide: limits.imageSide,
    maxBytes,
  };
  const outcome = isTruncatedWebp(data, mimeType) ? undefined : await turns.take(() => inWorker(job, signal));
  if (!outcome) {
    throw new ToolError(
      `it starts as ${mimeType}, but is damaged, cut short or of a kind that cannot be decoded. ${CONVERT_ADVICE}`,
    );
  }
  const { original, redrawn } = outcome;
  if (!redrawn) return { data, mimeType, size: pixels(original) };
  const isWhole = redrawn.width * redrawn.height === original.width * original.height;
  const how = accepted || !isWhole ? "reduced" : "converted";
  return { ...redrawn, size: pixels(redrawn), change: `${how} from ${mimeType}, ${pixels(original)}` };
}

/** If the header cannot be read, the decoder decides whether the image is valid. */
function headerOf(data: Uint8Array): { width?: number; height?: number; orientation?: number } {
  try {
    return imageMeta(data);
  } catch {
    return {};
  }
}

/** The decoder fills in the missing end of a WebP without complaint, so its declared length is checked here. */
function isTruncatedWebp(data: Uint8Array, mimeType: string): boolean {
  return mimeType === "image/webp" && Buffer.from(data.subarray(4, 8)).readUInt32LE() + 8 > data.length;
}

/**
 * Runs `redraw` in a worker thread, and returns undefined if the image cannot be decoded. A worker keeps the
 * server responsive, can be stopped at the deadline, and frees the memory that WebAssembly would never release.
 */
async function inWorker(job: RedrawRequest, signal: AbortSignal): Promise<RedrawResult | undefined> {
  const { location } = await import("./image-worker.ts");
  signal.throwIfAborted();
  const worker = new Worker(`import(${JSON.stringify(location)}).then((it) => it.work())`, {
    eval: true,
    workerData: job,
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  worker.on("error", () => {});
  try {
    const [outcome] = await once(worker, "message", { signal });
    return outcome as RedrawResult;
  } catch (error) {
    // The library reports bad input by a WebAssembly trap.
    if ((error as Error).name === "RuntimeError") return undefined;
    throw error;
  } finally {
    await worker.terminate();
  }
}
