import * as z from "zod";
import { defineTool } from "../services.ts";
import { move } from "../writing/move.ts";

export const moveFile = defineTool({
  name: "move_file",
  description: "Move or rename a file, link or directory. `destination` is its new path, and must not exist.",
  toolset: "write",
  effect: "destructive",
  // A move to another device is a copy.
  timeoutSeconds: 600,
  input: z.object({ source: z.string(), destination: z.string() }),
  async run({ source, destination }, { scope, ask, writes, signal, progress }) {
    const moving = { sandbox: await scope.sandbox(ask), signal, progress };
    const warning = await writes.run(moving, [source, destination], "entry", (from, to) =>
      move(moving, from, to),
    );
    return [`Successfully moved ${source} to ${destination}`, warning ?? []].flat();
  },
});
