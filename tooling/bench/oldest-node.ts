import { userNodes } from "../release/nodes.ts";
import { run } from "../release/shell.ts";
import type { Benchmark, Figure } from "./benchmark.ts";
import { smallRead } from "./filesystem.ts";
import { start } from "./starting.ts";

export const oldestNode: Benchmark = {
  method: "Start and read as above, with both sides on the oldest Node that the packages run on, from npm",
  fixedSize: true,
  async run({ folder, scale }) {
    const [{ label, env }] = userNodes(folder) as [{ label: string; env: Record<string, string> }];
    const setting = { node: run(folder, ["node", "-p", "process.execPath"], env).trim(), folder, scale };
    const figures = [...(await start.run(setting)), ...(await smallRead.run(setting))];
    return figures
      .filter(({ target }) => target !== undefined)
      .map((figure): Figure => ({ ...figure, name: `${figure.name}, on ${label}`, aim: undefined }));
  },
};
