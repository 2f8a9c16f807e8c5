import { asResource, page } from "@plugboard/server-kit";
import { showPull } from "../pulls/show.ts";
import { defineResource } from "../services.ts";
import { complete, numberIn } from "./variables.ts";

export const pullRequest = defineResource({
  name: "pull_request",
  title: "Pull request",
  uri: "github://{owner}/{name}/pull/{number}",
  description: "A pull request with its checks, files, reviews and open threads.",
  mimeType: "text/plain",
  follows: "get_pull_request",
  complete,
  async read({ owner, name, number }, context) {
    const args = { repo: `${owner}/${name}`, number: numberIn(number) };
    const repo = await context.github.read(args.repo, context);
    return asResource(await page(showPull(repo, args.number), context), "get_pull_request", args);
  },
});
