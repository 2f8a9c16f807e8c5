// What a process has used, from Linux's /proc.
import { readFileSync } from "node:fs";

const proc = (pid: unknown, file: string) => readFileSync(`/proc/${String(pid)}/${file}`, "utf8");

/** Resident memory, now (`VmRSS`) or at its peak (`VmHWM`), added to that of each of its workers. */
export function megabytes(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  const workers = proc(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
  const kibibytes = (each: unknown) =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(proc(each, "status"))?.[1]);
  return [pid, ...workers].reduce<number>((sum, each) => sum + (kibibytes(each) * 1024) / 1e6, 0);
}

/** User and system time of all its threads, which Linux counts in hundredths of a second. */
export function cpuMicroseconds(pid: number | undefined): number {
  const [user, system] = proc(pid, "stat").replace(/.*\) /, "").split(" ").slice(11);
  return (Number(user) + Number(system)) * 10_000;
}
