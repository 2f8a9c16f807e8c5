import { asResource } from "@plugboard/server-kit";
import { showContents } from "../code/contents.ts";
import { defineResource } from "../services.ts";
import { complete } from "./variables.ts";

export const file = defineResource({
  name: "file",
  title: "Repository file",
  uri: "github://{owner}/{name}/blob/{ref}/{+path}",
  description: "A file or folder. The ref HEAD is the default branch, and a slash in a ref is %2F.",
  mimeType: "text/plain",
  follows: "get_file_contents",
  complete,
  async read({ owner, name, ref, path }, context) {
    const args = { repo: `${owner}/${name}`, path, ...(ref !== "HEAD" && { ref }) };
    const repo = await context.github.read(args.repo, context);
    const parts = await showContents(repo, args, context);
    const media = parts.find((part) => typeof part === "object" && "data" in part);
    return media ?? asResource(parts, "get_file_contents", args);
  },
});
