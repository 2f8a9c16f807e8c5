import { asResource, page } from "@plugboard/server-kit";
import { showIssues } from "../issues/show.ts";
import { defineResource } from "../services.ts";
import { complete, numberIn } from "./variables.ts";

export const issue = defineResource({
  name: "issue",
  title: "Issue",
  uri: "github://{owner}/{name}/issues/{number}",
  description: "An issue with its comments.",
  mimeType: "text/plain",
  follows: "get_issue",
  complete,
  async read({ owner, name, number }, context) {
    const args = { repo: `${owner}/${name}`, numbers: [numberIn(number)] };
    const repo = await context.github.read(args.repo, context);
    return asResource(await page(showIssues(repo, args.numbers), context), "get_issue", args);
  },
});
