// The worker thread that decodes an image. Import this module only dynamically: a bundler then gives it a file of
// its own, and `location` names that file.
import { parentPort, workerData } from "node:worker_threads";
import type { RedrawRequest } from "./redraw.ts";

export const location = import.meta.url;

/**
 * The image library is imported here, so that only the worker loads it.
 * @public The worker thread is started with a script that calls this.
 */
export async function work(): Promise<void> {
  const { redraw } = await import("./redraw.ts");
  parentPort?.postMessage(redraw(workerData as RedrawRequest));
}
