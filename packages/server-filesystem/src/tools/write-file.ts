import * as z from "zod";
import { wholeContent } from "../editing/overwrite.ts";
import { defineTool } from "../services.ts";
import { replaceFile } from "../writing/replace.ts";

export const writeFile = defineTool({
  name: "write_file",
  description:
    "Create a file, with any missing folders, or replace all of one. To change a part, use edit_file.",
  toolset: "write",
  effect: "destructive",
  input: z.object({
    path: z.string(),
    content: z.string(),
    encoding: z.string().optional(),
    allowShrink: z.boolean().optional().describe("Confirms dropping most of a long file"),
  }),
  async run({ path, ...overwrite }, context) {
    const access = { sandbox: await context.scope.sandbox(context.ask), signal: context.signal };
    const warning = await context.writes.run(access, [path], "write", (place) =>
      replaceFile(access, place, (old) => wholeContent(place.spelt, old, overwrite, context)),
    );
    return [`Successfully wrote to ${path}`, warning ?? []].flat();
  },
});
