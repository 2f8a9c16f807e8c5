import { pathToFileURL } from "node:url";
import * as z from "zod";
import { readMedia } from "../reading/media.ts";
import { defineTool } from "../services.ts";

export const readMediaFile = defineTool({
  name: "read_media_file",
  description: "Read an image, audio or PDF file (up to 7 MB), or a small binary file.",
  toolset: "read",
  effect: "read",
  input: z.object({ path: z.string() }),
  async run({ path }, { scope, ask, signal, budget }) {
    const sandbox = await scope.sandbox(ask);
    using file = await sandbox.openFile(await sandbox.resolve(path), signal);
    return { ...(await readMedia(file, Math.floor(budget.bytes / 2))), uri: pathToFileURL(file.path).href };
  },
});
