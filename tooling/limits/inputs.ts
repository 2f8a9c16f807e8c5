import { mkdtempSync, readFileSync, realpathSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const MiB = 2 ** 20;

export const times = <T>(count: number, make: (n: number) => T) =>
  Array.from({ length: count }, (_, n) => make(n));

/** Exactly `bytes` of UTF-8: whole `unit`s, any padding, and then `end`. */
export function filled(unit: string, bytes: number, end = ""): string {
  const [room, size] = [bytes - Buffer.byteLength(end), Buffer.byteLength(unit)];
  return unit.repeat(Math.floor(room / size)) + ".".repeat(room % size) + end;
}

/** A folder that lasts as long as the test. */
export function scratch(where = tmpdir()) {
  const dir = realpathSync(mkdtempSync(join(where, "plugboard-limits-")));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return {
    dir,
    /** A number stands for that many zero bytes, which take no room on the disk. */
    put: (name: string, content: string | Uint8Array | number): string => {
      const path = join(dir, name);
      writeFileSync(path, typeof content === "number" ? "" : content);
      if (typeof content === "number") truncateSync(path, content);
      return path;
    },
    /** A failed `toEqual` would print, and compare by line, a hundred megabytes. */
    holds: (name: string, content: string) => readFileSync(join(dir, name)).equals(Buffer.from(content)),
  };
}
