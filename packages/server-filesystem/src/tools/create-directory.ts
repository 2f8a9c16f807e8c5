import { Folder } from "@plugboard/server-kit/files";
import * as z from "zod";
import { defineTool } from "../services.ts";

export const createDirectory = defineTool({
  name: "create_directory",
  description: "Create a directory, with any missing parents. It is no error if it exists.",
  toolset: "write",
  effect: "write",
  input: z.object({ path: z.string() }),
  async run({ path }, { scope, ask, writes, signal }) {
    await writes.run({ sandbox: await scope.sandbox(ask), signal }, [path], "write", async (place) => {
      using _made = await Folder.make(place.path);
    });
    return `Successfully created directory ${path}`;
  },
});
