import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

/** In MiB, for each process: the program, and any worker or ripgrep that it starts. */
export interface Cap {
  heap: number;
  resident: number;
}

/** For work that streams, and for refusing what need not be read. */
export const FLAT: Cap = { heap: 128, resident: 256 };
/** For work that has to hold all of an input of 16 to 100 MB. */
export const WHOLE: Cap = { heap: 512, resident: 1024 };

export interface Launch {
  cap?: Cap;
  env?: Record<string, string>;
}

/** Starts a built package. When the test ends it is stopped, and fails the test if it has passed its cap. */
export function launch(folder: string, args: readonly string[], { cap = FLAT, env }: Launch = {}) {
  const program = fileURLToPath(new URL(`../../${folder}/dist/cli.js`, import.meta.url));
  // Nothing else is inherited, so that no real token or API address can reach it.
  const { PATH, HOME } = process.env;
  const child = spawn(process.execPath, [program, ...args], {
    env: { PATH, HOME, NODE_OPTIONS: `--max-old-space-size=${cap.heap}`, ...env },
  });
  let [stderr, peak] = ["", 0];
  child.stdin.on("error", () => {});
  child.stderr.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-16_000)));
  const ended = once(child, "close").then(([code, signal]) => ({
    code: (code ?? signal) as unknown,
    stderr,
  }));
  // A worker's high-water mark goes with it, so it has to be read while it lives.
  const measure = () => (peak = Math.max(peak, peakOf(String(child.pid))));
  const timer = setInterval(measure, 20);

  onTestFinished(async ({ task }) => {
    clearInterval(timer);
    measure();
    child.kill("SIGKILL");
    child.stdout.resume();
    await ended;
    console.log(`${peak} of ${cap.resident} MiB: ${task.name}`);
    expect(peak, "peak resident MiB, from /proc").toBeGreaterThan(0);
    expect(peak, "peak resident MiB").toBeLessThanOrEqual(cap.resident);
  });
  return { child, ended };
}

function peakOf(pid: string): number {
  const read = (file: string) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, "utf8");
    } catch {
      return "";
    }
  };
  const own = Math.ceil(Number(/VmHWM:\s*(\d+)/.exec(read("status"))?.[1] ?? 0) / 1024);
  return Math.max(own, ...(read(`task/${pid}/children`).match(/\d+/g) ?? []).map(peakOf));
}
