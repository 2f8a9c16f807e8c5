import type { Benchmark, Setting } from "../../benchmark.ts";
import type { Side } from "../../measure.ts";

interface Task {
  method: string;
  name(scale: number): string;
  /** Makes the data afresh, runs one side's script, and checks its answer or what it left behind. */
  attempt(side: Side, setting: Setting): Promise<{ calls: number; tokens: number }>;
}

export const defineTask = (task: Task): Benchmark => ({
  method: task.method,
  async run(setting) {
    const [ours, peer] = [await task.attempt("ours", setting), await task.attempt("peer", setting)];
    return (["calls", "tokens"] as const).map((unit) => ({
      name: task.name(setting.scale),
      unit,
      ours: [ours[unit]],
      peer: [peer[unit]],
    }));
  },
});
