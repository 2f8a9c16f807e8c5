import type { Stats } from "node:fs";

/** File timestamps can lag behind the clock by this much. */
const LAG_MS = 50;
/** Some filesystems count time in steps of one or two seconds. */
const COARSE_STEP_MS = 2000;

/**
 * Whether any change after `now` is sure to give a file or folder another ctime. If not, an equal ctime will not
 * prove that it is unchanged.
 */
export function isSettled({ ctimeMs }: Stats, now = Date.now()): boolean {
  return now - ctimeMs > LAG_MS + (ctimeMs % 1000 === 0 ? COARSE_STEP_MS : 0);
}
